// A source's roads and haunts, less what leaves an area and what buildings stand on.
#include "building/overlap.h"
#include "city/state.h"

static bool stands_on(void *context, const Stored *stored) {
    return stored_takes(stored, *(const TurnedRect *)context);
}

bool city_obstructs(const City *city, TurnedRect rect) {
    const CitySource *source = &city->source;
    return entries_search(&city->entries, turned_rect_cells(rect), stands_on, &rect) ||
           (source->rules->obstructs && source->rules->obstructs(source, rect));
}

static bool crop_road(Road *road, CellRect cells) {
    double shares[2] = {0, 1}, half = road->width / 2;
    Vec3 from = road->from, to = road->to;
    keep_between(from.x, to.x, cells.x * CELL_METRES + half,
                 (cells.x + cells.width) * CELL_METRES - half, shares);
    keep_between(from.z, to.z, cells.z * CELL_METRES + half,
                 (cells.z + cells.depth) * CELL_METRES - half, shares);
    road->from = shares[0] > 0 ? vec3_lerp(from, to, shares[0]) : from;
    road->to = shares[1] < 1 ? vec3_lerp(from, to, shares[1]) : to;
    return (shares[1] - shares[0]) * hypot(to.x - from.x, to.z - from.z) > 1e-4;
}

// What vehicles sweep of it, which leaves out the gutters.
static TurnedRect carriageway(const Road *road) {
    static const double HALF_VEHICLE = 1.3;
    double lane = road->width / (road->lanes[0] + road->lanes[1]);
    return rect_along((PointXZ){road->from.x, road->from.z}, (PointXZ){road->to.x, road->to.z},
                      (road->width - lane) / 2 + HALF_VEHICLE);
}

bool city_roads(const City *city, CellRect cells, RoadList *roads) {
    const CitySource *source = &city->source;
    size_t kept = roads->count;
    if (source->rules->roads && !source->rules->roads(source, cells, roads)) {
        return false;
    }
    for (size_t i = kept; i < roads->count; i++) {
        Road road = roads->items[i];
        if (road.lanes[0] > 0 && (road.uncropped || crop_road(&road, cells)) &&
            (min_real(road.from.y, road.to.y) < -1 || !city_obstructs(city, carriageway(&road)))) {
            roads->items[kept++] = road;
        }
    }
    roads->count = kept;
    return true;
}

bool city_has_haunts(const City *city) {
    return city->source.rules->haunts != NULL;
}

bool city_haunts(const City *city, HauntKind kind, CellRect cells, HauntList *haunts) {
    size_t kept = haunts->count;
    if (city_has_haunts(city) && !city->source.rules->haunts(&city->source, kind, cells, haunts)) {
        return false;
    }
    for (size_t i = kept; i < haunts->count; i++) {
        Haunt haunt = haunts->items[i];
        PointXZ middle = haunt_middle(&haunt);
        CellRect cell = {(int)floor(middle.x / CELL_METRES), (int)floor(middle.z / CELL_METRES), 1,
                         1};
        TurnedRect strip = rect_along(haunt.from, haunt.to, haunt.width / 2);
        if (haunt.busy > 0 && rects_overlap(cells, cell) &&
            !entries_search(&city->entries, turned_rect_cells(strip), stands_on, &strip)) {
            haunts->items[kept++] = haunt;
        }
    }
    haunts->count = kept;
    return true;
}
