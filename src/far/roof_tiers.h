// A proxy's roof as one or two tapering boxes, for the ray caster and the device alike.
#pragma once

#include "building/proxy.h"

// Its lower and upper rectangles are x0, z0, x1 and z1 in metres, along the box's own axes. A side
// that does not lean is a gable, and is walled.
typedef struct RoofTier {
    float bottom, top;
    float lower[4], upper[4];
} RoofTier;

enum { MAX_ROOF_TIERS = 2 };

// Returns how many there are; none for a flat roof.
int roof_tiers(const ProxyBox *box, RoofTier tiers[MAX_ROOF_TIERS]);
