#include "base/convex.h"
#include "map/form.h"
#include "map/site.h"
#include "map/vicinity.h"

#include <math.h>

// In millimetres.
enum {
    DASH = 3000,
    DASH_PITCH = 9000,
    LAMP_PITCH = 27000,
    ROW_PITCH = 9000,
    WOOD_PITCH = 16000,
    GAUGE = 1500
};

// From afar, one tree stands for all in a square of 9.6 m.
enum { GROVES = 40, GROVE_MM = TILE_MM / GROVES };

typedef struct Streetscape {
    const MapSite *site;
    Vicinity near;
    uint64_t planted[GROVES]; // a bit for each square that has a far tree
} Streetscape;

typedef struct Ruler {
    const WayStep *step;
    double length, x, z; // and its direction
} Ruler;

static MapPoint mark_on(const Ruler *ruler, double along, double right) {
    return (MapPoint){ruler->step->from.x + (int32_t)lrint(ruler->x * along - ruler->z * right),
                      ruler->step->from.z + (int32_t)lrint(ruler->z * along + ruler->x * right)};
}

// The first place on the step that is a whole number of pitches along its line, plus `phase`.
static double first_mark(const Ruler *ruler, double pitch, double phase) {
    return fmod(pitch + phase - fmod(ruler->step->before, pitch), pitch);
}

static bool in_tile(const MapSite *site, MapPoint point) {
    return point.x >= site->box.min.x && point.x < site->box.max.x && point.z >= site->box.min.z &&
           point.z < site->box.max.z;
}

static void add_tree(Streetscape *work, MapPoint foot, int least_cm, int most_cm) {
    if (!in_tile(work->site, foot) || way_at(&work->near.ways, ROADS | 1 << LINE_RAIL, foot, 0) ||
        vicinity_built_on(&work->near, foot)) {
        return;
    }
    uint64_t *row = &work->planted[(foot.z - work->site->box.min.z) / GROVE_MM];
    uint64_t square = UINT64_C(1) << (foot.x - work->site->box.min.x) / GROVE_MM;
    if (work->site->plan->detail != GROUND_FINE && *row & square) {
        return;
    }
    *row |= square;
    uint64_t bits = cell_random(0, foot.x, foot.z);
    int height = pick(bits >> 32, least_cm, most_cm);
    site_plan_tree(work->site->plan, nearest_cm(in_plan(work->site, foot)), height * 38 / 100,
                   height, bits);
}

static void plant_areas(Streetscape *work) {
    const MapSite *site = work->site;
    TileList areas = map_tile_list(site->map, &site->map->tile_areas, site->x, site->z);
    TileList mapped = map_tile_list(site->map, &site->map->tile_trees, site->x, site->z);
    for (uint32_t i = 0; i < mapped.count; i++) {
        add_tree(work, site->map->trees.items[mapped.items[i]], 650, 1050);
    }
    for (int z = site->box.min.z; areas.count > 0 && z < site->box.max.z; z += WOOD_PITCH) {
        for (int x = site->box.min.x; x < site->box.max.x; x += WOOD_PITCH) {
            uint64_t bits = cell_random(0, x, z);
            MapPoint foot = {x + pick(bits, 0, WOOD_PITCH - 1),
                             z + pick(bits >> 21, 0, WOOD_PITCH - 1)};
            AreaKind area = area_at(site->map, foot);
            // Where trees are mapped one by one, a park has no others.
            bool wanted = area == AREA_WOOD ||
                          (area == AREA_GRASS && mapped.count < 20 && pick(bits >> 42, 0, 5) == 0);
            if (wanted &&
                !way_at(&work->near.ways, HARD_WAYS | 1 << LINE_RIVER, foot, PAVEMENT_MM)) {
                add_tree(work, foot, 950, MAX_TREE_CM);
            }
        }
    }
}

// Few people map the trees in gardens, so where none is, most houses get one a little way off.
static void plant_gardens(Streetscape *work) {
    enum { CLEAR_MM = 3000, MOST_MAPPED = 20 };
    const MapSite *site = work->site;
    const Map *map = site->map;
    if (work->near.ways.count == 0 || // footprints alone stand on plain ground
        map_tile_list(map, &map->tile_trees, site->x, site->z).count >= MOST_MAPPED) {
        return;
    }
    for (size_t i = 0; i < work->near.buildings.count; i++) {
        const MapBuilding *house = work->near.buildings.items[i].building;
        if (house->part || house->uncounted || in_town(house)) {
            continue;
        }
        MapBox round = box_grown(house->polygon.box, CLEAR_MM + MM);
        uint64_t bits = mix(house->hash, 0);
        MapPoint foot = {bits & 1 ? round.min.x : round.max.x,
                         bits & 2 ? round.min.z : round.max.z};
        bool clear = in_tile(site, foot) && area_at(map, foot) <= AREA_WOOD &&
                     !way_at(&work->near.ways, HARD_WAYS | 1 << LINE_RIVER, foot, PAVEMENT_MM + MM);
        for (size_t n = 0; clear && n < work->near.buildings.count; n++) {
            clear = !boxes_meet(work->near.buildings.items[n].box,
                                box_grown((MapBox){foot, foot}, CLEAR_MM));
        }
        if (clear) {
            add_tree(work, foot, 600, 1100);
        }
    }
}

