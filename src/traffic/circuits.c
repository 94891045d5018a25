// A walk takes the straightest free lane at each junction. When that is one that it has taken
// already, the lanes since then are a circuit. Where there is none, it gives up its last lane.
#include "traffic/circuits.h"

#include "base/numbers.h"

// Metres. Vehicles would be seen to go round and round a shorter circuit, such as a roundabout.
// Beyond the longer figure a walk closes as soon as it can: a long circuit is hard to time.
static const double SHORTEST_CIRCUIT = 220, LONG_CIRCUIT = 9000;

typedef enum LaneState { LANE_FREE, LANE_WALKED, LANE_SPENT } LaneState;

typedef struct LaneLink {
    Lane lane;
    size_t order; // in which they were listed
    LaneState state;
    double walked; // metres, before it
} LaneLink;

typedef struct LaneWalk {
    ARRAY(LaneLink) links; // sorted by where they start
    ARRAY(size_t) steps;
} LaneWalk;

static int compare_places(Vec3 a, Vec3 b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.z > b.z) - (a.z < b.z);
}

static int by_start(const void *a, const void *b) {
    const LaneLink *first = a, *second = b;
    int order = compare_places(first->lane.from, second->lane.from);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

static bool add_lanes(LaneWalk *walk, const Road *road) {
    double width = road->width / (road->lanes[0] + road->lanes[1]);
    int kerb = road->keeps_left ? -1 : 1;
    for (int back = 0; back < 2; back++) {
        Vec3 from = back ? road->to : road->from, to = back ? road->from : road->to;
        double length = hypot(to.x - from.x, to.z - from.z);
        PointXZ direction = {(to.x - from.x) / length, (to.z - from.z) / length};
        for (int i = road->lanes[back]; i-- > 0;) {
            double offset = kerb * (road->width / 2 - (i + 0.5) * width);
            Lane lane = {from, to, direction, length, offset, width, road->rank, kerb};
            if (!array_push(&walk->links, (LaneLink){lane, walk->links.count, LANE_FREE, 0})) {
                return false;
            }
        }
    }
    return true;
}

static size_t first_from(const LaneWalk *walk, Vec3 place) {
    size_t low = 0, high = walk->links.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_places(walk->links.items[middle].lane.from, place) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Infinite if it cannot be driven.
static double cost_of_turn(const Lane *from, const Lane *to) {
    static const double SHARPEST = 2.2, LEAST_CIRCLE = 2.6, LEAST_RUN_UP = 8, PER_METRE_ASIDE = 0.1;
    double aside = PER_METRE_ASIDE * fabs(to->offset - from->offset);
    if (compare_places(to->to, from->from) == 0) {
        bool raised = from->from.y > 1; // where roads come in short lengths
        bool has_room = from->kerb * (from->offset + to->offset) >= LEAST_CIRCLE &&
                        from->length >= LEAST_RUN_UP / (1 + raised);
        return has_room ? PI + aside : INFINITY;
    }
    double turn = fabs(turn_between(from->direction, to->direction));
    return turn <= SHARPEST ? turn + aside + 0.03 * abs(to->rank - from->rank) : INFINITY;
}

static LaneLink *best_after(const LaneWalk *walk, const LaneLink *last) {
    LaneLink *best = NULL, *end = walk->links.items + walk->links.count;
    double least = INFINITY;
    for (LaneLink *next = walk->links.items + first_from(walk, last->lane.to);
         next < end && compare_places(next->lane.from, last->lane.to) == 0; next++) {
        double circuit = last->walked + last->lane.length - next->walked;
        bool closes = next->state == LANE_WALKED && circuit >= SHORTEST_CIRCUIT;
        double cost = cost_of_turn(&last->lane, &next->lane) -
                      (closes && circuit > LONG_CIRCUIT ? PI / 2 + 0.1 : 0);
        if ((closes || next->state == LANE_FREE) && cost < least) {
            least = cost;
            best = next;
        }
    }
    return best;
}

static bool step_onto(LaneWalk *walk, LaneLink *link, double walked) {
    link->state = LANE_WALKED;
    link->walked = walked;
    return array_push(&walk->steps, (size_t)(link - walk->links.items));
}

static bool close_circuit(LaneWalk *walk, const LaneLink *first, Circuits *circuits) {
    size_t start = walk->steps.count - 1;
    while (&walk->links.items[walk->steps.items[start]] != first) {
        start--;
    }
    for (size_t i = start; i < walk->steps.count; i++) {
        LaneLink *link = &walk->links.items[walk->steps.items[i]];
        link->state = LANE_SPENT;
        if (!array_push(&circuits->lanes, link->lane)) {
            return false;
        }
    }
    walk->steps.count = start;
    return array_push(&circuits->ends, circuits->lanes.count);
}

static bool walk_from(LaneWalk *walk, LaneLink *start, Circuits *circuits) {
    bool ok = step_onto(walk, start, 0);
    while (ok && walk->steps.count > 0) {
        LaneLink *last = &walk->links.items[walk->steps.items[walk->steps.count - 1]];
        LaneLink *next = best_after(walk, last);
        if (!next) {
            last->state = LANE_SPENT;
            walk->steps.count--;
        } else if (next->state == LANE_WALKED) {
            ok = close_circuit(walk, next, circuits);
        } else {
            ok = step_onto(walk, next, last->walked + last->lane.length);
        }
    }
    return ok;
}

bool circuits_find(Circuits *circuits, const RoadList *roads) {
    *circuits = (Circuits){0};
    LaneWalk walk = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < roads->count; i++) {
        ok = add_lanes(&walk, &roads->items[i]);
    }
    if (ok && walk.links.count > 0) {
        qsort(walk.links.items, walk.links.count, sizeof(LaneLink), by_start);
    }
    for (int rank = BUSIEST_ROAD; rank > 0; rank--) {
        for (size_t i = 0; ok && i < walk.links.count; i++) {
            LaneLink *link = &walk.links.items[i];
            ok = link->state != LANE_FREE || link->lane.rank != rank ||
                 walk_from(&walk, link, circuits);
        }
    }
    array_free(&walk.links);
    array_free(&walk.steps);
    return ok;
}

void circuits_free(Circuits *circuits) {
    array_free(&circuits->lanes);
    array_free(&circuits->ends);
}
