// Fills the posts that no file has a height for.
#pragma once

#include "base/height_grid.h"

#include <stdbool.h>

// Files leave the sea out, or end at it. Sets those posts to 0. `within` tells for each post
// whether a file lies over it. False when memory runs out.
bool fill_open_sea(HeightGrid *grid, const bool *within);

// Gives every post that is NaN a height that follows smoothly from those around, by pull-push
// interpolation (Gortler and others, "The Lumigraph"). The inner grid must have a height somewhere.
// False when memory runs out.
bool inpaint_grids(HeightGrid *inner, HeightGrid *outer);
