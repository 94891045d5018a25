// The parts of the reports that are the `scale` suite's own. Each needs a case that ran.
#pragma once

#include "bench/advice.h"
#include "bench/report/common.h"

// Its switches, as far as they differ within the run.
Label scale_name(const Results *results, const CaseResult *result);

// The mean time that a regenerated frame spends on making its city.
double rebuild_ms(const CaseResult *result);

// What to use at which count, still and regenerated; what it costs; and how sure that is.
void add_scale_verdict(Findings *findings, const Results *results);

// On a page, the chart of crossings; then the conditions and the tables. False when memory runs
// out.
bool write_scale(const Results *results, Markup markup, FILE *file);
