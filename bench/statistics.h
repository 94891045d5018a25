// Summaries of samples, and ratios with confidence intervals.
#pragma once

#include "base/array.h"

typedef ARRAY(double) Times;

typedef struct Summary {
    double median, p95, p99, max, mean;
    double slowest_percent; // the mean of the largest 1% of the values, at least one
} Summary;

// Both sort the values, of which there is at least one. Percentiles interpolate between ranks.
Summary summarise(double *values, size_t count);
double median_of(double *values, size_t count);

// The t within which, either side of 0, Student's distribution holds `confidence` of its mass.
double student_t(double confidence, int degrees_of_freedom);

// Of every interval in a report.
#define REPORT_CONFIDENCE 0.95

// Zero is an empty tally.
typedef struct MeanTally {
    size_t count;
    double mean, squares; // the squares are of deviations from the mean
} MeanTally;

void tally_add(MeanTally *tally, double value);

// Times vary by factors, so ratios are estimated on logarithms.
void tally_add_log(MeanTally *tally, double positive_value);

// Half the width of Student's interval for the mean. Infinite with fewer than two values.
double tally_margin(const MeanTally *tally, double confidence);

// Where there are too few values for an interval, it runs from 0 to infinity.
typedef struct Ratio {
    double ratio, low, high;
} Ratio;

// The geometric mean of ratios that were each measured side by side: a paired t interval.
Ratio ratio_paired(const MeanTally *ratios, double confidence);

// The ratio of two geometric means that were measured apart: Welch's t interval.
Ratio ratio_unpaired(const MeanTally *over, const MeanTally *under, double confidence);

static inline bool within_noise(Ratio ratio) {
    return ratio.low <= 1 && ratio.high >= 1;
}
