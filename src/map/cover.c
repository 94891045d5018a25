#include "map/cover.h"

#include "base/convex.h"

#include <math.h>

double half_width(LineTraits traits, bool with_pavement) {
    int pavement = traits.kind == LINE_STREET && traits.bare_sides != BOTH_SIDES ? PAVEMENT_MM
                   : traits.bridge                                               ? 600
                                                                                 : 0;
    return traits.width * (MM / 2.0) + (with_pavement ? pavement : 0);
}

static bool add_steps(const Map *map, uint32_t index, MapBox box, WaySteps *steps) {
    const MapLine *line = &map->lines.items[index];
    MapPath path = map_path(map, line->path);
    WayStep step = {.line = index, .traits = line->traits};
    int32_t reach = (int32_t)half_width(line->traits, true) + 1;
    for (uint32_t i = 1; i < path.count; i++) {
        step.from = path.points[i - 1];
        step.to = path.points[i];
        step.stations = step_stations(map, line, i - 1);
        step.box = box_grown(path_box((MapPath){path.points + i - 1, 2}), reach);
        if (boxes_meet(step.box, box) && !array_push(steps, step)) {
            return false;
        }
        double dx = step.to.x - step.from.x, dz = step.to.z - step.from.z;
        step.before += sqrt(dx * dx + dz * dz);
    }
    return true;
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

bool gather_ways(const Map *map, MapBox box, WaySteps *steps) {
    map = map->host ? map->host : map;
    ARRAY(uint32_t) lines = {0};
    bool gathered = true;
    MapBox listed = box_grown(
        box, -min_int(GROUND_REACH_MM, min_int(box.max.x - box.min.x, box.max.z - box.min.z) / 2));
    for (int z = listed.min.z / TILE_MM; z <= listed.max.z / TILE_MM; z++) {
        for (int x = listed.min.x / TILE_MM; x <= listed.max.x / TILE_MM; x++) {
            TileList list = map_tile_list(map, &map->tile_lines, x, z);
            for (uint32_t i = 0; gathered && i < list.count; i++) {
                gathered = map->lines.items[list.items[i]].traits.kind == LINE_COAST ||
                           array_push(&lines, list.items[i]);
            }
        }
    }
    if (lines.count > 0) {
        qsort(lines.items, lines.count, sizeof *lines.items, compare_indices);
    }
    for (size_t i = 0; gathered && i < lines.count; i++) {
        gathered = (i > 0 && lines.items[i] == lines.items[i - 1]) ||
                   add_steps(map, lines.items[i], box, steps);
    }
    array_free(&lines);
    return gathered;
}

double step_distance(const WayStep *step, MapPoint point, MapPoint *nearest) {
    double dx = step->to.x - step->from.x, dz = step->to.z - step->from.z;
    double x = point.x - step->from.x, z = point.z - step->from.z;
    double share = clamp_real((x * dx + z * dz) / (dx * dx + dz * dz), 0, 1);
    if (nearest) {
        *nearest =
            (MapPoint){step->from.x + (int32_t)(share * dx), step->from.z + (int32_t)(share * dz)};
    }
    x -= share * dx;
    z -= share * dz;
    return sqrt(x * x + z * z);
}

bool nearest_street(const WaySteps *steps, MapPoint point, MapPoint *nearest) {
    enum { FURTHEST_MM = 200 * MM, LESSER_WAY_MM = 15 * MM };
    double least = FURTHEST_MM;
    MapBox within = box_grown((MapBox){point, point}, FURTHEST_MM);
    for (size_t i = 0; i < steps->count; i++) {
        const WayStep *step = &steps->items[i];
        LineKind kind = step->traits.kind;
        if (boxes_meet(step->box, within) &&
            (kind == LINE_STREET || kind == LINE_LANE || kind == LINE_FOOTWAY)) {
            MapPoint on_it;
            double distance =
                step_distance(step, point, &on_it) + (kind == LINE_STREET ? 0 : LESSER_WAY_MM);
            if (distance < least) {
                least = distance;
                *nearest = on_it;
                within = box_grown((MapBox){point, point}, (int32_t)least);
            }
        }
    }
    return least < FURTHEST_MM;
}

AreaKind area_at(const Map *map, MapPoint point) {
    TileList list = map_tile_list(map, &map->tile_areas, point.x / TILE_MM, point.z / TILE_MM);
    AreaKind top = AREA_NONE;
    for (uint32_t i = 0; i < list.count; i++) {
        const MapArea *area = &map->areas.items[list.items[i]];
        top =
            area->kind > top && map_polygon_contains(map, &area->polygon, point) ? area->kind : top;
    }
    return top;
}

bool way_at(const WaySteps *ways, unsigned kinds, MapPoint point, double margin) {
    MapBox around = box_grown((MapBox){point, point}, (int32_t)max_real(margin, 0));
    for (size_t i = 0; i < ways->count; i++) {
        const WayStep *step = &ways->items[i];
        if (boxes_meet(step->box, around) && kinds >> step->traits.kind & 1 &&
            step_distance(step, point, NULL) < half_width(step->traits, false) + margin) {
            return true;
        }
    }
    return false;
}

GroundSpot map_spot(const Map *map, MapPoint point) {
    static const Cover BY_AREA[AREA_KIND_COUNT] = {
        [AREA_NONE] = COVER_GARDEN,   [AREA_GRASS] = COVER_PARK,     [AREA_WOOD] = COVER_WOOD,
        [AREA_SQUARE] = COVER_STREET, [AREA_PARKING] = COVER_STREET, [AREA_LAWN] = COVER_PARK,
        [AREA_WATER] = COVER_WATER,   [AREA_DECK] = COVER_BRIDGE,    [AREA_BRIDGE] = COVER_BRIDGE};
    Cover cover = BY_AREA[area_at(map, point)];
    WaySteps ways = {0};
    gather_ways(map, (MapBox){point, point}, &ways);
    bool paved = false, wet = cover == COVER_WATER;
    for (size_t i = 0; i < ways.count; i++) {
        const WayStep *step = &ways.items[i];
        bool on_it = step_distance(step, point, NULL) < half_width(step->traits, true);
        paved |=
            on_it && !(step->stations && step->traits.bridge) && HARD_WAYS >> step->traits.kind & 1;
        wet |= on_it && step->traits.kind == LINE_RIVER && cover != COVER_BRIDGE;
    }
    array_free(&ways);
    return (GroundSpot){paved ? (wet ? COVER_BRIDGE : COVER_STREET) : wet ? COVER_WATER : cover, 0};
}

// The height of a raised step at a place, or of its parapet. -INFINITY beside it.
static double step_height(const MapLine *line, const MapPoint ends[2], const WayStation *stations,
                          PointXZ place) {
    static const double JOINT = 0.3, PARAPET_WIDTH = 0.55,
                        PARAPET_HEIGHT = 0.9; // with room for a body
    PointXZ from = in_metres(ends[0]), step = xz_sub(in_metres(ends[1]), from),
            along = xz_unit(step);
    double length = xz_length(step), gone = xz_dot(xz_sub(place, from), along);
    double left = xz_dot(xz_sub(place, from), xz_left(along)),
           half = half_width(line->traits, true) / MM;
    double joint = JOINT + 0.2 * fabs(left);
    if (gone < -joint || gone > length + joint || fabs(left) > half) {
        return -INFINITY;
    }
    bool guarded =
        has_parapet(&line->traits, stations, left < 0) && fabs(left) > half - PARAPET_WIDTH;
    return lerp(stations[0].y, stations[1].y, clamp_real(gone / length, 0, 1)) +
           (guarded ? PARAPET_HEIGHT : -KERB_CM / 100.0);
}

double map_deck_height(const Map *map, Vec3 place) {
    static const double REACH_UP = 1.5;
    MapPoint point = {(int32_t)(place.x * MM), (int32_t)(place.z * MM)};
    TileList lines = map_tile_list(map, &map->tile_lines, point.x / TILE_MM, point.z / TILE_MM);
    double highest = -INFINITY;
    for (uint32_t l = 0; l < lines.count && map->stations.count > 0; l++) {
        const MapLine *line = &map->lines.items[lines.items[l]];
        MapPath path = line->profile && HARD_WAYS >> line->traits.kind & 1
                           ? map_path(map, line->path)
                           : (MapPath){0};
        int32_t reach = path.count ? (int32_t)half_width(line->traits, true) + WAY_EDGE_MM : 0;
        for (uint32_t i = 0; i + 1 < path.count; i++) {
            const WayStation *stations = step_stations(map, line, i);
            if (stations && abs(path.points[i].x - point.x) < reach &&
                abs(path.points[i].z - point.z) < reach) {
                double height =
                    step_height(line, path.points + i, stations, (PointXZ){place.x, place.z});
                highest = height <= place.y + REACH_UP || !is_span(&line->traits)
                              ? max_real(highest, height)
                              : highest;
            }
        }
    }
    return highest;
}
