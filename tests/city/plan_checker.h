// Checks a plan against the rules for generated buildings. It reads only the grid and the side of
// the stairs' landing, and shares no code with the generator or with building/rooms.h.
#pragma once

#include "building/plan.h"

typedef struct Verdict {
    const char *fault;            // NULL for a sound plan
    int fewest_rooms, most_rooms; // on a storey
    int external, windows;        // segments
} Verdict;

Verdict check_plan(const Plan *plan);
