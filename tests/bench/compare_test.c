#include "bench/compare.h"

#include "base/scratch.h"
#include "bench/invented.h"
#include "bench/report/reports.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(compare, .init = scratch_enter, .fini = scratch_leave);

typedef struct Invention {
    double ms, noise, floor_ms;
    Batch batch;
    uint64_t other_city, other_work;
    double layer_ms;             // 0 for the same as the floor
    const char *device, *driver; // NULL for the usual ones
} Invention;

static void invent_report(const char *path, Invention invention) {
    Results results = invent_results(invention.floor_ms);
    for (size_t i = 0; invention.layer_ms > 0 && i < results.rounds.count; i++) {
        results.fill_layer_ms = results.rounds.items[i].fill_layer_ms = invention.layer_ms;
    }
    results.census.digest += invention.other_city;
    results.provenance.workload += invention.other_work;
    System *system = &results.provenance.system;
    if (invention.device) {
        snprintf(system->gl_renderer, sizeof system->gl_renderer, "%s", invention.device);
    }
    if (invention.driver) {
        snprintf(system->gl_version, sizeof system->gl_version, "%s", invention.driver);
    }
    invent_case(&results, MERGE_RUNS, invention.batch, invention.ms, invention.noise);
    invent_conclusion(&results);
    save_report(bench_write_json, &results, path);
    forget_results(&results);
}

static Error compare_files(bool absolute) {
    Error error = {0};
    FILE *table = fopen("table", "we");
    bool passed = compare_reports(&(CompareDesc){"old", "new", 0.1, absolute}, table, &error);
    fclose(table);
    cr_assert_eq(passed, error.status == STATUS_OK);
    return error;
}

static Status compare_with_20_ms(Invention after, bool absolute) {
    invent_report("old", (Invention){20, after.noise, .floor_ms = 5});
    invent_report("new", after);
    return compare_files(absolute).status;
}

Test(compare, catches_30_percent_and_lets_noise_pass) {
    for (int trial = 0; trial < 20; trial++) {
        cr_assert_eq(compare_with_20_ms((Invention){20, 0.08, .floor_ms = 5}, false), STATUS_OK);
        cr_assert_eq(compare_with_20_ms((Invention){26, 0.08, .floor_ms = 5}, false),
                     STATUS_FAILED);
    }
    cr_assert(strstr(read_file("table").text, "REGRESSION"));
}

Test(compare, a_slow_down_must_be_both_significant_and_past_the_limit) {
    cr_assert_eq(compare_with_20_ms((Invention){21, 0.001, .floor_ms = 5}, false), STATUS_OK);
    cr_assert(strstr(read_file("table").text, "slower"));
    cr_assert_eq(compare_with_20_ms((Invention){14, 0.9, .floor_ms = 5}, false), STATUS_OK);
    cr_assert(strstr(read_file("table").text, "within noise"));
    cr_assert(strstr(read_file("table").text, "Noise could hide"));
    cr_assert_eq(compare_with_20_ms((Invention){10, 0.01, .floor_ms = 5}, false), STATUS_OK);
    cr_assert(strstr(read_file("table").text, "faster"));
}

Test(compare, a_slower_machine_is_no_regression_unless_absolute) {
    Invention drifted = {28, 0.01, .floor_ms = 7};
    cr_assert_eq(compare_with_20_ms(drifted, false), STATUS_OK);
    cr_assert_eq(compare_with_20_ms(drifted, true), STATUS_FAILED);
}

Test(compare, another_device_or_driver_is_held_to_milliseconds_and_that_comes_first) {
    const Invention others[] = {{100, 0.01, .floor_ms = 500, .device = "another"},
                                {100, 0.01, .floor_ms = 500, .driver = "4.6"}};
    const char *const openings[] = {"The devices differ, so changes are of milliseconds",
                                    "The drivers differ, so changes are of milliseconds"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cr_assert_eq(compare_with_20_ms(others[i], false), STATUS_FAILED);
        const char *table = read_file("table").text;
        cr_assert(strstr(table, openings[i]) == table && !strstr(table, "Fill"), "%s", table);
    }
}

// Takes the value.
static void edit_case(const char *path, const char *key, json_t *value) {
    json_t *report = json_load_file(path, 0, NULL);
    json_object_set_new(json_array_get(json_object_get(report, "cases"), 0), key, value);
    json_dump_file(report, path, 0);
    json_decref(report);
}

