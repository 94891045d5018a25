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

// With automatic detail: a hill at size 15,000, whose top passes 7 ms.
static double hill_ms(int size) {
    return 1 + 6.2 / (1 + pow(log(size / 15000.0) / 0.5, 2));
}

// Otherwise a frame takes a millisecond for each 100 cells, or ten with a draw for each wall.
// Regenerating takes four times as long, and a first frame a millisecond for each cell.
static bool pretend(void *context, const StressJob *job, Results *results, bool *hopeless,
                    Error *error) {
    const Case *subject = &job->subject;
    int size = job->size;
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
    double ms = subject->strategy.detail == DETAIL_AUTO
                    ? hill_ms(size)
                    : size / (subject->strategy.batch == BATCH_WALL ? 10.0 : 100.0);
    CaseResult *result =
        invent_case(results, MERGE_FULL, BATCH_BUILDING, job->regenerated ? 4 * ms : ms, 0);
    result->first_frame_ms = size;
    result->blank = context != NULL;
    return results_summarise(results, error);
}

static StressDesc pretence(const int *sizes, int count, double budget_ms) {
    static const char *const ARGUMENTS[] = {"stress", NULL};
    static Case only = {.strategy.batch = BATCH_BUILDING};
    static const CaseList CASES = {&only, 1, 1};
    static const CityFile NO_FILE;
    return (StressDesc){sizes,
                        count,
                        budget_ms,
                        .first_frame_budget_ms = 1000,
                        .timeout_seconds = 600,
                        .cases = &CASES,
                        .file = &NO_FILE,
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
    cr_assert_null(sweep_limit(hung.sweeps.items, FRAME_WARM).largest);
    stress_free(&hung);
    stress_free(&outgrown);
}

Test(sweep, the_search_closes_in_on_the_limit_from_either_side) {
    for (int limit = 40; limit <= 4000; limit *= 100) {
        StressDesc desc = pretence(NULL, 0, limit / 100.0);
        Stress stress;
        cr_assert(stress_run(&desc, &stress, NULL));
        int largest = sweep_limit(stress.sweeps.items, FRAME_WARM).largest->size;
        int next = sweep_limit(stress.sweeps.items, FRAME_WARM).next->size;
        cr_assert(largest <= limit && limit < next && next <= largest * 1.1);
        stress_free(&stress);
    }
}

static const char *text_and_page(const Stress *stress) {
    FILE *file = fopen("reports", "we");
    cr_assert(stress_write_text(stress, file) && stress_write_html(stress, file));
    fclose(file);
    return read_file("reports").text;
}

Test(sweep, the_first_frame_and_regenerating_have_limits_of_their_own) {
    StressDesc desc = pretence(NULL, 0, 20);
    Stress stress;
    cr_assert(stress_run(&desc, &stress, NULL));
    const int limits[FRAME_KINDS] = {2000, 1000, 500};
    for (FrameKind kind = 0; kind < FRAME_KINDS; kind++) {
        SizeLimit limit = sweep_limit(stress.sweeps.items, kind);
        cr_assert(limit.safe->size <= limits[kind] && limits[kind] < limit.first_over->size &&
                  limit.first_over->size <= limit.safe->size * 1.5);
    }
    const char *text = text_and_page(&stress);
    cr_assert(strstr(text, "The first frame is within 1000 ms up to size 900. A frame that "
                           "regenerates the city is within 20 ms up to size "),
              "%s", text);
    cr_assert(!strstr(text, "levels off") && !strstr(text, "blank") && strstr(text, "× fill"));
    stress_free(&stress);
}

Test(sweep, finds_the_costliest_size_and_the_limit_below_it_where_larger_maps_are_faster) {
    Case automatic = {.strategy = {.batch = BATCH_BUILDING, .detail = DETAIL_AUTO}};
    StressDesc desc = pretence(NULL, 0, 6);
    desc.cases = &(CaseList){&automatic, 1, 1};
    Stress stress;
    cr_assert(stress_run(&desc, &stress, NULL));
    const Sweep *sweep = stress.sweeps.items;
    SizeLimit limit = sweep_limit(sweep, FRAME_WARM);
    cr_assert_eq(limit.largest->size, MAX_CITY_CELLS, "as are all of the scan's own sizes");
    cr_assert(limit.safe->size > 10500 && limit.first_over->size < 13000);
    cr_assert_float_eq(sweep_peak(sweep, MEASURE_FRAME)->size, 15000, 2500);
    const char *text = text_and_page(&stress);
    cr_assert(strstr(text, "But some smaller sizes are not within it: only up to 1") &&
                  strstr(text, "The costliest size is 1") &&
                  strstr(text, "The cost levels off from"),
              "%.1000s", text);
    stress_free(&stress);
}

Test(sweep, blank_pictures_get_a_warning_and_no_fill_times) {
    StressDesc desc = pretence((int[]){100, 200}, 2, 5);
    desc.context = &desc;
    Stress stress;
    expect_outcomes(&desc, "oo", &stress);
    const char *text = text_and_page(&stress);
    cr_assert(strstr(text, "The pictures were blank in 2 runs") == text);
    cr_assert(!strstr(text, "x fill") && !strstr(text, "× fill") && !strstr(text, "pixel"));
    stress_free(&stress);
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
