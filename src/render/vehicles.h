// The device's objects for traffic, which are made when a frame first has some.
#pragma once

#include "frame/street_life.h"
#include "render/upload.h"

typedef struct IndexSpan {
    size_t first, count;
} IndexSpan;

typedef struct VehicleObjects {
    GLuint vertex_array, vertices, indices;
    IndexSpan bodies[VEHICLE_FORMS][VEHICLE_KINDS];
    IndexSpan marks[VEHICLE_KINDS]; // a sheet on the road, for the shadow and the beams
    RefilledBuffer instances[VEHICLE_FORMS][VEHICLE_KINDS];
    GLuint glow_array;
    RefilledBuffer glows;
} VehicleObjects;

void vehicle_objects_free(VehicleObjects *objects);
