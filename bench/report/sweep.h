// The reports of a stress run. Each is false when memory runs out; write errors are left on the
// stream.
#pragma once

#include "bench/report/findings.h"
#include "bench/stress.h"

#include <stdio.h>

bool stress_write_text(const Stress *stress, FILE *file);
bool stress_write_html(const Stress *stress, FILE *file);
bool stress_write_json(const Stress *stress, FILE *file);
bool stress_write_csv(const Stress *stress, FILE *file);

// The figures of a row that the tables and the curves show.
typedef enum Figure {
    FIGURE_GENERATION,
    FIGURE_FIRST_FRAME,
    FIGURE_MEDIAN,
    FIGURE_P99,
    FIGURE_PEAK_MEMORY,
    FIGURE_ESTIMATE,
    FIGURE_REGENERATED,
    FIGURE_COUNT
} Figure;

// NaN where it was not measured.
double figure_of(const StressRow *row, int figure);

// What sets it apart from the others, in words. Empty if there are none.
Label sweep_meaning(const Stress *stress, const Sweep *sweep);

// What opens the reports; what opens a strategy's section, if there are several; and all of those.
Findings stress_verdict(const Stress *stress);
Findings sweep_findings(const Stress *stress, const Sweep *sweep);
Findings stress_findings(const Stress *stress);
