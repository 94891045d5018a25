// Fills the far layer with the proxies of a selection's ray tiles, on all threads. Tiles are laid
// out only when the layer shows that a pixel could still see them.
#pragma once

#include "far/palette.h"
#include "frame/far_layer.h"
#include "view/far_selection.h"

typedef struct RayJob {
    City *city;
    Pool *pool;
    const Viewpoint *viewpoint;
    const FarSelection *selection;
    const FarPalette *palette;
} RayJob;

// Counts the buildings drawn. False when memory runs out.
bool cast_far_layer(const RayJob *job, FarLayer *layer, uint64_t *buildings);