// Along the walls, and over the roof.
static void floodlight(const MapSite *site, const MapPolygon *polygon) {
    enum { PITCH = 10 * FLOODLIGHT_PITCH_CM };
    MapPath ring = map_path(site->map, polygon->first_ring);
    for (uint32_t i = 0; i < ring.count; i++) {
        PointXZ from = in_plan(site, ring.points[i]);
        PointXZ run = xz_sub(in_plan(site, ring.points[(i + 1) % ring.count]), from);
        for (int n = 0; n * FLOODLIGHT_PITCH_CM < xz_length(run); n++) {
            site_plan_floodlight(site->plan,
                                 nearest_cm(xz_step(from, xz_unit(run), n * FLOODLIGHT_PITCH_CM)));
        }
    }
    MapBox box = polygon->box;
    for (int z = max_int(box.min.z, site->box.min.z); z < min_int(box.max.z, site->box.max.z);
         z += PITCH) {
        for (int x = max_int(box.min.x, site->box.min.x); x < min_int(box.max.x, site->box.max.x);
             x += PITCH) {
            if (map_ring_contains(ring, (MapPoint){x, z})) {
                site_plan_floodlight(site->plan, nearest_cm(in_plan(site, (MapPoint){x, z})));
            }
        }
    }
}

static void light_landmarks(const Streetscape *work) {
    const MapBuilding *all = work->site->map->buildings.items;
    for (size_t i = 0; i < work->near.buildings.count; i++) {
        const MapBuilding *piece = work->near.buildings.items[i].building;
        if (is_floodlit(&all[piece->owner])) {
            floodlight(work->site, &piece->polygon);
        }
    }
}

// A strip of the step, `right` from its middle.
static void add_strip(Streetscape *work, const Ruler *ruler, double from, double to, double right,
                      int half, int layer) {
    site_plan_strip(work->site->plan, layer, in_plan(work->site, mark_on(ruler, from, right)),
                    in_plan(work->site, mark_on(ruler, to, right)), half / 10);
}

static bool near_tile(const MapSite *site, MapPoint point) {
    return boxes_meet(box_grown(site->box, DASH), (MapBox){point, point});
}

// Whether another road or a crossing runs over this place, rather than on from this road's end.
static bool in_junction(const Streetscape *work, const Ruler *ruler, MapPoint point,
                        double margin) {
    MapBox around = box_grown((MapBox){point, point}, (int32_t)margin);
    for (size_t i = 0; i < work->near.ways.count; i++) {
        const WayStep *other = &work->near.ways.items[i];
        LineKind kind = other->traits.kind;
        if (boxes_meet(other->box, around) && other->line != ruler->step->line &&
            !other->stations &&
            (kind == LINE_STREET || kind == LINE_MOTORWAY || kind == LINE_CROSSING)) {
            double dx = other->to.x - other->from.x, dz = other->to.z - other->from.z;
            bool slants = fabs(dx * ruler->z - dz * ruler->x) > 0.3 * hypot(dx, dz);
            if (slants &&
                step_distance(other, point, NULL) < half_width(other->traits, false) + margin) {
                return true;
            }
        }
    }
    return false;
}

static void mark_lanes(Streetscape *work, const Ruler *ruler) {
    LineTraits traits = ruler->step->traits;
    double first = first_mark(ruler, DASH_PITCH, 0), width = driven_width(traits) * MM;
    for (int n = 0; first + n * DASH_PITCH + DASH <= ruler->length; n++) {
        double along = first + n * DASH_PITCH;
        for (int lane = 1; lane < traits.lanes; lane++) {
            double right = width * lane / traits.lanes - width / 2;
            MapPoint middle = mark_on(ruler, along + DASH / 2.0, right);
            if (near_tile(work->site, middle) && !in_junction(work, ruler, middle, DASH)) {
                add_strip(work, ruler, along, along + DASH, right, 70, MAP_MARKING);
            }
        }
    }
}

