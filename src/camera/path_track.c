#include "camera/path_track.h"

#include "camera/spline.h"

#include <assert.h>

// One number of a key, or NAN if the key has none.
typedef double (*KeyValue)(const Keyframe *key);

size_t path_key_at(const Path *path, double seconds) {
    assert(path->count > 0);
    size_t from = 0;
    size_t to = path->count;
    while (to - from > 1) {
        size_t middle = (from + to) / 2;
        *(path->items[middle].time <= seconds ? &from : &to) = middle;
    }
    return from;
}

// The nearest key with a value, from `start` on in steps of 1 or -1, or else `otherwise`.
static ptrdiff_t next_with_value(const Path *path, KeyValue value, ptrdiff_t start, int step,
                                 ptrdiff_t otherwise) {
    for (ptrdiff_t i = start; i >= 0 && i < (ptrdiff_t)path->count; i += step) {
        if (!isnan(value(&path->items[i]))) {
            return i;
        }
    }
    return otherwise;
}

// NAN if no key has a value. With a `period` above 0, values go round by the shorter way.
static double follow(const Path *path, KeyValue value, double period, double seconds) {
    ptrdiff_t at = (ptrdiff_t)path_key_at(path, seconds);
    ptrdiff_t from = next_with_value(path, value, at, -1, -1);
    ptrdiff_t to = next_with_value(path, value, at + 1, 1, from);
    if (from < 0) {
        return to < 0 ? NAN : value(&path->items[to]);
    }
    if (from == to || seconds <= path->items[from].time) {
        return value(&path->items[from]);
    }
    const ptrdiff_t around[4] = {next_with_value(path, value, from - 1, -1, from), from, to,
                                 next_with_value(path, value, to + 1, 1, to)};
    SplineKeys keys;
    for (int i = 0; i < 4; i++) {
        keys.time[i] = path->items[around[i]].time;
        keys.value[i] = value(&path->items[around[i]]);
        if (period > 0 && i > 0) {
            double change = keys.value[i] - value(&path->items[around[i - 1]]);
            keys.value[i] = keys.value[i - 1] + remainder(change, period);
        }
    }
    return monotone_spline(&keys, seconds);
}

static Vec3 follow_point(const Path *path, size_t offset, double seconds) {
    size_t from = path_key_at(path, seconds);
    size_t last = path->count - 1;
    size_t to = from + (from < last);
    const size_t around[4] = {from - (from > 0), from, to, to + (to < last)};
    SplineKeys x, y, z;
    for (int i = 0; i < 4; i++) {
        const Keyframe *key = &path->items[around[i]];
        const Vec3 *point = (const Vec3 *)((const char *)key + offset);
        x.time[i] = y.time[i] = z.time[i] = key->time;
        x.value[i] = point->x;
        y.value[i] = point->y;
        z.value[i] = point->z;
    }
    if (from == to || seconds <= x.time[1]) {
        return (Vec3){x.value[1], y.value[1], z.value[1]};
    }
    return (Vec3){monotone_spline(&x, seconds), monotone_spline(&y, seconds),
                  monotone_spline(&z, seconds)};
}

Vec3 path_eye(const Path *path, double seconds) {
    return follow_point(path, offsetof(Keyframe, eye), seconds);
}

Vec3 path_target(const Path *path, double seconds) {
    return follow_point(path, offsetof(Keyframe, target), seconds);
}

static double key_fov(const Keyframe *key) {
    return key->fov > 0 ? key->fov : NAN;
}

static double key_hour(const Keyframe *key) {
    return key->has_hour ? key->hour : NAN;
}

double path_fov(const Path *path, double seconds, double otherwise) {
    double fov = follow(path, key_fov, 0, seconds);
    return isnan(fov) ? otherwise : fov;
}

double path_hour(const Path *path, double seconds, double otherwise) {
    double hour = follow(path, key_hour, 24, seconds);
    return isnan(hour) ? otherwise : fmod(hour + 48, 24);
}
