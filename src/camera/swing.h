// Limits how fast an angle turns, by spreading a sudden turn over the time before and after it.
#pragma once

#include "base/numbers.h"

#define MAX_TURN_RATE PI // radians a second

// An angle in radians, between two times at which it must be met. If those are too close for
// MAX_TURN_RATE, it turns steadily from one to the other.
typedef struct Swing {
    double (*angle)(const void *context, double seconds);
    const void *context;
    double start, end;
} Swing;

// Exactly the angle itself, wherever that turns slowly enough. It depends on the time alone.
double swing_angle(const Swing *swing, double seconds);
