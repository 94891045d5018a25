// Where the shadow maps lie. A map is a height field seen along the light: each point slides down
// its sun ray to the ground, and the texel there holds the highest caster on that ray. Maps follow
// the eye in whole texels and never turn, so shadows hold still as the camera moves.
#pragma once

#include "frame/bounds.h"

enum { CASCADE_COUNT = 3, CASCADE_TEXELS = 2048 };

typedef struct Cascade {
    double x, z, radius; // the square of ground that it covers
} Cascade;

typedef struct Cascades {
    double slide_x, slide_z; // how far a point slides for each metre of height
    double ceiling;          // no caster is higher
    int first;               // finer ones are not drawn, as the eye is too high to need them
    Cascade maps[CASCADE_COUNT];
} Cascades;

Cascades cascades_around(Vec3 eye, Vec3 to_light, double ceiling);

bool cascade_touches(const Cascades *cascades, int index, const Bounds *caster);
