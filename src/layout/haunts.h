// Where cars park, boats moor and people walk. A source lists the places, and the seed and the
// density of traffic decide which are taken.
#pragma once

#include "base/array.h"
#include "base/convex.h"

typedef enum HauntKind { HAUNT_PARKING, HAUNT_MOORING, HAUNT_WALK, HAUNT_KINDS } HauntKind;

// A strip that is clear of all that its source builds, in metres: a bay for one car or a berth for
// one boat, from back to front, or a stretch of pavement.
typedef struct Haunt {
    PointXZ from, to;
    double width;
    double level; // above the terrain
    double busy;  // 0 is deserted, and 1 full when traffic is at its densest
    bool inland;  // of a berth: no sailing boat comes there
} Haunt;

typedef ARRAY(Haunt) HauntList;

#define PARKING_BAY_METRES 5.8 // along a kerb
#define LONGEST_WALK 50.0      // so that none reaches far from its middle

static inline PointXZ haunt_middle(const Haunt *haunt) {
    return xz_step(haunt->from, xz_sub(haunt->to, haunt->from), 0.5);
}

static inline Haunt haunt_about(PointXZ middle, PointXZ forward, double length, double width) {
    return (Haunt){xz_step(middle, forward, -length / 2), xz_step(middle, forward, length / 2),
                   .width = width};
}
