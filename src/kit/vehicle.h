// The kinds of vehicle: their sizes and their triangles.
#pragma once

#include "kit/model_set.h"

typedef enum VehicleKind {
    VEHICLE_SALOON,
    VEHICLE_HATCHBACK,
    VEHICLE_VAN,
    VEHICLE_BUS,
    VEHICLE_KINDS
} VehicleKind;

// Metres. Kinds are no smaller than those before them, but for the hatchback.
typedef struct VehicleSize {
    double length, width, height;
    double lamp_height, lamp_offset; // from the road, and from the middle
} VehicleSize;

extern const VehicleSize VEHICLE_SIZES[VEHICLE_KINDS];

// The meshes of the set. Each is the first of a row, which a kind is added to.
enum {
    VEHICLE_BODY = 0,
    VEHICLE_SHADOW = VEHICLE_KINDS,
    VEHICLE_SHADOW_AND_BEAMS = 2 * VEHICLE_KINDS,
    VEHICLE_PARKED = 3 * VEHICLE_KINDS
};

// The front is towards +x, the right towards +z, and the origin on the road under the middle. An
// instance's tint is the paint. NULL if memory ran out. Any thread.
const ModelSet *vehicle_models(void);
