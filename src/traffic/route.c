#include "traffic/route.h"

// Free time gained since braking began. The speed falls evenly, perhaps to rest, and rises again.
static double free_time_in(const Halt *halt, double elapsed, double *braking) {
    double whole = BRAKING_TIME + halt->delay;
    if (elapsed >= whole) {
        return elapsed - halt->delay;
    }
    double ramp = min_real(BRAKING_TIME, whole / 2), lost = 2 - BRAKING_TIME / ramp;
    double from_end = min_real(min_real(elapsed, whole - elapsed), ramp);
    double gained = from_end - lost * from_end * from_end / (2 * ramp);
    *braking = lost * clamp_real(4 * min_real(elapsed, whole - ramp - elapsed), 0, 1);
    return elapsed < whole / 2 ? gained : BRAKING_TIME - gained;
}

Progression route_progression(const Route *route, int platoon, int place, double seconds) {
    double lap = route->platoon_count * TRAFFIC_CYCLE;
    const Halt *halt = route->halts.items;
    double time = seconds + platoon * TRAFFIC_CYCLE - place * REACTION_TIME;
    time -= floor((time - halt->start) / lap) * lap;
    for (size_t count = route->halts.count; count > 1; count -= count / 2) {
        halt += halt[count / 2].start <= time ? count / 2 : 0;
    }
    double braking = 0;
    double free_time = halt->place - BRAKING_TIME / 2 +
                       free_time_in(halt, time - halt->start, &braking) - place * QUEUE_GAP;
    return (Progression){course_metres(&route->course, free_time), braking};
}

void route_free(Route *route) {
    array_free(&route->course);
    array_free(&route->halts);
}
