// The cycle has 64 slots, so a set of times is one word. A route's conflicts fall into runs, with
// room for a queue before each. All that is to choose is each run's phase: the slots by which the
// platoon is then behind its free time.
#include "traffic/timetable.h"

#include "base/hash.h"
#include "traffic/conflicts.h"

enum { SLOTS = 64, MOST_STARTS = 12 };
static const double SLOT = TRAFFIC_CYCLE / SLOTS;

// In free time, a halt is at least this far before its run and a queue this far after the last.
// A vehicle that brakes or pulls away beyond these is then less than SLACK off its phase.
static const double SETBACK = 0.55, CLEARANCE = 0.7, SLACK = 0.75;

typedef struct ConflictRun {
    size_t first, end;   // of Planner.own, counted on round the circuit
    double halt;         // in free time
    uint64_t free, open; // phases: clear of other routes; from which the lap can be closed too
    int phase;
} ConflictRun;

typedef struct Planner {
    Conflict *all;
    Route *route;
    Conflict **own; // the route's, in order
    size_t own_count;
    int lap_slots, longest_delay;
    bool heeds_signals;
    ARRAY(ConflictRun) runs;
    ARRAY(uint64_t) kept; // what the route had taken, while others are tried
} Planner;

static int wrapped(int slots) {
    return (int)((unsigned)slots % SLOTS);
}

static uint64_t slots_later(uint64_t set, int slots) {
    return set << wrapped(slots) | set >> wrapped(-slots);
}

// The set, and all up to `count - 1` slots after it.
static uint64_t prolonged(uint64_t set, int count) {
    for (int covered = 1; covered < min_int(count, SLOTS); covered *= 2) {
        set |= slots_later(set, min_int(covered, count - covered));
    }
    return set;
}

typedef struct SlotSpan {
    int first, count;
} SlotSpan;

static Conflict *own_conflict(const Planner *planner, size_t index) {
    return planner->own[index % planner->own_count];
}

// When a platoon with no phase is in a conflict.
static SlotSpan occupation(const Planner *planner, size_t index) {
    const Conflict *conflict = own_conflict(planner, index);
    double tail = (planner->route->platoon - 1) * (REACTION_TIME + QUEUE_GAP);
    int first = (int)floor((conflict->from - SLACK) / SLOT);
    int end = (int)ceil((conflict->to + tail + SLACK) / SLOT);
    return (SlotSpan){first + (index >= planner->own_count ? planner->lap_slots : 0), end - first};
}

static uint64_t phases_that_meet(SlotSpan span, uint64_t taken) {
    return slots_later(prolonged(taken, span.count), 1 - span.count - span.first);
}

static uint64_t free_phases(const Planner *planner, const ConflictRun *run) {
    uint64_t barred = 0;
    for (size_t i = run->first; i < run->end; i++) {
        size_t rival = own_conflict(planner, i)->rival;
        if (rival != NO_RIVAL && planner->all[rival].taken) {
            barred |= phases_that_meet(occupation(planner, i), planner->all[rival].taken);
        }
    }
    return ~barred;
}

// Long platoons leave room for others only if those that do not cross go together. They keep to
// their half of the cycle at the run's first crossing.
static uint64_t green_phases(const Planner *planner, const ConflictRun *run) {
    for (size_t i = run->first; planner->heeds_signals && i < run->end; i++) {
        const Conflict *conflict = own_conflict(planner, i);
        if (conflict->signalled) {
            SlotSpan span = occupation(planner, i);
            return slots_later(prolonged(1, max_int(SLOTS / 2 - 1 - span.count, 1)),
                               (int)lround(conflict->green / SLOT) - span.first);
        }
    }
    return UINT64_MAX;
}

// False if the run gets in its own way.
static bool take_run(const Planner *planner, const ConflictRun *run) {
    for (size_t i = run->first; i < run->end; i++) {
        Conflict *conflict = own_conflict(planner, i);
        SlotSpan span = occupation(planner, i);
        conflict->taken = slots_later(prolonged(1, span.count), span.first + run->phase);
        if (conflict->rival != NO_RIVAL && conflict->taken & planner->all[conflict->rival].taken) {
            return false;
        }
    }
    return true;
}

