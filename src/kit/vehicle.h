// The kinds of vehicle: their sizes and their triangles.
#pragma once

#include "base/array.h"

#include <stdint.h>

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

typedef enum VehicleForm {
    FORM_WHOLE,
    FORM_PLAIN, // for a distance at which wheels and pillars are lost
    VEHICLE_FORMS
} VehicleForm;

// The front is towards +x, the right towards +z, and the origin on the road under the middle.
typedef struct VehicleVertex {
    float position[3];
    int8_t normal[3];
    int8_t part; // a PART_ of measures.h
} VehicleVertex;

// Triangles are anticlockwise from outside.
typedef struct VehicleMesh {
    ARRAY(VehicleVertex) vertices;
    ARRAY(uint16_t) indices;
} VehicleMesh;

// Appends. False when memory runs out.
bool vehicle_mesh(VehicleKind kind, VehicleForm form, VehicleMesh *mesh);
