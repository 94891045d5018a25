#include "bench/score.h"

#include "base/scratch.h"
#include "bench/compare.h"
#include "bench/heats.h"
#include "bench/invented.h"
#include "bench/lineup.h"
#include "bench/report/reports.h"

#include <criterion/criterion.h>
#include <string.h>

static Results results;

// A quarter of an invented frame is building.
static double ms_by_part(const Case *subject) {
    static const double MS[PART_COUNT] = {1000, 100, 40};
    return MS[subject->trial->part] * ((subject->trial - SUITES[SUITE_SCORE].trials) % 2 ? 2 : 0.5);
}

static void set_up(void) {
    scratch_enter();
    results = invent_results(5);
    invent_suite(&results, SUITE_SCORE, ms_by_part, 0);
    invent_conclusion(&results);
}

static void tear_down(void) {
    forget_results(&results);
    scratch_leave();
}

TestSuite(score, .init = set_up, .fini = tear_down);

static const char *card(void) {
    save_report(bench_write_text, &results, "card");
    return read_file("card").text;
}

#define SCORES "Drawing: 100\nDraw calls: 1,000\nRegenerating: 10,000\nScore: 1,000\n"

Test(score, is_the_geometric_mean_of_its_parts_in_a_few_lines) {
    cr_assert_str_eq(card(), "citymark " CITYMARK_VERSION ", score workload 1\nDevice: a device\n"
                             "Driver: OpenGL 4.5\nProcessor: a processor, 2 threads\n"
                             "Rounds: 6, steady within 0%\n" SCORES);
}

Test(score, one_bad_round_does_not_move_it) {
    results.cases.items[0].samples.items[0].values[MEASURE_FRAME] *= 100;
    cr_assert(strstr(card(), SCORES));
    cr_assert_gt(score_of(&results).margin, 0.05);
}

Test(score, a_run_that_is_not_whole_has_none) {
    results.interrupted = true;
    cr_assert(strstr(card(), "No score: the run was interrupted"));
    results.interrupted = false;
    fail_memory(&results.cases.items[3].refusal);
    cr_assert(strstr(card(), "No score: out of memory"));
}

Test(score, rounds_go_on_for_a_minute) {
    results.workload.seconds = SUITES[SUITE_SCORE].seconds;
    cr_assert(heat_has_round(&results, (Heat){0}, 100, 59e3) &&
              !heat_has_round(&results, (Heat){0}, 100, 61e3));
    cr_assert(heat_has_round(&results, (Heat){0}, 1, 200e3));
}

Test(score, versions_do_not_compare) {
    save_report(bench_write_json, &results, "old");
    json_t *report = json_load_file("old", 0, NULL);
    FILE *table = fopen("table", "we");
    Error error;
    cr_assert(compare_reports(&(CompareDesc){"old", "old", .limit = 0}, table, &error));
    json_object_set_new(json_object_get(report, "score"), "version", json_integer(2));
    json_dump_file(report, "new", 0);
    cr_assert_not(compare_reports(&(CompareDesc){"old", "new", .limit = 0}, table, &error));
    cr_assert(error.status == STATUS_BAD_INPUT && strstr(error.message, "different versions"));
    Lineup lineup;
    cr_assert_not(lineup_load(&lineup, (const char *[]){"old", "old", "new"}, 3, NULL));
    lineup_free(&lineup);
    fclose(table);
    cr_assert(strstr(read_file("table").text, "Score: 1,000, then 1,000."));
    json_decref(report);
}

Test(score, the_work_is_that_of_its_version) {
    const SuiteDesc *suite = &SUITES[SUITE_SCORE];
    FILE *file = fopen("work", "we");
    fprintf(file, "%d: %dx%d, %d frames\n", suite->version, suite->width, suite->height,
            suite->frames);
    for (const Trial *trial = suite->trials; trial < suite->trials + suite->trial_count; trial++) {
        fprintf(file, "%s: %s %d %s %s%s, %s\n", SCORE_PARTS[trial->part].key,
                LAYOUT_NAMES[trial->layout], trial->size, MOTION_NAMES[trial->camera],
                QUALITY_NAMES[trial->quality], trial->regenerated ? " anew" : "",
                strategy_label(&trial->strategy).text);
    }
    fclose(file);
    cr_assert_str_eq(read_file("work").text,
                     "1: 1920x1080, 2 frames\n"
                     "drawing: grid 300 overview low, runs chunk shell frustum\n"
                     "drawing: metro 200 aerial high, full chunk shell frustum\n"
                     "draw_calls: grid 150 overview low, runs segment shell frustum state=uniform\n"
                     "draw_calls: grid 100 overview low, runs segment shell frustum state=program\n"
                     "regenerating: grid 500 overview low anew, full building shell frustum\n"
                     "regenerating: metro 400 overview low anew, full building shell frustum\n");
}
