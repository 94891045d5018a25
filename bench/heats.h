// A heat is the cases that are loaded together and take turns. Most runs are one heat. `scale` has
// one for each trial, from the smallest up, and goes by the earlier ones to keep to its time.
#pragma once

#include "bench/results.h"

// Times are from the start of the run.
typedef struct Heat {
    size_t first, end; // in Results.cases
    double start_ms;
    double share_before, share; // of the whole run's time, roughly
} Heat;

// The heat after this one, or the first after a zero.
Heat heat_after(const Results *results, Heat before, double now_ms);

// Refuses the heat's cases that would take too long.
void heat_leave_out_slow(Results *results, Heat heat);

// Whether there is a round of this number, counted from 0.
bool heat_has_round(const Results *results, Heat heat, int round, double now_ms);

// The share of the whole run that is done.
double heat_progress(const Results *results, Heat heat, double rounds_done, double now_ms);
