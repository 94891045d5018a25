#pragma once

#include "city/plan.h"

#include <stdio.h>

// Draws the storeys side by side, a colour a room, for the building whose corner is x, z.
// False when memory runs out.
bool plan_svg_write(FILE *file, const Plan *plan, int x, int z, Error *error);
