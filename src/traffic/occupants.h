// Who or what is in a haunt, and how it is drawn. All depends only on the seed, the density of
// traffic and the time.
#pragma once

#include "layout/haunts.h"
#include "terrain/terrain.h"
#include "traffic/looks.h"

typedef struct Occupant {
    Haunt haunt;
    uint64_t random;
    Bounds bounds; // of all that it may ever show
    Affine pose;   // of a car or a boat at rest
} Occupant;

Occupant occupant_of(const Haunt *haunt, HauntKind kind, const Terrain *terrain, uint32_t seed);

// How many cars, boats or people it has at a density from 0 to 1. Those at a lower one are the
// first.
int occupant_count(const Occupant *occupant, HauntKind kind, double density);

// Metres from the eye, by which they have shrunk away.
double occupant_range(const Frame *frame, HauntKind kind);

// Where one of the people on a walk is, on the level, and which way they face.
typedef struct Stroller {
    PointXZ at, forward;
    double stride; // from -1 to 1: how far the left foot is ahead
} Stroller;

Stroller stroller_at(const Occupant *walk, int person, double seconds);

// Adds to the frame. False when memory runs out.
bool show_occupant(Frame *frame, const Occupant *occupant, HauntKind kind, int count);
