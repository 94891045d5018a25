// Results with known figures, for testing what reads them without drawing anything.
#pragma once

#include "bench/results.h"

#include <stdio.h>

enum { INVENTED_SIDE = 100, INVENTED_FRAMES = 5, INVENTED_ROUNDS = 6 };

// No cases yet, and a fill floor of `floor_ms` in every round.
Results invent_results(double floor_ms);

// Adds a grey-pictured case whose rounds take `ms` a frame, each off by up to `noise` of that.
CaseResult *invent_case(Results *results, Merge merge, Batch batch, double ms, double noise);

// Adds all the cases of a suite in that way.
void invent_suite(Results *results, Suite suite, double (*ms_of)(const Case *subject),
                  double noise);

// Gives all of its frames this value.
void invent_measure(CaseResult *result, int measure, double value);

// Checks the pictures, summarises and fits the costs.
void invent_conclusion(Results *results);

void save_report(bool (*write)(const Results *, FILE *), const Results *results, const char *path);
void forget_results(Results *results);
