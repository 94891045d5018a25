#include "bench/statistics.h"

#include "base/numbers.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double percentile(const double *sorted, size_t count, double share) {
    double rank = share * (double)(count - 1);
    size_t below = (size_t)rank;
    return below + 1 < count ? lerp(sorted[below], sorted[below + 1], rank - (double)below)
                             : sorted[below];
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / (double)count;
}

Summary summarise(double *values, size_t count) {
    assert(count > 0);
    qsort(values, count, sizeof *values, by_value);
    size_t slowest = (count + 99) / 100;
    return (Summary){
        .median = percentile(values, count, 0.5),
        .p95 = percentile(values, count, 0.95),
        .p99 = percentile(values, count, 0.99),
        .max = values[count - 1],
        .mean = mean_of(values, count),
        .slowest_percent = mean_of(values + count - slowest, slowest),
    };
}

double median_of(double *values, size_t count) {
    return summarise(values, count).median;
}

// The mass within ±sqrt(degrees)·tan(angle). Whole degrees of freedom make it a finite series.
static double student_mass(double angle, int degrees) {
    bool odd = degrees % 2;
    double term = odd ? cos(angle) : 1;
    double sum = 0;
    for (int power = odd; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (power + 1) / (power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / (PI / 2) : sin(angle) * sum;
}

double student_t(double confidence, int degrees_of_freedom) {
    assert(degrees_of_freedom > 0);
    double low = 0;
    double high = PI / 2;
    for (int halving = 0; halving < 50; halving++) {
        double middle = (low + high) / 2;
        *(student_mass(middle, degrees_of_freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt(degrees_of_freedom) * tan(low);
}

// Welford's update, which keeps its precision when the values are close together.
void tally_add(MeanTally *tally, double value) {
    double step = value - tally->mean;
    tally->mean += step / (double)++tally->count;
    tally->squares += step * (value - tally->mean);
}

void tally_add_log(MeanTally *tally, double positive_value) {
    tally_add(tally, log(positive_value));
}

static double variance_of_mean(const MeanTally *tally) {
    return tally->squares / (double)(tally->count - 1) / (double)tally->count;
}

double tally_margin(const MeanTally *tally, double confidence) {
    return tally->count < 2
               ? INFINITY
               : student_t(confidence, (int)tally->count - 1) * sqrt(variance_of_mean(tally));
}

static Ratio ratio_around(double log_ratio, double margin) {
    return (Ratio){exp(log_ratio), exp(log_ratio - margin), exp(log_ratio + margin)};
}

Ratio ratio_paired(const MeanTally *ratios, double confidence) {
    return ratio_around(ratios->mean, tally_margin(ratios, confidence));
}

Ratio ratio_unpaired(const MeanTally *over, const MeanTally *under, double confidence) {
    double log_ratio = over->mean - under->mean;
    if (over->count < 2 || under->count < 2) {
        return ratio_around(log_ratio, INFINITY);
    }
    double a = variance_of_mean(over);
    double b = variance_of_mean(under);
    if (a + b < 1e-24) {
        return ratio_around(log_ratio, 0);
    }
    double degrees = (a + b) * (a + b) /
                     (a * a / (double)(over->count - 1) + b * b / (double)(under->count - 1));
    return ratio_around(log_ratio, student_t(confidence, (int)(degrees + 1e-6)) * sqrt(a + b));
}
