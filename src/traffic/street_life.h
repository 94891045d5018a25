// The parked cars, moored boats and people that a frame shows. Their haunts are found a square of
// the city at a time, when it first comes within their range.
#pragma once

#include "traffic/sight.h"

typedef struct HauntedSquare HauntedSquare;

// Zero is a valid start.
typedef struct StreetLife {
    HauntedSquare *squares; // those round the eye, for each kind
    size_t moving;          // boats and people in the last frame
} StreetLife;

// As traffic_select.
bool street_life_select(StreetLife *life, const TrafficView *view, Frame *frame, uint64_t *pending);

void street_life_free(StreetLife *life);
