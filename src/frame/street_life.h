// The vehicles of a frame and the glow of their lamps. Places are metres from the eye.
#pragma once

#include "kit/vehicle.h"

typedef struct DrawnVehicle {
    float middle[3];
    float scale; // it shrinks away at the end of its range
    float forward[3];
    float braking;
    uint8_t colour[4]; // sRGB, and how strongly its shadow and its beams show on the road
} DrawnVehicle;

// A glow is one triangle that faces the eye, so it is listed three times.
typedef struct GlowCorner {
    float middle[3];
    float radius; // pixels
    uint8_t colour[4];
} GlowCorner;

typedef struct StreetLife {
    ARRAY(DrawnVehicle) vehicles[VEHICLE_FORMS][VEHICLE_KINDS];
    ARRAY(GlowCorner) glows;
    size_t vehicle_count;
} StreetLife;

static inline void street_life_free(StreetLife *life) {
    for (int i = 0; i < VEHICLE_FORMS * VEHICLE_KINDS; i++) {
        array_free(&life->vehicles[i / VEHICLE_KINDS][i % VEHICLE_KINDS]);
    }
    array_free(&life->glows);
}
