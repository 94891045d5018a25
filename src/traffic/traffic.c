#include "traffic/traffic.h"

#include "traffic/looks.h"

enum { KEPT_SECTORS = 16 }; // besides those in view

typedef struct TrafficSearch {
    Traffic *traffic;
    const TrafficView *view;
    Frame *frame;
    TrafficRanges ranges;
    int planned;
    uint64_t *pending;
} TrafficSearch;

// Its own, or else the longest unseen or a new one. NULL when memory runs out.
static PlannedSector *slot_for(Traffic *traffic, CellRect cells) {
    PlannedSector *oldest = NULL;
    size_t unseen = 0;
    for (size_t i = 0; i < traffic->sectors.count; i++) {
        PlannedSector *sector = &traffic->sectors.items[i];
        if (sector->cells.x == cells.x && sector->cells.z == cells.z) {
            return sector;
        }
        unseen += sector->last_seen + 1 < traffic->frames;
        oldest = !oldest || sector->last_seen < oldest->last_seen ? sector : oldest;
    }
    if (unseen < KEPT_SECTORS) {
        oldest = array_push(&traffic->sectors, (PlannedSector){0})
                     ? &traffic->sectors.items[traffic->sectors.count - 1]
                     : NULL;
    }
    if (oldest) {
        oldest->cells = cells;
        oldest->revision = 0;
    }
    return oldest;
}

static bool is_near_view(const TrafficSearch *search, Bounds bounds, double margin) {
    return may_show(search->view, search->frame, bounds, margin, search->ranges.any);
}

// What a wheel stands on, less its course's height: the terrain, or a deck that passes over it.
static double under_wheel(const City *city, Vec3 wheel) {
    double land = terrain_height(city_terrain(city), (PointXZ){wheel.x, wheel.z});
    if (wheel.y <= 0) {
        return land;
    }
    double deck = city_deck_height(city, (Vec3){wheel.x, land + wheel.y + 1, wheel.z});
    return deck > land + wheel.y - 4 ? deck - wheel.y : land;
}

static void stand_on_terrain(Vehicle *vehicle, const City *city) {
    if (city_terrain(city)->hilly) {
        VehiclePose *pose = &vehicle->pose;
        double axle = 0.3 * VEHICLE_SIZES[vehicle->kind].length;
        Vec3 half = vec3_scale(pose->forward, axle);
        double front = under_wheel(city, vec3_add(pose->middle, half));
        double back = under_wheel(city, vec3_sub(pose->middle, half));
        if (pose->middle.y <= 0) {
            Vec3 aside = {-pose->forward.z, 0, pose->forward.x};
            vehicle->roll = (under_wheel(city, vec3_add(pose->middle, aside)) -
                             under_wheel(city, vec3_sub(pose->middle, aside))) /
                            2;
        }
        pose->middle.y += (front + back) / 2;
        pose->forward = vec3_unit((Vec3){half.x, half.y + (front - back) / 2, half.z});
    }
}

static bool show_route(const TrafficSearch *search, const Route *route) {
    const DrawSettings *settings = &search->frame->settings;
    search->traffic->routes_in_view++;
    for (int platoon = 0; platoon < route->platoon_count; platoon++) {
        int size = platoon_size(route, platoon, settings->traffic);
        if (size == 0) {
            continue;
        }
        int middle = size / 2;
        Vec3 at =
            course_point(&route->course,
                         route_progression(route, platoon, middle, settings->traffic_time).metres);
        double reach = middle * (REACTION_TIME + QUEUE_GAP) * CRUISE_SPEED + VEHICLE_REACH;
        Bounds around = {{at.x, route->bounds.min.y, at.z}, {at.x, route->bounds.max.y, at.z}};
        for (int place = is_near_view(search, around, reach) ? 0 : size; place < size; place++) {
            Vehicle vehicle = platoon_vehicle(route, platoon, place, size, settings->traffic_time);
            at = vehicle.pose.middle;
            if (at.y < UNDERGROUND) {
                continue;
            }
            if (!is_near_view(search, (Bounds){at, at}, VEHICLE_REACH)) {
                continue;
            }
            stand_on_terrain(&vehicle, search->view->city);
            if (!show_vehicle(search->frame, &search->ranges, &vehicle)) {
                return false;
            }
        }
    }
    return true;
}

static bool show_sector(TrafficSearch *search, CellRect cells) {
    static const double HIGHEST_ROAD = 8;
    Bounds bounds = {{cells.x * CELL_METRES, -1, cells.z * CELL_METRES},
                     {(cells.x + cells.width) * CELL_METRES,
                      HIGHEST_ROAD + city_highest_deck(search->view->city),
                      (cells.z + cells.depth) * CELL_METRES}};
    if (!is_near_view(search, bounds, VEHICLE_REACH)) {
        return true;
    }
    PlannedSector *sector = slot_for(search->traffic, cells);
    if (!sector) {
        return false;
    }
    sector->last_seen = search->traffic->frames;
    uint64_t revision = traffic_revision(search->view->city, city_epoch(search->view->city), cells);
    if (sector->revision != revision) {
        if (search->view->live && search->planned++ > 0) {
            ++*search->pending;
            return true;
        }
        routes_free(&sector->routes);
        sector->revision = 0;
        if (!sector_plan(&sector->routes, search->view->city, cells)) {
            return false;
        }
        sector->revision = revision;
    }
    for (size_t i = 0; i < sector->routes.count; i++) {
        const Route *route = &sector->routes.items[i];
        if (is_near_view(search, route->bounds, VEHICLE_REACH) && !show_route(search, route)) {
            return false;
        }
    }
    return true;
}

bool traffic_select(Traffic *traffic, const TrafficView *view, Frame *frame, uint64_t *pending) {
    frame->glows.count = traffic->routes_in_view = 0;
    if (!shows_traffic(frame)) {
        return true;
    }
    traffic->frames++;
    const CityOptions *options = city_options(view->city);
    TrafficSearch search = {traffic, view, frame, traffic_ranges(frame), 0, pending};
    Range across = cells_within(frame->lens.eye.x, search.ranges.any, options->width);
    Range down = cells_within(frame->lens.eye.z, search.ranges.any, options->depth);
    CellRect cells = {0};
    for (int z = down.min; across.min <= across.max && z <= down.max; z = cells.z + cells.depth) {
        for (int x = across.min; x <= across.max; x = cells.x + cells.width) {
            cells = sector_around(options, x, z);
            if (!show_sector(&search, cells)) {
                return false;
            }
        }
    }
    return true;
}

void traffic_free(Traffic *traffic) {
    for (size_t i = 0; i < traffic->sectors.count; i++) {
        routes_free(&traffic->sectors.items[i].routes);
    }
    array_free(&traffic->sectors);
}
