// Lays out, beside the frames, the tiles that they did not wait for.
#pragma once

#include "city/city.h"

typedef struct LayoutQueue LayoutQueue;

// NULL when memory runs out.
LayoutQueue *layout_queue_create(City *city, int threads);
void layout_queue_destroy(LayoutQueue *layouts);

typedef struct LayoutProgress {
    int wanted, done;
    bool out_of_memory;
} LayoutProgress;

// Takes the city's wanted tiles in place of those not yet begun, and waits for them until a time on
// clock_ms; 0 does not wait. Nor does a call after a wait in vain, until some tile is finished.
LayoutProgress layout_queue_advance(LayoutQueue *layouts, double deadline_ms);
