// The sweep's own logic, with a stand-in for the benchmark that each child runs.
#include "base/scratch.h"
#include "bench/invented.h"
#include "bench/report/sweep.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANGS = 11, CRASHES, IS_REFUSED, HAS_NO_DRIVER };

// A frame takes a millisecond for each 100 cells.
static bool pretend(void *context, int size, Results *results, bool *hopeless, Error *error) {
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
    if (size == HAS_NO_DRIVER) {
        *hopeless = true;
        return fail(error, STATUS_FAILED, "no driver");
    }
    *results = invent_results(5);
    invent_case(results, MERGE_FULL, BATCH_BUILDING, size / 100.0, 0);
    return results_summarise(results, error);
}

static StressDesc pretence(const int *sizes, int count, double budget_ms) {
    static const char *const ARGUMENTS[] = {"stress", NULL};
    return (StressDesc){sizes,
                        count,
                        budget_ms,
                        .timeout_seconds = 600,
                        .city = city_options_default(),
                        .settings = draw_settings_default(),
                        .provenance.arguments = ARGUMENTS,
                        .measure = pretend};
}

// `statuses` has the first letter of each row's.
static void expect_outcomes(const StressDesc *desc, const char *statuses, Sweep *sweep) {
    Error error;
    cr_assert(stress_sweep(desc, sweep, &error), "%s", error.message);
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
    Sweep sweep;
    expect_outcomes(&desc, "fmsoo", &sweep);
    FILE *file = fopen("reports", "we");
    cr_assert(sweep_write_text(&sweep, file) && sweep_write_csv(&sweep, file) &&
              sweep_write_html(&sweep, file));
    fclose(file);
    const char *text = read_file("reports").text;
    cr_assert(strstr(text, "\nThe largest size within 5 ms is 400, with 60 buildings."));
    cr_assert(strstr(text, "\nSize 900, the next (slow): the median frame takes 9.0 ms"));
    cr_assert(strstr(text, "\n13,memory,out of memory,,"));
    cr_assert(strstr(text, "<title>size 400: 4.00 ms</title>"));
    array_free(&sweep.rows);
}

Test(sweep, stops_a_child_that_hangs_or_outgrows_the_budget) {
    StressDesc desc = pretence((int[]){HANGS}, 1, 5);
    Sweep hung, outgrown;
    desc.timeout_seconds = 0.05;
    expect_outcomes(&desc, "t", &hung);
    desc.timeout_seconds = 600;
    desc.settings.max_memory = 1;
    expect_outcomes(&desc, "m", &outgrown);
    cr_assert_null(sweep_largest(&hung));
    array_free(&hung.rows);
    array_free(&outgrown.rows);
}

Test(sweep, the_search_closes_in_on_the_limit_from_either_side) {
    for (int limit = 40; limit <= 4000; limit *= 100) {
        StressDesc desc = pretence(NULL, 0, limit / 100.0);
        Sweep sweep;
        cr_assert(stress_sweep(&desc, &sweep, NULL));
        int largest = sweep_largest(&sweep)->size;
        int next = sweep_stopper(&sweep)->size;
        cr_assert(largest <= limit && limit < next && next <= largest * 1.1);
        array_free(&sweep.rows);
    }
}

Test(sweep, a_fault_that_no_size_escapes_fails_it) {
    StressDesc desc = pretence((int[]){HAS_NO_DRIVER, 100}, 2, 5);
    Sweep sweep;
    Error error;
    cr_assert_not(stress_sweep(&desc, &sweep, &error));
    cr_assert_str_eq(error.message, "no driver");
}
