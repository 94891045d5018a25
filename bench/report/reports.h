// The reports of a benchmark run. Each is false when memory runs out; write errors are left on
// the stream.
#pragma once

#include "bench/report/common.h"
#include "bench/report/verdict.h"

bool bench_write_text(const Results *results, FILE *file);
bool bench_write_json(const Results *results, FILE *file);
bool bench_write_csv(const Results *results, FILE *file);
bool bench_write_html(const Results *results, FILE *file);
bool bench_write_trace(const Results *results, FILE *file);

// Frames a second over the slowest 1% of frames.
static inline double one_percent_low(const CaseResult *result) {
    return 1000 / result->summaries[MEASURE_FRAME].slowest_percent;
}
