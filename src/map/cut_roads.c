#include "map/cut_roads.h"

#include "base/convex.h"

static const double LEG = 24, DEPTH = 10; // metres

typedef ARRAY(MapPoint) StepEnds;

static int compare_points(const void *a, const void *b) {
    const MapPoint *first = a, *second = b;
    return first->x != second->x ? (first->x > second->x ? 1 : -1)
                                 : (first->z > second->z) - (first->z < second->z);
}

// The points from which some way leads on, or with `arrivals` those that one leads to.
static bool list_ends(const WaySteps *steps, bool arrivals, StepEnds *ends) {
    bool listed = true;
    for (size_t i = 0; listed && i < steps->count; i++) {
        const WayStep *step = &steps->items[i];
        int way = arrivals ? -step->traits.one_way : step->traits.one_way;
        listed =
            (way < 0 || array_push(ends, step->from)) && (way > 0 || array_push(ends, step->to));
    }
    if (listed && ends->count > 0) {
        qsort(ends->items, ends->count, sizeof(MapPoint), compare_points);
    }
    return listed;
}

static MapPoint point_of(Vec3 place) {
    return (MapPoint){(int32_t)lrint(place.x * MM), (int32_t)lrint(place.z * MM)};
}

static bool is_loose(const StepEnds *ends, MapBox box, Vec3 place) {
    MapPoint point = point_of(place);
    return boxes_meet(box, (MapBox){point, point}) &&
           (ends->count == 0 ||
            !bsearch(&point, ends->items, ends->count, sizeof point, compare_points));
}

static PointXZ level(Vec3 place) {
    return (PointXZ){place.x, place.z};
}

// From a loose end: on and down, round by gentle turns, and into the hub from one side. The hub
// lies north of the box, and traffic goes through it eastwards.
static bool add_link(RoadList *roads, Road road, bool start, PointXZ hub) {
    enum { TURNS = 3 };
    Vec3 end = start ? road.from : road.to, before = start ? road.to : road.from;
    double x = hub.x + (start ? LEG : -LEG);
    Vec3 line[] = {
        end, [TURNS + 2] = {x, -DEPTH, hub.z + LEG}, {x, -DEPTH, hub.z}, {hub.x, -DEPTH, hub.z}};
    PointXZ heading = xz_unit(xz_sub(level(end), level(before))), at = level(end);
    for (int i = 0; i <= TURNS; i++) {
        at = xz_step(at, heading, LEG);
        line[i + 1] = (Vec3){at.x, -DEPTH, at.z};
        PointXZ wanted = xz_unit(xz_sub(level(line[TURNS + 2]), at));
        double side = xz_dot(wanted, xz_left(heading)) < 0 ? -1 : 1;
        heading = xz_dot(wanted, heading) > 0.5
                      ? wanted
                      : xz_unit(xz_step(heading, xz_left(heading), 1.7 * side));
    }
    road.uncropped = true;
    for (size_t i = 1; i < COUNT_OF(line); i++) {
        road.from = line[start ? i : i - 1];
        road.to = line[start ? i - 1 : i];
        if (!array_push(roads, road)) {
            return false;
        }
    }
    return true;
}

static bool lies_within(MapBox box, const Road *road) {
    MapPoint from = point_of(road->from), to = point_of(road->to);
    return boxes_meet(box, (MapBox){from, from}) && boxes_meet(box, (MapBox){to, to});
}

bool join_cut_roads(const Map *map, MapBox box, const WaySteps *steps, size_t first,
                    RoadList *roads) {
    enum { RIM_MM = 30 * MM };
    StepEnds arrivals = {0}, departures = {0};
    PointXZ hub = {(box.min.x + box.max.x) / 2.0 / MM, (double)box.min.z / MM - 10 * LEG};
    bool joined = list_ends(steps, true, &arrivals) && list_ends(steps, false, &departures);
    for (size_t i = first, end = roads->count; joined && i < end; i++) {
        Road road = roads->items[i];
        if (road.lanes[0] > 0 && road.lanes[1] == 0 && lies_within(box, &road)) {
            roads->items[i].uncropped = !lies_within(box_grown(map_box(map), -RIM_MM), &road);
            joined = (!is_loose(&arrivals, box, road.from) || add_link(roads, road, true, hub)) &&
                     (!is_loose(&departures, box, road.to) || add_link(roads, road, false, hub));
        }
    }
    array_free(&arrivals);
    array_free(&departures);
    return joined;
}
