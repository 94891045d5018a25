// The cost model, on an invented machine whose prices are known.
#include "bench/invented.h"

#include <criterion/criterion.h>
#include <string.h>

static const double PRICES[COST_BREAK_EVEN] = {
    [COST_FRAME] = 5,         [COST_DRAW] = 2,      [COST_SWITCH] = 1,
    [COST_COLD_SWITCH] = 1.5, [COST_UNIFORM] = 0.5, [COST_RANGE] = 1,
    [COST_BIND] = 3,          [COST_PROGRAM] = 10,  [COST_TRIANGLE] = 40};

typedef struct Counts {
    double draws, triangles, uniforms, binds, programs, switches, ranges;
} Counts;

static Results results;
static const Cost *const costs = results.model.costs;

static void set_up(void) {
    results = invent_results(5);
}

static void tear_down(void) {
    forget_results(&results);
}

TestSuite(costs, .init = set_up, .fini = tear_down);

static CaseResult *add_case(Counts counts, double noise, double stray) {
    double us = counts.draws * PRICES[COST_DRAW] + counts.triangles * PRICES[COST_TRIANGLE] / 1e3 +
                counts.uniforms * PRICES[COST_UNIFORM] + counts.binds * PRICES[COST_BIND] +
                counts.programs * PRICES[COST_PROGRAM] + counts.switches * PRICES[COST_SWITCH] +
                fmax(counts.switches - WARM_SWITCHES, 0) * PRICES[COST_COLD_SWITCH] +
                counts.ranges * PRICES[COST_RANGE];
    double ms = (PRICES[COST_FRAME] + us / 1e3) * stray;
    CaseResult *result = invent_case(&results, MERGE_RUNS, BATCH_WALL, ms, noise);
    invent_measure(result, STAGE_MESH, 0);
    invent_measure(result, MEASURE_DRAWS, counts.draws);
    invent_measure(result, MEASURE_TRIANGLES, counts.triangles);
    invent_measure(result, MEASURE_UNIFORM_UPDATES, counts.uniforms);
    invent_measure(result, MEASURE_TEXTURE_BINDS, counts.binds);
    invent_measure(result, MEASURE_PROGRAM_SWITCHES, counts.programs);
    invent_measure(result, MEASURE_BUFFER_SWITCHES, counts.switches);
    invent_measure(result, MEASURE_RANGE_BINDS, counts.ranges);
    return result;
}

static void add_varied_cases(double noise) {
    static const Counts VARIED[] = {
        {20000, 2e5, 0, 0, 0, 20000, 0},
        {4000, 2e5, 0, 0, 0, 4000, 0},
        {60, 2e5, 0, 0, 0, 60, 0},
        {60, 4e4, 0, 0, 0, 60, 0},
        {10, 5e4, 0, 0, 0, 10, 0},
        {20000, 2e5, 20000, 0, 0, 20000, 0},
        {4000, 2e5, 4000, 0, 0, 4000, 0},
        {20000, 2e5, 0, 0, 0, 20000, 20000},
        {4000, 2e5, 0, 0, 0, 4000, 4000},
        {9000, 2e5, 9000, 9000, 0, 4000, 0},
        {9000, 2e5, 9000, 20, 0, 9000, 0},
        {300, 2e5, 300, 300, 0, 60, 0},
        {25000, 2e5, 0, 0, 0, 25000, 0},
        {25000, 2e5, 0, 0, 0, 25000, 25000},
        {9000, 2e5, 9000, 9000, 6000, 4000, 0},
        {3000, 2e5, 3000, 3000, 2500, 2000, 0},
    };
    for (size_t i = 0; i < COUNT_OF(VARIED); i++) {
        add_case(VARIED[i], noise, 1);
    }
    // Another picture, in which everything costs twice as much.
    static const Counts BOXES[] = {
        {4000, 1e5, .switches = 4000}, {4000, 1e5, .switches = 0}, {200, 1e5, .switches = 200}};
    for (size_t i = 0; i < COUNT_OF(BOXES); i++) {
        CaseResult *result = add_case(BOXES[i], noise, 2);
        result->subject.suite = SUITE_BUFFERS;
        result->subject.trial = SUITES[SUITE_BUFFERS].trials;
        result->subject.strategy.batch = BOXES[i].switches > 0 ? BATCH_BUILDING : BATCH_POOLED;
    }
}

static void expect_every_price(void) {
    for (int kind = 0; kind < COST_BREAK_EVEN; kind++) {
        cr_assert_float_eq(costs[kind].value, PRICES[kind], 1e-6, "%s", COSTS[kind].key);
    }
    cr_assert_lt(results.model.worst_error, 1e-6);
}

Test(costs, without_noise_every_price_is_found) {
    add_varied_cases(0);
    invent_conclusion(&results);
    expect_every_price();
    cr_assert_float_eq(costs[COST_BREAK_EVEN].value, 75, 1e-4);
    cr_assert_eq(results.model.held_out, 16);
}

Test(costs, pooled_draws_in_the_same_picture_part_a_switch_from_a_draw_by_themselves) {
    add_case((Counts){4000, 2e5, .switches = 4000}, 0, 1);
    add_case((Counts){4000, 2e5, .switches = 2}, 0, 1)->subject.strategy.batch = BATCH_POOLED;
    add_case((Counts){60, 2e5, .switches = 60}, 0, 1);
    invent_conclusion(&results);
    cr_assert_float_eq(costs[COST_DRAW].value, PRICES[COST_DRAW], 1e-6);
    cr_assert_float_eq(costs[COST_SWITCH].value, PRICES[COST_SWITCH], 1e-6);
}

