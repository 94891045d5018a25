#include "map/map_source.h"

#include "map/cover.h"
#include "map/cut_roads.h"
#include "map/form.h"

static Vec3 on_road(MapPoint point) {
    return (Vec3){(double)point.x / MM, -KERB_CM / 100.0, (double)point.z / MM};
}

static Vec3 end_of(const WayStep *step, int end) {
    Vec3 point = on_road(end ? step->to : step->from);
    point.y += step->stations ? step->stations[end].lift : 0;
    return point;
}

// Lanes are as they are painted, but a street that has no markings has one each way.
static Road road_of(const WayStep *step, bool keeps_left) {
    static const double NARROWEST_LANE = 2.3;
    LineTraits traits = step->traits;
    int room = (int)(driven_width(traits) / NARROWEST_LANE);
    int lanes = min_int(max_int(traits.lanes, traits.one_way ? 1 : 2), room);
    int back = traits.one_way ? 0 : lanes / 2;
    int forwards = traits.one_way || back > 0 ? lanes - back : 0;
    bool reversed = traits.one_way < 0;
    int rank = traits.lanes > 2                     ? BUSIEST_ROAD - 2
               : traits.lanes > 1 || traits.one_way ? BUSIEST_ROAD / 2
                                                    : QUIET_ROAD;
    return (Road){end_of(step, reversed), end_of(step, !reversed),
                  driven_width(traits),   {(uint8_t)forwards, (uint8_t)back},
                  (uint8_t)rank,          .keeps_left = keeps_left};
}

static bool carries_traffic(const WayStep *step) {
    LineKind kind = step->traits.kind == LINE_TUNNEL ? step->traits.carries : step->traits.kind;
    return (kind == LINE_STREET || kind == LINE_MOTORWAY) &&
           !(step->stations && step->stations->shut);
}

bool map_roads(const Map *map, CellRect cells, RoadList *roads) {
    WaySteps steps = {0};
    size_t first = roads->count;
    bool ok = gather_ways(map, box_of_cells(cells), &steps);
    for (size_t i = 0; ok && i < steps.count; i++) {
        ok = !carries_traffic(&steps.items[i]) ||
             array_push(roads, road_of(&steps.items[i], map->keeps_left));
    }
    ok = ok && join_cut_roads(map, box_of_cells(cells), &steps, first, roads);
    array_free(&steps);
    return ok;
}

typedef struct Clearance {
    const Map *map;
    TurnedRect rect;
} Clearance;

// Whether a step, in the rectangle's own space, has a part within it.
static bool step_enters(Vec3 a, Vec3 b, PointXZ size) {
    if (max_real(a.x, b.x) < 0 || min_real(a.x, b.x) > size.x || max_real(a.z, b.z) < 0 ||
        min_real(a.z, b.z) > size.z) {
        return false;
    }
    double dx = b.x - a.x, dz = b.z - a.z;
    return fabs(dx * (size.z / 2 - a.z) - dz * (size.x / 2 - a.x)) <=
           (fabs(dx) * size.z + fabs(dz) * size.x) / 2;
}

static bool stays_clear(void *context, uint32_t index) {
    static const double HEADROOM = 3.3; // over a bus
    const Clearance *test = context;
    const BuildingSpace *space = &test->rect.space;
    const MapBuilding *building = &test->map->buildings.items[index];
    const MapPolygon *polygon = &building->polygon;
    MapPoint corner = {(int32_t)(space->corner.x * MM), (int32_t)(space->corner.z * MM)};
    bool meets = map_polygon_contains(test->map, polygon, corner);
    for (uint32_t ring = 0; !meets && ring < polygon->ring_count; ring++) {
        MapPath path = map_path(test->map, polygon->first_ring + ring);
        Vec3 from = point_from_world(space, on_road(path.points[path.count - 1]));
        for (uint32_t i = 0; !meets && i < path.count; i++) {
            Vec3 to = point_from_world(space, on_road(path.points[i]));
            meets = step_enters(from, to, test->rect.size);
            from = to;
        }
    }
    return !meets || building_form(building, 0).min_height >= HEADROOM;
}

bool map_obstructs(const Map *map, TurnedRect rect) {
    return !map_visit_buildings(map, box_of_cells(turned_rect_cells(rect)), stays_clear,
                                &(Clearance){map, rect});
}
