#pragma once

#include "building/plan.h"

#include <stdio.h>

// Draws the storeys side by side, a colour a room, unturned, under a title that says where and how
// it stands. False when memory runs out.
bool plan_svg_write(FILE *file, const Plan *plan, const Building *building, Error *error);
