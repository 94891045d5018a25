// A building's own space and the city's. In its own, the plan's corner is the origin and the plan's
// axes are x and z. Lengths are metres in both, unless a name says cells.
#pragma once

#include "base/rotation.h"
#include "base/vec3.h"
#include "building/building.h"

typedef struct BuildingSpace {
    PointXZ corner; // in the city
    Rotation rotation;
    double base; // the height of its own y = 0
} BuildingSpace;

static inline BuildingSpace space_at(int cell_x, int cell_z, Shift shift, double angle) {
    return (BuildingSpace){
        {cell_x * CELL_METRES + shift.x * 0.01, cell_z * CELL_METRES + shift.z * 0.01},
        angle == 0 ? (Rotation){1, 0} : rotation_of(angle),
        0};
}

static inline BuildingSpace building_space(const Building *building) {
    BuildingSpace space =
        space_at(building->lot.x, building->lot.z, building->shift, building->angle);
    space.base = building_base(building);
    return space;
}

static inline Vec3 direction_to_world(const BuildingSpace *space, Vec3 own) {
    PointXZ step = rotated(space->rotation, (PointXZ){own.x, own.z});
    return (Vec3){step.x, own.y, step.z};
}

static inline Vec3 direction_from_world(const BuildingSpace *space, Vec3 in_city) {
    PointXZ step = unrotated(space->rotation, (PointXZ){in_city.x, in_city.z});
    return (Vec3){step.x, in_city.y, step.z};
}

static inline Vec3 point_to_world(const BuildingSpace *space, Vec3 own) {
    return vec3_add(direction_to_world(space, own),
                    (Vec3){space->corner.x, space->base, space->corner.z});
}

static inline Vec3 point_from_world(const BuildingSpace *space, Vec3 in_city) {
    return direction_from_world(
        space, vec3_sub(in_city, (Vec3){space->corner.x, space->base, space->corner.z}));
}