static void mark_crossing(Streetscape *work, const Ruler *ruler) {
    enum { STRIPE = 500, PITCH = 1100 };
    double first = first_mark(ruler, PITCH, 0);
    for (int n = 0; first + n * PITCH < ruler->length; n++) {
        double along = first + n * PITCH;
        MapPoint middle = mark_on(ruler, along, 0);
        if (near_tile(work->site, middle) &&
            way_at(&work->near.ways, 1 << LINE_STREET, middle, -STRIPE)) {
            add_strip(work, ruler, along - STRIPE / 2.0, along + STRIPE / 2.0, 0, 1300,
                      MAP_MARKING);
        }
    }
}

static void stand_lamps(Streetscape *work, const Ruler *ruler) {
    enum { BEHIND_KERB = 500 };
    for (int side = -1; side <= 1; side += 2) {
        double first = first_mark(ruler, 2 * LAMP_PITCH, LAMP_PITCH * (1 + side / 2.0));
        for (int n = 0; first + 2 * n * LAMP_PITCH < ruler->length; n++) {
            MapPoint foot = mark_on(ruler, first + 2 * n * LAMP_PITCH,
                                    side * (half_width(ruler->step->traits, false) + BEHIND_KERB));
            if (in_tile(work->site, foot) &&
                !way_at(&work->near.ways, ROADS | 1 << LINE_TRAM, foot, 200) &&
                !vicinity_built_on(&work->near, foot)) {
                site_plan_lamp(work->site->plan, nearest_cm(in_plan(work->site, foot)));
            }
        }
    }
}

static int rail_layer(const Streetscape *work, const Ruler *ruler, double along) {
    bool sunk = ruler->step->traits.kind == LINE_TRAM ||
                way_at(&work->near.ways, ROADS, mark_on(ruler, along, 0), 0);
    return sunk ? MAP_TRAM_RAIL : MAP_RAIL;
}

// Each length lies at the level of the road or of the track bed.
static void lay_rails(Streetscape *work, const Ruler *ruler) {
    enum { SHORTEST = 5500 };
    int pieces = (int)ceil(ruler->length / SHORTEST);
    double piece = ruler->length / pieces;
    for (int first = 0, end; first < pieces; first = end) {
        int layer = rail_layer(work, ruler, (first + 0.5) * piece);
        for (end = first + 1;
             end < pieces && rail_layer(work, ruler, (end + 0.5) * piece) == layer;) {
            end++;
        }
        add_strip(work, ruler, first * piece, end * piece, -GAUGE / 2.0, 50, layer);
        add_strip(work, ruler, first * piece, end * piece, GAUGE / 2.0, 50, layer);
    }
}

static void line_step(Streetscape *work, const WayStep *step) {
    double dx = step->to.x - step->from.x, dz = step->to.z - step->from.z, length = hypot(dx, dz);
    Ruler ruler = {step, length, dx / length, dz / length};
    LineKind kind = step->traits.kind;
    GroundDetail detail = work->site->plan->detail;
    if (kind == LINE_TREES && detail != GROUND_LAMPS) {
        double first = first_mark(&ruler, ROW_PITCH, 0);
        for (int n = 0; first + n * ROW_PITCH < length; n++) {
            add_tree(work, mark_on(&ruler, first + n * ROW_PITCH, 0), 750, 950);
        }
    }
    bool road = kind == LINE_STREET || kind == LINE_MOTORWAY;
    if (road && has_lamps(detail)) {
        stand_lamps(work, &ruler);
    }
    if (detail != GROUND_FINE) {
        return;
    }
    if (road) {
        mark_lanes(work, &ruler);
    } else if (kind == LINE_CROSSING) {
        mark_crossing(work, &ruler);
    } else if (kind == LINE_RAIL || kind == LINE_TRAM) {
        lay_rails(work, &ruler);
    }
}

void plan_streetscape(const MapSite *site) {
    Streetscape work = {site, .near = {.map = site->map}};
    site->plan->out_of_memory |=
        !vicinity_gather(&work.near, box_grown(site->box, GROUND_REACH_MM - MM));
    if (site->plan->detail != GROUND_LAMPS) {
        plant_areas(&work);
        plant_gardens(&work);
    } else {
        light_landmarks(&work);
    }
    for (size_t i = 0; i < work.near.ways.count; i++) {
        if (!work.near.ways.items[i].stations) {
            line_step(&work, &work.near.ways.items[i]);
        }
    }
    vicinity_free(&work.near);
}
