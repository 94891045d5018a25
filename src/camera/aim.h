// Placing and aiming cameras. Angles are radians: a bearing from +x towards +z, a pitch upwards.
#pragma once

#include "base/numbers.h"
#include "building/options.h"
#include "building/overlap.h"
#include "city/city.h"
#include "kit/path.h"
#include "kit/units.h"

static inline Vec3 direction_of(double bearing, double pitch) {
    return (Vec3){cos(bearing) * cos(pitch), sin(pitch), sin(bearing) * cos(pitch)};
}

static inline Vec3 step_towards(Vec3 from, double bearing, double distance) {
    return vec3_add(from, vec3_scale(direction_of(bearing, 0), distance));
}

static inline double bearing_between(Vec3 from, Vec3 to) {
    return atan2(to.z - from.z, to.x - from.x);
}

static inline double ground_distance(Vec3 a, Vec3 b) {
    return hypot(b.x - a.x, b.z - a.z);
}

static inline Vec3 on_ground(PointXZ point) {
    return (Vec3){point.x, 0, point.z};
}

static inline double land_under(const City *city, Vec3 point) {
    return terrain_height(city_terrain(city), (PointXZ){point.x, point.z});
}

// For a point whose height counts from the terrain.
static inline Vec3 over_land(const City *city, Vec3 point) {
    return (Vec3){point.x, point.y + land_under(city, point), point.z};
}

// The ground under a line, and `margin` metres all round it.
static inline TurnedRect strip_between(Vec3 from, Vec3 to, double margin) {
    double bearing = bearing_between(from, to);
    BuildingSpace space = {{from.x, from.z}, {cos(bearing), -sin(bearing)}, 0};
    return turned_rect_grown((TurnedRect){space, {ground_distance(from, to), 0}}, margin);
}

static inline Vec3 city_centre(const CityOptions *options) {
    return (Vec3){options->width * (CELL_METRES / 2.0), 0, options->depth * (CELL_METRES / 2.0)};
}

// The target is far enough ahead to keep the direction when it is written down in millimetres.
static inline Keyframe looking_along(Vec3 eye, Vec3 gaze) {
    return (Keyframe){.eye = eye, .target = vec3_add(eye, vec3_scale(vec3_unit(gaze), 100))};
}