static void give_up_all(const Planner *planner) {
    for (size_t i = 0; i < planner->own_count; i++) {
        planner->own[i]->taken = 0;
    }
}

static bool find_runs(Planner *planner) {
    double lap = planner->lap_slots * SLOT, reach = -INFINITY;
    double queue = SETBACK + (planner->route->platoon - 1) * QUEUE_GAP + CLEARANCE;
    for (size_t i = 0; i < planner->own_count; i++) {
        reach = max_real(reach, planner->own[i]->to - lap);
    }
    planner->runs.count = 0;
    double last_halt = -INFINITY;
    for (size_t i = 0; i < planner->own_count; i++) {
        double halt = planner->own[i]->from - SETBACK;
        if (planner->own[i]->from - reach >= queue && halt - last_halt >= BRAKING_TIME &&
            (planner->runs.count == 0 || planner->runs.items->halt + lap - halt >= BRAKING_TIME)) {
            last_halt = halt;
            if (!array_push(&planner->runs, (ConflictRun){.first = i, .halt = halt})) {
                return false;
            }
        }
        reach = max_real(reach, planner->own[i]->to);
    }
    ConflictRun *runs = planner->runs.items;
    for (size_t i = 0, count = planner->runs.count; i < count; i++) {
        runs[i].end = i + 1 < count ? runs[i + 1].first : runs[0].first + planner->own_count;
        runs[i].free = free_phases(planner, &runs[i]) & green_phases(planner, &runs[i]);
    }
    return true;
}

// The first of the set from a slot on.
static int next_slot(uint64_t set, int from) {
    return wrapped(from + __builtin_ctzll(slots_later(set, -from)));
}

// Works back from the lap's end to find what can close it, and then forwards with the least waits.
static bool close_lap(Planner *planner, int start) {
    ConflictRun *runs = planner->runs.items;
    int choices = planner->longest_delay + 1;
    uint64_t open = slots_later(1, start - planner->lap_slots);
    for (size_t i = planner->runs.count; i-- > 0;) {
        open = runs[i].open = runs[i].free & slots_later(prolonged(open, choices), 1 - choices);
    }
    uint64_t reached = slots_later(1, start);
    for (size_t i = 0; i < planner->runs.count; i++) {
        uint64_t phases = reached & runs[i].open;
        phases &= phases ? free_phases(planner, &runs[i]) : 0; // a route may cross itself
        if (phases) {
            runs[i].phase = next_slot(phases, i > 0 ? runs[i - 1].phase : start);
        }
        if (!phases || !take_run(planner, &runs[i])) {
            give_up_all(planner);
            return false;
        }
        reached = prolonged(slots_later(1, runs[i].phase), choices);
    }
    return true;
}

static bool choose_phases(Planner *planner) {
    uint64_t untried = planner->runs.items->free;
    for (uint64_t i = 0; untried && i < MOST_STARTS; i++) {
        int start = next_slot(untried, pick(mix(planner->route->random, i), 0, SLOTS - 1));
        if (close_lap(planner, start)) {
            return true;
        }
        untried &= ~slots_later(1, start);
    }
    return false;
}

static bool write_halts(const Planner *planner) {
    Route *route = planner->route;
    route->halts.count = 0;
    const ConflictRun *runs = planner->runs.items;
    int first = runs[planner->runs.count - 1].phase + planner->lap_slots, behind = first;
    for (size_t i = 0; i < planner->runs.count; i++) {
        int delay = wrapped(runs[i].phase - behind);
        Halt halt = {runs[i].halt, delay * SLOT, runs[i].halt - BRAKING_TIME / 2 + behind * SLOT};
        if ((i == 0 || delay > 0) && !array_push(&route->halts, halt)) {
            return false;
        }
        behind += delay;
    }
    route->platoon_count = (planner->lap_slots + behind - first) / SLOTS;
    return true;
}

