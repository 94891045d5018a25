#include "camera/spline.h"

#include "base/numbers.h"

#include <assert.h>

// Four consecutive keys' times, or one coordinate of them. An end key stands in for missing ones.
typedef struct Four {
    double at[4];
} Four;

// The slope at the middle of three keys: a parabola's, limited so that neither side overshoots
// (Fritsch and Carlson's condition).
static double slope_at(const double time[3], const double value[3]) {
    double before = time[1] - time[0];
    double after = time[2] - time[1];
    if ((value[1] - value[0]) * (value[2] - value[1]) <= 0) {
        return 0;
    }
    double in = (value[1] - value[0]) / before;
    double out = (value[2] - value[1]) / after;
    double slope = lerp(in, out, before / (before + after));
    return copysign(min_real(fabs(slope), 3 * min_real(fabs(in), fabs(out))), in);
}

static double hermite(Four time, Four value, double seconds) {
    double span = time.at[2] - time.at[1];
    double t = (seconds - time.at[1]) / span;
    double leaving = slope_at(time.at, value.at) * span;
    double arriving = slope_at(time.at + 1, value.at + 1) * span;
    return lerp(value.at[1], value.at[2], smoothstep(0, 1, t)) +
           t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

static Vec3 hermite_point(Four time, const Vec3 p[4], double seconds) {
    return (Vec3){hermite(time, (Four){{p[0].x, p[1].x, p[2].x, p[3].x}}, seconds),
                  hermite(time, (Four){{p[0].y, p[1].y, p[2].y, p[3].y}}, seconds),
                  hermite(time, (Four){{p[0].z, p[1].z, p[2].z, p[3].z}}, seconds)};
}

Keyframe path_pose(const Path *path, double seconds) {
    assert(path->count > 0);
    const Keyframe *keys = path->items;
    size_t last = path->count - 1;
    if (seconds <= keys[0].time || seconds >= keys[last].time) {
        return keys[seconds <= keys[0].time ? 0 : last];
    }
    size_t from = 0;
    size_t to = last;
    while (to - from > 1) {
        size_t middle = (from + to) / 2;
        *(keys[middle].time <= seconds ? &from : &to) = middle;
    }
    const size_t around[4] = {from - (from > 0), from, to, to + (to < last)};
    Four time;
    Vec3 eyes[4];
    Vec3 targets[4];
    for (int i = 0; i < 4; i++) {
        time.at[i] = keys[around[i]].time;
        eyes[i] = keys[around[i]].eye;
        targets[i] = keys[around[i]].target;
    }
    return (Keyframe){seconds, hermite_point(time, eyes, seconds),
                      hermite_point(time, targets, seconds)};
}

Vec3 b_spline(const Vec3 points[4], double share) {
    // De Boor's algorithm. Blending equal coordinates leaves them exact.
    Vec3 a = vec3_lerp(points[0], points[1], (share + 2) / 3);
    Vec3 b = vec3_lerp(points[1], points[2], (share + 1) / 3);
    Vec3 c = vec3_lerp(points[2], points[3], share / 3);
    return vec3_lerp(vec3_lerp(a, b, (share + 1) / 2), vec3_lerp(b, c, share / 2), share);
}
