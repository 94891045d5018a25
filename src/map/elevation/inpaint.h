// Fills the posts that no file has a height for.
#pragma once

#include "base/height_grid.h"

#include <stdbool.h>

// Gives every post that is NaN a height that follows smoothly from those around, by pull-push
// interpolation (Gortler and others, "The Lumigraph"). The inner grid must have a height somewhere.
// False when memory runs out.
bool inpaint_grids(HeightGrid *inner, HeightGrid *outer);
