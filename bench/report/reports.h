// The reports of a benchmark run. Each is false when memory runs out; write errors are left on
// the stream.
#pragma once

#include "bench/report/common.h"

bool bench_write_text(const Results *results, FILE *file);
bool bench_write_json(const Results *results, FILE *file);
bool bench_write_csv(const Results *results, FILE *file);
bool bench_write_html(const Results *results, FILE *file);
bool bench_write_trace(const Results *results, FILE *file);

// The parts that the terminal and the page share.
void write_conditions(const Results *results, Markup markup, FILE *file);
bool write_speed_table(const Results *results, MotionKind camera, Markup markup, FILE *file);
bool write_detail_tables(const Results *results, MotionKind camera, Markup markup, FILE *file);
void write_skipped(const Results *results, Markup markup, FILE *file);

// The cases that ran with one camera, in order: pass NULL for the first. NULL after the last.
const CaseResult *next_case(const Results *results, MotionKind camera, const CaseResult *previous);

// Frames a second over the slowest 1% of frames.
static inline double one_percent_low(const CaseResult *result) {
    return 1000 / result->summaries[MEASURE_FRAME].slowest_percent;
}
