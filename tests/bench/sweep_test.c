// The sweep's own logic, with a stand-in for the benchmark that each child runs.
#include "base/scratch.h"
#include "bench/invented.h"
#include "bench/report/sweep.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANGS = 11, CRASHES, IS_REFUSED, HAS_NO_DRIVER };

// A frame takes a millisecond for each 100 cells, or ten with a draw for each wall.
static bool pretend(void *context, const Case *subject, int size, Results *results, bool *hopeless,
                    Error *error) {
    (void)context;
    if (size == HANGS) {
        pause();
    }
    if (size == CRASHES) {
        raise(SIGALRM);
    }
    if (size == IS_REFUSED) {
        return fail_memory(error);
    }
    if (size == HAS_NO_DRIVER || subject->strategy.batch == BATCH_INDIRECT) {
        *hopeless = true;
        return fail(error, STATUS_FAILED, "no driver");
    }
    *results = invent_results(5);
    invent_case(results, MERGE_FULL, BATCH_BUILDING,
                size / (subject->strategy.batch == BATCH_WALL ? 10.0 : 100.0), 0);
    return results_summarise(results, error);
}

static StressDesc pretence(const int *sizes, int count, double budget_ms) {
    static const char *const ARGUMENTS[] = {"stress", NULL};
    static Case only = {.strategy.batch = BATCH_BUILDING};
    static const CaseList CASES = {&only, 1, 1};
    return (StressDesc){sizes,
                        count,
                        budget_ms,
                        .timeout_seconds = 600,
                        .cases = &CASES,
                        .city = city_options_default(),
                        .settings = draw_settings_default(),
                        .provenance.arguments = ARGUMENTS,
                        .measure = pretend};
}

// `statuses` has the first letter of each row's.
static void expect_outcomes(const StressDesc *desc, const char *statuses, Stress *stress) {
    Error error;
    cr_assert(stress_run(desc, stress, &error), "%s", error.message);
    const Sweep *sweep = stress->sweeps.items;
    char found[8] = {0};
    for (size_t i = 0; i < sweep->rows.count; i++) {
        found[i] = OUTCOME_NAMES[sweep->rows.items[i].outcome][0];
    }
    cr_assert_str_eq(found, statuses);
    cr_assert(wait(NULL) == -1 && errno == ECHILD);
}

TestSuite(sweep, .init = scratch_enter, .fini = scratch_leave);

Test(sweep, goes_on_past_every_kind_of_limit) {
    StressDesc desc = pretence((int[]){CRASHES, IS_REFUSED, 900, 100, 400}, 5, 5);
    Stress stress;
    expect_outcomes(&desc, "fmsoo", &stress);
    FILE *file = fopen("reports", "we");
    cr_assert(stress_write_text(&stress, file) && stress_write_csv(&stress, file) &&
              stress_write_html(&stress, file));
    fclose(file);
    const char *text = read_file("reports").text;
    cr_assert(strstr(text, "The largest size within 5 ms is 400, with 60 buildings."));
    cr_assert(strstr(text, "\n  Size 900, the next (slow): the median frame takes 9.0 ms"));
    cr_assert(strstr(text, "\n13,memory,out of memory,,"));
    cr_assert(strstr(text, "<title>size 400: 4.00 ms</title>"));
    stress_free(&stress);
}

Test(sweep, stops_a_child_that_hangs_or_outgrows_the_budget) {
    StressDesc desc = pretence((int[]){HANGS}, 1, 5);
    Stress hung, outgrown;
    desc.timeout_seconds = 0.05;
    expect_outcomes(&desc, "t", &hung);
    desc.timeout_seconds = 600;
    desc.settings.max_memory = 1;
    expect_outcomes(&desc, "m", &outgrown);
    cr_assert_null(sweep_largest(hung.sweeps.items));
    stress_free(&hung);
    stress_free(&outgrown);
}

Test(sweep, the_search_closes_in_on_the_limit_from_either_side) {
    for (int limit = 40; limit <= 4000; limit *= 100) {
        StressDesc desc = pretence(NULL, 0, limit / 100.0);
        Stress stress;
        cr_assert(stress_run(&desc, &stress, NULL));
        int largest = sweep_largest(stress.sweeps.items)->size;
        int next = sweep_stopper(stress.sweeps.items)->size;
        cr_assert(largest <= limit && limit < next && next <= largest * 1.1);
        stress_free(&stress);
    }
}

Test(sweep, a_fault_that_no_size_escapes_fails_it) {
    StressDesc desc = pretence((int[]){HAS_NO_DRIVER, 100}, 2, 5);
    Stress stress;
    Error error;
    cr_assert_not(stress_run(&desc, &stress, &error));
    cr_assert_str_eq(error.message, "no driver");
    stress_free(&stress);
}

Test(sweep, each_strategy_finds_its_own_limit_and_the_first_fills_the_old_keys) {
    Case cases[] = {{.strategy.batch = BATCH_WALL},
                    {.strategy.batch = BATCH_INDIRECT},
                    {.strategy = {.merge = MERGE_FULL, .batch = BATCH_WALL}},
                    {.strategy.batch = BATCH_CHUNK}};
    StressDesc desc = pretence((int[]){40, 400, 4000}, 3, 5);
    desc.cases = &(CaseList){cases, COUNT_OF(cases), COUNT_OF(cases)};
    Stress stress;
    expect_outcomes(&desc, "oss", &stress);
    FILE *file = fopen("report", "we");
    cr_assert(stress_write_json(&stress, file));
    fclose(file);
    json_t *report = json_load_file("report", 0, NULL);
    int largest, first, last;
    const char *refused, *meaningless;
    cr_assert_eq(json_unpack(report, "{si s[{si} {ss} {ss} {si}!]}", "largest_size", &largest,
                             "strategies", "largest_size", &first, "reason", &refused, "reason",
                             &meaningless, "largest_size", &last),
                 0);
    cr_assert(largest == 40 && first == 40 && last == 400);
    cr_assert(strstr(refused, "no driver") && strstr(meaningless, "--merge"));
    json_decref(report);
    stress_free(&stress);
}