static Error compare_edited(const char *key, json_t *before, json_t *after) {
    invent_report("old", (Invention){20, .floor_ms = 5});
    invent_report("new", (Invention){20, .floor_ms = 5});
    edit_case("old", key, before);
    edit_case("new", key, after);
    return compare_files(false);
}

Test(compare, draws_triangles_and_bytes_fail_past_the_same_limit) {
    const char *const keys[] = {"draws", "triangles", "triangles_drawn", "gpu_bytes",
                                "bytes_uploaded"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        cr_assert_eq(compare_edited(keys[i], json_integer(1000), json_integer(1090)).status, 0);
        cr_assert_eq(compare_edited(keys[i], json_null(), json_integer(1000)).status, 0);
        cr_assert_eq(compare_edited(keys[i], json_integer(0), json_integer(9)).status, 1);
        cr_assert_eq(compare_edited(keys[i], json_integer(1000), json_integer(1110)).status, 1);
        const char *table = read_file("table").text;
        cr_assert(strstr(table, "REGRESSION") && strstr(table, "rose from 1,000 to 1,110"));
    }
}

Test(compare, a_wrong_or_newly_blank_picture_fails_and_a_mended_one_passes) {
    cr_assert_eq(compare_edited("picture_ok", json_true(), json_false()).status, 1);
    cr_assert_eq(compare_edited("picture_ok", json_false(), json_false()).status, 1);
    cr_assert_eq(compare_edited("picture_ok", json_false(), json_true()).status, 0);
    cr_assert_eq(compare_edited("pictures_blank", json_false(), json_true()).status, 1);
    cr_assert_eq(compare_edited("pictures_blank", json_true(), json_true()).status, 0);
    cr_assert_null(strstr(read_file("table").text, "Fill"));
}

Test(compare, goes_by_the_layer_where_the_floor_is_mostly_a_wait) {
    cr_assert_eq(compare_with_20_ms((Invention){20, 0.01, .floor_ms = 2, .layer_ms = 5}, false),
                 STATUS_OK);
    cr_assert_eq(compare_with_20_ms((Invention){20, 0.01, .floor_ms = 5, .layer_ms = 2}, false),
                 STATUS_FAILED);
}

Test(compare, refuses_other_cities_workloads_and_cases) {
    const Invention others[] = {
        {20, 0, 5, .other_city = 1}, {20, 0, 5, .other_work = 1}, {20, 0, 5, .batch = BATCH_CHUNK}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cr_assert_eq(compare_with_20_ms(others[i], false), STATUS_BAD_INPUT);
    }
}

static void write_plain_report(const char *path, const char *samples) {
    char text[512];
    snprintf(
        text, sizeof text,
        "\xEF\xBB\xBF{\"format\": 1, \"system\": {\"gl_renderer\": \"x\"}, \"workload\": \"a\",\r\n"
        "\"city\": {\"digest\": \"b\"}, \"fill_floor_ms\": 5, \"cases\": [{\"merge\": \"full\", "
        "\"batch\": \"chunk\", \"detail\": \"box\", \"cull\": \"none\", \"camera\": \"tour\", "
        "\"status\": \"ok\", \"ms\": {\"frame\": {\"samples\": [%s]}}}]}",
        samples);
    write_file(path, text);
}

Test(compare, needs_no_more_than_the_samples) {
    write_plain_report("old", "10, 10.1, 9.9");
    write_plain_report("new", "13, 13.1, 12.9");
    cr_assert_eq(compare_files(false).status, STATUS_FAILED);
}

Test(compare, a_slow_down_past_the_limit_that_could_be_noise_is_inconclusive) {
    write_plain_report("old", "10, 11, 9");
    const char *const doubtful[] = {"9, 26, 80", "26"};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        write_plain_report("new", doubtful[i]);
        cr_assert_eq(compare_files(false).status, 3);
        cr_assert(strstr(read_file("table").text, "inconclusive"));
    }
}

Test(compare, names_the_place_of_a_fault) {
    const char *const faults[] = {"", "1, -1", "1, \"2\"", "1, null"};
    write_plain_report("old", "10, 11");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_plain_report("new", faults[i]);
        Error error = compare_files(false);
        cr_assert_eq(error.status, STATUS_BAD_INPUT);
        cr_assert(strstr(error.message, "new: cases[0].ms.frame.samples"), "%s", error.message);
    }
}
