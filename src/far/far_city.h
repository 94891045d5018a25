// Fills the far layer with the massings of a selection's far squares, on all threads. Tiles are
// laid out only when the layer shows that a pixel could still see them.
#pragma once

#include "city/greens.h"
#include "frame/far_layer.h"
#include "view/selection.h"

// Scratch memory, kept between frames. Zero is a valid start.
typedef struct FarCity {
    GreenList greens[MAX_THREADS];
} FarCity;

typedef struct FarJob {
    City *city;
    Pool *pool;
    const Viewpoint *viewpoint;
    const Selection *selection;
} FarJob;

// Counts the buildings drawn. False when memory runs out.
bool far_city_draw(FarCity *scratch, const FarJob *far_job, FarLayer *layer, uint64_t *buildings);

void far_city_free(FarCity *scratch);
