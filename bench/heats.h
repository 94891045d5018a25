// A heat is the cases that are loaded together and take turns. Most runs are one heat. `scale` has
// one for each trial, from the smallest up, and goes by the earlier ones to keep to its time.
#pragma once

#include "bench/results.h"

typedef struct Heat {
    size_t first, end;          // in Results.cases
    double share_before, share; // of the whole run's time, roughly
} Heat;

// The heat after this one, or the first after a zero. After the last it has no cases.
Heat heat_after(const Results *results, Heat before);

// Refuses the heat's cases that would take too long, with the run this far on.
void heat_leave_out_slow(Results *results, Heat heat, double elapsed_ms);

// Whether there is a round of this number, counted from 0.
bool heat_has_round(const Results *results, int round, double elapsed_ms);
