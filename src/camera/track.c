#include "camera/track.h"

#include "camera/aim.h"

// The radius is positive where the bearing rises along the circle.
typedef struct Circle {
    Vec3 centre;
    double radius;
} Circle;

static Circle turning_circle(TrackPose heading, double radius) {
    return (Circle){step_towards(heading.at, heading.bearing + PI / 2, radius), radius};
}

// The straight that leaves one circle and joins another. Infinitely long if there is none.
static TrackPart tangent(Circle from, Circle to, double *bearing) {
    double distance = ground_distance(from.centre, to.centre);
    double offset = to.radius - from.radius;
    if (distance < fabs(offset)) {
        return (TrackPart){INFINITY, 0};
    }
    double length = sqrt(distance * distance - offset * offset);
    *bearing = bearing_between(from.centre, to.centre) - atan2(offset, length);
    return (TrackPart){length, 0};
}

// The arc from one bearing to another that turns by at least `least`.
static TrackPart arc(double from, double to, double radius, double least) {
    double turn = (radius > 0 ? to - from : from - to) - least;
    turn -= 2 * PI * floor(turn / (2 * PI));
    return (TrackPart){(least + turn) * fabs(radius), 1 / radius};
}

static double part_time(TrackPart part) {
    return part.length * (part.bend == 0 ? 1 : 1.5);
}

double track_time(const Track *track) {
    double time = 0;
    for (int i = 0; i < TRACK_PARTS; i++) {
        time += part_time(track->parts[i]);
    }
    return time;
}

Track track_round(TrackPose from, Vec3 landmark, TrackPose to, TrackShape shape) {
    Track best = {0};
    double best_time = INFINITY;
    // Each circle can be taken either way round. With all three alike the tangents always exist.
    for (int ways = 0; ways < (shape.tight_radius < shape.radius ? 16 : 8); ways++) {
        double radius = ways & 8 ? shape.tight_radius : shape.radius;
        Circle first = turning_circle(from, ways & 1 ? radius : -radius);
        Circle orbit = {landmark, ways & 2 ? shape.radius : -shape.radius};
        Circle last = turning_circle(to, ways & 4 ? radius : -radius);
        double inward = 0;
        double outward = 0;
        TrackPart approach = tangent(first, orbit, &inward);
        TrackPart departure = tangent(orbit, last, &outward);
        Track track = {from,
                       {arc(from.bearing, inward, first.radius, 0), approach,
                        arc(inward, outward, orbit.radius, shape.least_sweep), departure,
                        arc(outward, to.bearing, last.radius, 0)}};
        if (track_time(&track) < best_time) {
            best = track;
            best_time = track_time(&track);
        }
    }
    return best;
}

static TrackPose advance(TrackPose from, TrackPart part, double share) {
    double turn = part.bend * part.length * share;
    double chord = part.bend == 0 ? part.length * share : 2 * sin(turn / 2) / part.bend;
    return (TrackPose){step_towards(from.at, from.bearing + turn / 2, chord), from.bearing + turn};
}

TrackPoint track_point(const Track *track, double share) {
    double time = share * track_time(track);
    TrackPose heading = track->start;
    for (int i = 0; i < TRACK_PARTS; i++) {
        TrackPart part = track->parts[i];
        if (time < part_time(part)) {
            double behind = time / part_time(part);
            return (TrackPoint){advance(heading, part, behind), i + behind};
        }
        heading = advance(heading, part, 1);
        time -= part_time(part);
    }
    return (TrackPoint){heading, TRACK_PARTS};
}

double track_interest(TrackPoint point) {
    return smoothstep(TRACK_ORBIT - 1, TRACK_ORBIT, point.progress) *
           smoothstep(TRACK_ORBIT + 1.2, TRACK_ORBIT + 0.6, point.progress);
}
