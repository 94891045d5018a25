#include "bench/statistics.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <criterion/criterion.h>
#include <math.h>

Test(statistics, summarises_shuffled_values) {
    double values[201];
    for (int i = 0; i < 201; i++) {
        values[i] = i * 77 % 201;
    }
    Summary summary = summarise(values, 201);
    cr_assert_float_eq(summary.median, 100, 1e-9);
    cr_assert_float_eq(summary.p95, 190, 1e-9);
    cr_assert_float_eq(summary.p99, 198, 1e-9);
    cr_assert_float_eq(summary.max, 200, 1e-9);
    cr_assert_float_eq(summary.mean, 100, 1e-9);
    cr_assert_float_eq(summary.slowest_percent, 199, 1e-9);
}

Test(statistics, one_or_two_values_are_enough) {
    Summary one = summarise((double[]){7}, 1);
    cr_assert(one.median == 7 && one.p99 == 7 && one.slowest_percent == 7);
    cr_assert_float_eq(median_of((double[]){9, 4}, 2), 6.5, 1e-9);
}

Test(statistics, student_t_matches_the_printed_tables) {
    cr_assert_float_eq(student_t(0.95, 1), 12.706, 1e-3);
    cr_assert_float_eq(student_t(0.95, 2), 4.303, 1e-3);
    cr_assert_float_eq(student_t(0.95, 5), 2.571, 1e-3);
    cr_assert_float_eq(student_t(0.99, 10), 3.169, 1e-3);
    cr_assert_float_eq(student_t(0.95, 1000), 1.962, 1e-3);
}

// Log-normal about `typical`, by Box and Muller's method.
static MeanTally noisy(uint64_t stream, int count, double typical, double spread) {
    MeanTally tally = {0};
    for (int i = 0; i < count; i++) {
        uint64_t bits = mix(stream, (uint64_t)i);
        double radius = sqrt(-2 * log(((double)(bits >> 32) + 1) * 0x1p-32));
        double normal = radius * cos(2 * PI * (double)(uint32_t)bits * 0x1p-32);
        tally_add_log(&tally, typical * exp(spread * normal));
    }
    return tally;
}

Test(statistics, intervals_hold_the_true_ratio_95_times_in_100) {
    enum { TRIALS = 4000 };
    int paired = 0;
    int unpaired = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        MeanTally over = noisy(mix(1, trial), 5, 3, 0.2);
        MeanTally under = noisy(mix(2, trial), 8, 2, 0.05);
        Ratio ratio = ratio_paired(&over, 0.95);
        paired += ratio.low < 3 && 3 < ratio.high;
        ratio = ratio_unpaired(&over, &under, 0.95);
        unpaired += ratio.low < 1.5 && 1.5 < ratio.high;
    }
    cr_assert_float_eq((double)paired / TRIALS, 0.95, 0.012);
    cr_assert_float_eq((double)unpaired / TRIALS, 0.95, 0.012);
}

Test(statistics, one_value_proves_nothing) {
    MeanTally one = noisy(1, 1, 10, 0);
    MeanTally many = noisy(2, 9, 1, 0.01);
    cr_assert(within_noise(ratio_paired(&one, 0.95)));
    cr_assert(within_noise(ratio_unpaired(&one, &many, 0.95)));
    cr_assert_float_eq(ratio_paired(&one, 0.95).ratio, 10, 1e-9);
}
