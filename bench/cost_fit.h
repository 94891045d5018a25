// Fits the cost model to a run's cases.
#pragma once

#include "bench/results.h"

// Fills `costs`, and each case's `in_model` and `held_out_ms`. Call it after results_summarise.
bool costs_fit(Results *results, Error *error);