Test(costs, with_no_pooled_draws_a_draw_includes_its_switch) {
    add_case((Counts){4000, 2e5, .switches = 3998}, 0, 1);
    add_case((Counts){1000, 2e5, .switches = 998}, 0, 1);
    add_case((Counts){60, 2e5, .switches = 58}, 0, 1);
    invent_conclusion(&results);
    cr_assert_float_eq(costs[COST_DRAW].value, PRICES[COST_DRAW] + PRICES[COST_SWITCH], 1e-6);
    cr_assert_str_eq(cost_name(&results.model, COST_DRAW), "a draw with its switch of buffers");
    cr_assert(strstr(costs[COST_SWITCH].reason, "--suite all"));
}

Test(costs, with_noise_95_in_100_intervals_hold_their_prices) {
    enum { RUNS = 20 };
    int held = 0;
    double widths[COST_BREAK_EVEN] = {0};
    for (int run = 0; run < RUNS; run++) {
        tear_down();
        set_up();
        add_varied_cases(0.05);
        invent_conclusion(&results);
        for (int kind = 0; kind < COST_BREAK_EVEN; kind++) {
            const Cost *cost = &costs[kind];
            held += cost->low < PRICES[kind] && PRICES[kind] < cost->high;
            widths[kind] += (cost->high - cost->low) / RUNS;
        }
    }
    for (int kind = 0; kind < COST_BREAK_EVEN; kind++) {
        cr_assert_lt(widths[kind], PRICES[kind], "%s", COSTS[kind].key);
    }
    cr_assert_geq(held, 0.95 * RUNS * COST_BREAK_EVEN);
}

Test(costs, a_held_out_case_has_no_say_in_its_prediction) {
    add_varied_cases(0);
    const CaseResult *strayed = add_case((Counts){.draws = 1000, .triangles = 1e5}, 0, 2);
    invent_conclusion(&results);
    cr_assert_float_eq(strayed->held_out_ms, 11, 1e-6);
    cr_assert_geq(results.model.worst_error, 0.5 - 1e-6);
}

Test(costs, instanced_draws_and_other_pictures_stay_out_of_the_fit) {
    add_case((Counts){.draws = 5}, 0, 9)->subject.strategy.batch = BATCH_INSTANCED;
    add_case((Counts){.draws = 5}, 0, 9)->subject.strategy.batch = BATCH_MULTIDRAW;
    add_case((Counts){.draws = 5}, 0, 9)->subject.camera = MOTION_STREET;
    add_case((Counts){.draws = 5}, 0, 9)->subject.strategy.detail = DETAIL_AUTO;
    add_varied_cases(0);
    invent_conclusion(&results);
    cr_assert_eq(results.model.fitted, 16);
    cr_assert_float_eq(costs[COST_DRAW].value, PRICES[COST_DRAW], 1e-6);
}

Test(costs, what_the_cases_cannot_separate_has_a_reason_and_no_value) {
    add_case((Counts){20000, 2e5, .uniforms = 19996}, 0, 1);
    add_case((Counts){4000, 2e5, .uniforms = 3996}, 0, 1);
    const CaseResult *alone = add_case((Counts){4000, 4e4, .uniforms = 3996}, 0, 1);
    invent_conclusion(&results);
    cr_assert(isnan(costs[COST_DRAW].value) && strstr(costs[COST_DRAW].reason, "together"));
    cr_assert(isnan(costs[COST_UNIFORM].value) && strstr(costs[COST_UNIFORM].reason, "together"));
    cr_assert(isnan(costs[COST_BIND].value) && strstr(costs[COST_BIND].reason, "--suite state"));
    cr_assert(isnan(costs[COST_BREAK_EVEN].value) && isnan(alone->held_out_ms));
    cr_assert_float_eq(costs[COST_TRIANGLE].value, PRICES[COST_TRIANGLE], 1e-6);
}

Test(costs, none_is_negative) {
    add_case((Counts){.draws = 100}, 0, 1);
    add_case((Counts){.draws = 200}, 0, 0.9);
    invent_conclusion(&results);
    cr_assert(isnan(costs[COST_DRAW].value) && strstr(costs[COST_DRAW].reason, "no frame slower"));
}

Test(costs, an_upload_rate_comes_from_the_best_case_that_regenerates) {
    for (int i = 0; i < 3; i++) {
        CaseResult *result = add_case((Counts){.draws = 60}, 0, 1);
        result->subject.suite = i ? SUITE_UPLOAD : SUITE_LADDER;
        result->subject.strategy.upload = UPLOAD_MAP;
        invent_measure(result, MEASURE_BYTES_UPLOADED, 6e6);
        invent_measure(result, STAGE_UPLOAD, i + 1);
    }
    invent_conclusion(&results);
    cr_assert_float_eq(costs[COST_UPLOAD + UPLOAD_MAP].value, 3, 1e-9);
    cr_assert(strstr(costs[COST_UPLOAD + UPLOAD_ORPHAN].reason, "--suite upload"));
}
