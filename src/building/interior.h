// A generated building's whole plan: its outline with rooms, doors and stairs. Pure: any thread.
#pragma once

#include "building/options.h"
#include "building/plan.h"

// False when memory runs out.
bool generate_plan(const CityOptions *options, const Building *building, Plan *plan);
