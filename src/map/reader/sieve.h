// Drops, while a file is being read, what cannot reach the part of it that was asked for. As in
// Cohen-Sutherland clipping, a shape is dropped if all its points lie beyond one side of a box.
#pragma once

#include "map/map.h"

#include <math.h>

typedef struct DegreeBox {
    LonLat min, max;
} DegreeBox;

#define NOWHERE ((DegreeBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

void degree_box_extend(DegreeBox *box, LonLat point);

// The same meridian, within half a turn of `near`.
double unwrap_longitude(double lon, double near);

typedef struct Sieve {
    bool on;
    LonLat middle, half; // of the box that is kept
    DegreeBox seen;      // around all the points that it was asked about
} Sieve;

// Lets through the options' bbox, and as much around it as the map's frame can take in.
Sieve sieve_for(const MapOptions *options);

enum { ALL_SIDES = 15 };

// The point's outcode: a bit for each side of the box that it lies beyond.
unsigned sieve_outcode(Sieve *sieve, LonLat point);

// The outcodes of objects by their rising ids, run-length encoded. Objects that were mapped one
// after another mostly lie on one side, so a country's take a few bytes for each hundred.
typedef struct OutcodeBlock {
    int64_t start; // an id
    size_t first_run;
} OutcodeBlock;

typedef struct Outcodes {
    ARRAY(OutcodeBlock) blocks;
    ARRAY(uint16_t) runs; // where each begins within its block, above four bits of outcode
    int64_t last_id;
} Outcodes;

// The id must be above the last. False when memory runs out.
bool outcodes_add(Outcodes *codes, int64_t id, unsigned outcode);

// The sides that all of these objects lie beyond. An id that was never added gets its neighbour's.
unsigned outcodes_shared(const Outcodes *codes, const int64_t *ids, size_t count);

void outcodes_free(Outcodes *codes);