// Leaves nothing taken unless it is `fitted`. False when memory runs out.
static bool try_platoon(Planner *planner, int platoon, bool heeds_signals, bool *fitted) {
    Route *route = planner->route;
    route->platoon = platoon;
    planner->heeds_signals = heeds_signals;
    // The next platoon must not reach the back of the queue.
    double last = (VEHICLE_SIZES[route_largest(route)].length + 3) / BEND_SPEED + 1;
    double queue = (platoon - 1) * (REACTION_TIME + QUEUE_GAP) + last;
    planner->longest_delay = (int)((TRAFFIC_CYCLE - queue) / SLOT);
    if (!find_runs(planner)) {
        return false;
    }
    *fitted = planner->runs.count > 0 && choose_phases(planner);
    return !*fitted || write_halts(planner);
}

typedef struct PlanningRound {
    int most;    // vehicles in a platoon
    bool strict; // a busy route must heed the signals
} PlanningRound;

// Gives a route longer platoons than it has, or else leaves it as it is.
static bool improve_route(Planner *planner, PlanningRound round) {
    Route *route = planner->route;
    int had = route->platoon;
    planner->lap_slots = (int)lround(course_lap(&route->course)->seconds / SLOT);
    planner->kept.count = 0;
    if (!array_reserve(&planner->kept, planner->own_count)) {
        return false;
    }
    for (size_t i = 0; i < planner->own_count; i++) {
        planner->kept.items[i] = planner->own[i]->taken;
    }
    give_up_all(planner);
    bool ok = true, fitted = false;
    for (int platoon = min_int(round.most, route->rank); ok && !fitted && platoon > had;
         platoon--) {
        ok = route->rank <= BUSIEST_ROAD / 2 || try_platoon(planner, platoon, true, &fitted);
        ok = ok && (fitted || round.strict || try_platoon(planner, platoon, false, &fitted));
    }
    for (size_t i = 0; !fitted && i < planner->own_count; i++) {
        planner->own[i]->taken = planner->kept.items[i];
    }
    route->platoon = fitted ? route->platoon : had;
    return ok;
}

static void fit_lap_to_slots(Course *course) {
    double lap = course_lap(course)->seconds, stretch = ceil(lap / SLOT) * SLOT / lap;
    for (size_t i = 0; i < course->count; i++) {
        course->items[i].seconds *= stretch;
    }
}

static int by_route_and_time(const void *a, const void *b) {
    const Conflict *first = *(Conflict *const *)a, *second = *(Conflict *const *)b;
    const double keys[] = {(double)first->route - (double)second->route, first->from - second->from,
                           first->green - second->green, (first->signalled - second->signalled)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i] != 0) {
            return keys[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

bool timetable_routes(RouteList *routes) {
    static const PlanningRound ROUNDS[] = {
        {2, true}, {2, false}, {BUSIEST_ROAD, true}, {BUSIEST_ROAD, false}};
    ConflictList conflicts = {0};
    ARRAY(Conflict *) sorted = {0};
    for (size_t i = 0; i < routes->count; i++) {
        fit_lap_to_slots(&routes->items[i].course);
    }
    bool ok = conflicts_find(&conflicts, routes);
    for (size_t i = 0; ok && i < conflicts.count; i++) {
        ok = array_push(&sorted, &conflicts.items[i]);
    }
    if (ok && sorted.count > 0) {
        qsort(sorted.items, sorted.count, sizeof *sorted.items, by_route_and_time);
    }
    Planner planner = {.all = conflicts.items};
    for (size_t round = 0; round < COUNT_OF(ROUNDS); round++) {
        for (size_t first = 0, end = 0; ok && first < sorted.count; first = end) {
            while (end < sorted.count && sorted.items[end]->route == sorted.items[first]->route) {
                end++;
            }
            planner.route = &routes->items[sorted.items[first]->route];
            planner.own = sorted.items + first;
            planner.own_count = end - first;
            ok = improve_route(&planner, ROUNDS[round]);
        }
    }
    array_free(&planner.kept);
    array_free(&planner.runs);
    array_free(&sorted);
    array_free(&conflicts);
    return ok;
}
