#include "camera/path_edit.h"

#include "base/numbers.h"

#include <assert.h>
#include <string.h>

static const double LEAST_GAP = 0.002; // seconds: a file keeps milliseconds

// How long the user took between two keys says nothing about the film, so the gap is set by how
// far the camera travels, at a speed that suits its height, and by how far it turns.
static double seconds_between(const Keyframe *from, const Keyframe *to) {
    double speed = 8 + 0.2 * max_real(from->eye.y + to->eye.y, 0);
    double travel = vec3_length(vec3_sub(to->eye, from->eye)) / speed;
    double alike = vec3_dot(vec3_unit(vec3_sub(from->target, from->eye)),
                            vec3_unit(vec3_sub(to->target, to->eye)));
    double turn = acos(clamp_real(alike, -1, 1)) / radians(30);
    return ceil(max_real(max_real(travel, turn), 2));
}

static void delay_from(Path *path, size_t first, double seconds) {
    for (size_t i = first; i < path->count; i++) {
        path->items[i].time += seconds;
    }
}

static void keep_rising(Path *path) {
    for (size_t i = 1; i < path->count; i++) {
        path->items[i].time = max_real(path->items[i].time, path->items[i - 1].time + LEAST_GAP);
    }
}

static void record_what_differs(Path *path, PathLook *usual, size_t index) {
    Keyframe *key = &path->items[index];
    if (path->count == 1) {
        *usual = (PathLook){key->fov, key->hour};
    }
    bool keyed_fov = false, keyed_hour = false;
    for (const Keyframe *other = path->items; other < path->items + path->count; other++) {
        keyed_fov |= other != key && other->fov > 0;
        keyed_hour |= other != key && other->has_hour;
    }
    bool new_fov = !keyed_fov && fabs(key->fov - usual->fov) > 0.001;
    bool new_hour = !keyed_hour && lround(key->hour * 60) != lround(usual->hour * 60);
    for (Keyframe *other = path->items; other < path->items + path->count; other++) {
        if (other != key && new_fov) {
            other->fov = usual->fov;
        }
        if (other != key && new_hour) {
            other->hour = usual->hour;
            other->has_hour = true;
        }
    }
    key->fov = keyed_fov || new_fov ? key->fov : 0;
    key->has_hour = keyed_hour || new_hour;
}

bool path_insert(Path *path, PathLook *usual, size_t index, Keyframe view) {
    assert(index <= path->count);
    if (!array_reserve(path, 1)) {
        return false;
    }
    Keyframe *key = &path->items[index];
    bool first = index == 0, last = index == path->count;
    memmove(key + 1, key, (path->count++ - index) * sizeof *key);
    *key = view;
    double before = first ? 0 : seconds_between(key - 1, key);
    double after = last ? 0 : seconds_between(key, key + 1);
    if (first) {
        key->time = last ? 0 : key[1].time;
        delay_from(path, 1, after);
    } else {
        key->time = last ? key[-1].time + before
                         : lerp(key[-1].time, key[1].time, before / (before + after));
    }
    keep_rising(path);
    record_what_differs(path, usual, index);
    return true;
}

void path_replace(Path *path, PathLook *usual, size_t index, Keyframe view) {
    view.time = path->items[index].time;
    path->items[index] = view;
    record_what_differs(path, usual, index);
}

void path_remove(Path *path, size_t index) {
    Keyframe *key = &path->items[index];
    double time = key->time;
    memmove(key, key + 1, (--path->count - index) * sizeof *key);
    if (index == 0 && path->count > 0) {
        delay_from(path, 0, time - key->time);
    }
}

double path_length(const Path *path) {
    return path->count > 1 ? path->items[path->count - 1].time - path->items[0].time : 0;
}

void path_set_length(Path *path, double seconds) {
    assert(path->count > 1);
    double start = path->items[0].time, length = path_length(path);
    for (size_t i = 1; i < path->count; i++) {
        path->items[i].time = start + (path->items[i].time - start) / length * seconds;
    }
    keep_rising(path);
}

void path_set_gap(Path *path, size_t index, double seconds) {
    assert(index > 0 && index < path->count);
    delay_from(path, index, path->items[index - 1].time + seconds - path->items[index].time);
    keep_rising(path);
}
