// `bench`, `compare` and `stress` as a user runs them.
#include "app/command_line.h"
#include "app/measuring.h"
#include "app/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

#define SMALL "--resolution", "160x90", "--quality", "low"
#define BRIEF_BENCH                                                                                \
    "bench", "--size", "40", SMALL, "--frames", "2", "--rounds", "2", "--warmup", "1"

static json_t *report;

static void leave(void) {
    json_decref(report);
    scratch_leave();
}

TestSuite(bench, .init = scratch_enter, .fini = leave);

static void parse(const char *text) {
    json_decref(report);
    report = json_loads(text, 0, NULL);
    cr_assert_not_null(report, "%s", text);
}

// Follows a path such as "cases.0.draws".
static json_t *at(json_t *json, const char *path) {
    for (char key[32]; sscanf(path, "%31[^.]", key) == 1; path += *path == '.') {
        json = json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                                   : json_object_get(json, key);
        cr_assert_not_null(json, "no %s", key);
        path += strlen(key);
    }
    return json;
}

static double number(const char *path) {
    cr_assert(json_is_number(at(report, path)), "%s", path);
    return json_number_value(at(report, path));
}

static const char *text(const char *path) {
    return json_string_value(at(report, path));
}

Test(bench, climbs_the_ladder_with_the_same_picture_and_writes_every_report) {
    Run run = expect_success(citymark(BRIEF_BENCH, "--json", "a.json", "--csv", "a.csv", "--html",
                                      "a.html", "--trace", "trace.json"));
    cr_assert(strstr(run.out, "Fill floor"));
    cr_assert_eq(count_files("."), 4);
    int coloured = 0;
    for (const char *page = read_file("a.html").text;
         (page = strstr(page, "a colour for each draw")); page++) {
        coloured++;
    }
    cr_assert_geq(coloured, 10, "all but perhaps `indirect`");
    parse(read_file("a.json").text);
    cr_assert_str_eq(text("cases.0.batch"), "segment");
    cr_assert_str_eq(text("cases.10.detail"), "auto");
    cr_assert_gt(number("cases.2.draws"), number("cases.3.draws"));
    cr_assert_gt(number("cases.3.draws"), number("cases.4.draws"));
    cr_assert_eq(number("cases.2.triangles"), number("cases.4.triangles"));
    cr_assert_gt(number("cases.4.triangles"), number("cases.5.triangles"));
    cr_assert_eq(number("cases.4.differing_pixels.same_merge"), 0);
    cr_assert(json_is_null(at(report, "cases.10.differing_pixels.other_merge")));
    cr_assert_eq(json_array_size(at(report, "cases.5.ms.submit.samples")), 4);
    expect_success(citymark("compare", "a.json", "a.json", "--fail-over", "0%"));
}

Test(bench, an_invalid_pair_is_refused_alone_and_skipped_in_lists) {
    expect_refusal(citymark(BRIEF_BENCH, "--merge", "full", "--batch", "wall"), 2, "--batch wall");
    expect_refusal(citymark(BRIEF_BENCH, "--merge", "full", "--batch", "wall,segment"), 2, "full");
    parse(expect_success(
              citymark(BRIEF_BENCH, "--merge", "full", "--batch", "wall,chunk", "--json", "-"))
              .out);
    cr_assert_str_eq(text("cases.0.status"), "skipped");
    cr_assert_eq(number("cases.1.speedup.ratio"), 1);
    parse(expect_success(citymark(BRIEF_BENCH, "--batch", "chunk,wall", "--json", "-")).out);
    cr_assert_str_eq(text("cases.0.merge"), "runs");
}

Test(bench, every_case_pays_for_the_same_regeneration) {
    parse(expect_success(citymark(BRIEF_BENCH, "--detail", "shell", "--merge", "runs,full",
                                  "--regen", "frame", "--json", "-"))
              .out);
    cr_assert_gt(number("cases.0.lots_built"), 0);
    cr_assert_gt(number("cases.0.meshes_built"), 0);
    cr_assert_eq(number("cases.0.means.lots_built"), number("cases.1.means.lots_built"));
    cr_assert_eq(number("cases.0.means.meshes_built"), number("cases.1.means.meshes_built"));
}

Test(bench, without_regeneration_no_case_undoes_anothers_work) {
    parse(expect_success(citymark(BRIEF_BENCH, "--detail", "shell", "--merge", "runs,full",
                                  "--cull", "none", "--json", "-"))
              .out);
    cr_assert_eq(number("cases.0.means.lots_built") + number("cases.1.means.lots_built"), 0);
}

Test(bench, compare_refuses_another_seed_or_resolution) {
    expect_success(citymark(BRIEF_BENCH, "--detail", "box", "--json", "a"));
    expect_success(citymark(BRIEF_BENCH, "--detail", "box", "--json", "b", "--seed", "2"));
    expect_success(
        citymark(BRIEF_BENCH, "--detail", "box", "--json", "c", "--resolution", "90x160"));
    expect_refusal(citymark("compare", "a", "b"), 2, "different cities");
    expect_refusal(citymark("compare", "a", "c"), 2, "different work");
    expect_success(
        citymark(BRIEF_BENCH, "--detail", "box", "--json", "d", "--time", "15:30-23:00"));
    expect_refusal(citymark("compare", "a", "d"), 2, "different work");
    expect_success(citymark(BRIEF_BENCH, "--detail", "box", "--json", "e", "--date", "2024-03-21"));
    expect_refusal(citymark("compare", "a", "e"), 2, "different work");
    expect_refusal(citymark("compare", "a", "missing"), 2, "missing");
}

Test(bench, a_report_of_version_1_still_compares) {
    const char *old = SOURCE_FOLDER "/tests/bench/fixtures/report1.json";
    expect_success(citymark(BRIEF_BENCH, "--detail", "shell", "--batch", "wall,building", "--state",
                            "shared", "--upload", "persistent", "--scale", "1", "--json", "new"));
    Run run = expect_success(citymark("compare", old, "new", "--fail-over", "10000"));
    cr_assert(strstr(run.out, "Fill floor: ") && !strstr(run.out, "only in"), "%s", run.out);
    expect_success(citymark(BRIEF_BENCH, "--detail", "shell", "--batch", "wall", "--scale", "0.5",
                            "--json", "new"));
    expect_refusal(citymark("compare", old, "new"), 2, "different work");
    parse(read_file("new").text);
    cr_assert_eq(number("scale"), 0.5);
}

Test(bench, says_when_automatic_detail_leaves_nothing_to_compare) {
#define BATCHES BRIEF_BENCH, "--camera", "overview", "--batch", "segment,building,instanced"
    cr_assert(strstr(expect_success(citymark(BATCHES)).out, "add --detail shell"));
    cr_assert_null(strstr(expect_success(citymark(BATCHES, "--detail", "shell")).out, "barely"));
}

Test(bench, counts_the_meshes_bytes_apart_from_what_is_assumed_for_each_buffer) {
    parse(expect_success(citymark(BRIEF_BENCH, "--detail", "shell", "--batch", "segment,building",
                                  "--json", "-"))
              .out);
    cr_assert_eq(number("cases.0.gpu_bytes_counted") + number("cases.0.gpu_bytes_estimated"),
                 number("cases.0.gpu_bytes"));
    cr_assert_gt(number("cases.0.gpu_bytes_estimated"), number("cases.0.gpu_bytes_counted"));
    cr_assert_lt(number("cases.1.gpu_bytes_estimated"), number("cases.1.gpu_bytes_counted"));
}

Test(bench, every_state_order_upload_and_chunk_gives_the_same_picture) {
    parse(expect_success(citymark(BRIEF_BENCH, "--suite", "all", "--json", "-")).out);
    cr_assert(json_is_true(at(report, "forward")));
    cr_assert(json_is_number(at(report, "costs.gb_per_s_orphan")));
    size_t index;
    json_t *each;
    double most_binds = 0;
    json_array_foreach(at(report, "cases"), index, each) {
        cr_assert(json_is_true(at(each, "picture_ok")), "case %zu", index + 1);
        bool uploads = strcmp(json_string_value(at(each, "suite")), "upload") == 0;
        cr_assert_eq(json_integer_value(at(each, "meshes_built")) > 1, uploads);
        most_binds = fmax(most_binds, json_number_value(at(each, "texture_binds")));
    }
    cr_assert_gt(most_binds, 100);
}

Test(bench, scale_draws_the_same_houses_in_every_mode_still_and_regenerated) {
    Run run = expect_success(citymark("bench", "--suite", "scale", "--size", "90", SMALL,
                                      "--rounds", "1", "--json", "a.json", "--html", "a.html"));
    cr_assert_eq(strncmp(run.out, "For a still scene, use ", 23), 0, "%s", run.out);
    parse(read_file("a.json").text);
    cr_assert_eq(json_array_size(at(report, "verdict")), 4);
    cr_assert_eq(number("advice.regenerated.0.from"), 100);
    cr_assert_eq(json_array_size(at(report, "cases")), 4 * 8);
    size_t index;
    json_t *each;
    json_array_foreach(at(report, "cases"), index, each) {
        cr_assert(json_is_true(at(each, "picture_ok")), "case %zu", index + 1);
        cr_assert_float_eq(json_number_value(at(each, "buildings_drawn")) /
                               json_number_value(at(each, "objects")),
                           1, 0.15);
        cr_assert_eq(json_integer_value(at(each, "lots_built")) > 0,
                     json_is_true(at(each, "regenerated")));
    }
    run = expect_success(citymark("compare", "a.json", "a.json"));
    cr_assert(strstr(run.out, "runs pooled shell frustum, 300 regenerated"));
}

Test(bench, suites_with_their_own_cities_refuse_what_would_change_their_work) {
    expect_refusal(citymark("bench", "--suite", "score", "--quality", "low"), 2, "--quality");
    expect_refusal(citymark("bench", "--suite", "score", "--rounds", "1"), 2, "--rounds");
    expect_refusal(citymark("bench", "--suite", "scale", "--floors", "9"), 2, "--floors");
    expect_refusal(citymark("bench", "--suite", "scale", "--camera", "street"), 2, "--camera");
    expect_refusal(citymark("bench", "--suite", "scale", "--size", "9"), 2, "size 50");
    write_file("town.json", "{}");
    expect_refusal(citymark("bench", "town.json", "--suite", "scale"), 2, "town.json");
}

Test(bench, a_case_over_the_memory_budget_is_skipped_and_alone_it_fails) {
#define LARGE                                                                                      \
    "bench", "--size", "800", SMALL, "--frames", "1", "--rounds", "1", "--cull", "none",           \
        "--max-memory", "200M"
    parse(expect_success(citymark(LARGE, "--detail", "full,box", "--json", "-")).out);
    cr_assert_str_eq(text("cases.0.status"), "skipped");
    cr_assert_str_eq(text("cases.1.status"), "ok");
    expect_refusal(citymark(LARGE, "--detail", "full", "--json", "a.json"), 1, "--max-memory");
    cr_assert_eq(count_files("."), 0);
}

Test(bench, the_recorded_command_loses_folders_and_nothing_else) {
    static const char *const WORDS[][2] = {
        {"bench", "bench"},
        {"--help", "--help"}, // so that no file is read
        {"/home/me/town.osm", "town.osm"},
        {"--elevation", "--elevation"},
        {"/home/me/heights/", "heights"},
        {"--elevation=../me/north.tif", "--elevation=north.tif"},
        {"--path=/home/me/flight.json", "--path=flight.json"},
        {"--height-key=height/m", "--height-key=height/m"},
    };
    const char *argv[COUNT_OF(WORDS) + 2] = {"citymark"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        argv[i + 1] = WORDS[i][0];
    }
    Arguments arguments;
    RecordedCommand command;
    cr_assert(arguments_parse(&arguments, COUNT_OF(WORDS) + 1, argv, &(Error){0}));
    cr_assert(command_record(&command, &arguments, NULL));
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        cr_expect_str_eq(command.words[i], WORDS[i][1]);
    }
    command_forget(&command);
    arguments_free(&arguments);
}

Test(bench, bad_report_paths_are_refused_before_the_run) {
    expect_refusal(citymark("bench", "--html", "nowhere/a.html", "--json", "a"), 1,
                   "nowhere/a.html");
    expect_refusal(citymark("bench", "--csv", "-", "--json", "-"), 2, "two results");
    cr_assert_eq(count_files("."), 0);
}

Test(bench, runs_in_a_window) {
    Launch launch = {.argv = ARGV("xvfb-run", "-a", CITYMARK, BRIEF_BENCH, "--batch", "wall,chunk",
                                  "--detail", "shell", "--window", "--json", "a.json")};
    launch.environment = ARGV("LSAN_OPTIONS=detect_leaks=0"); // Mesa's GLX leaks as it unloads
    expect_success(program_run(&launch));
    parse(read_file("a.json").text);
    cr_assert_eq(number("cases.1.differing_pixels.same_merge"), 0);
    cr_assert_gt(number("cases.0.draws"), number("cases.1.draws"));
}

Test(bench, skips_indirect_drawing_on_gl_3_3) {
    Launch launch = {ARGV(CITYMARK, BRIEF_BENCH, "--batch", "indirect,instanced", "--json", "-"),
                     .environment =
                         ARGV("MESA_GL_VERSION_OVERRIDE=3.3", "LIBGL_ALWAYS_SOFTWARE=1")};
    parse(expect_success(program_run(&launch)).out);
    if (strncmp(text("system.gl_version"), "3.3", 3) != 0) {
        cr_skip_test("only Mesa can be told to be older");
    }
    cr_assert(strstr(text("cases.0.reason"), "4.3"));
    cr_assert_str_eq(text("cases.1.status"), "ok");
}

Test(bench, stress_reports_each_size) {
    parse(expect_success(citymark("stress", "--sizes", "30,60", SMALL, "--frames", "2",
                                  "--budget-ms", "1000000", "--timeout", "1000", "--json", "-"))
              .out);
    cr_assert_eq(number("largest_size"), 60);
    cr_assert_gt(number("rows.1.buildings"), number("rows.0.buildings"));
    cr_assert_gt(number("rows.1.ms.frame.median"), 0);
    cr_assert_gt(number("rows.1.peak_rss_mb"), 0);
    cr_assert_gt(number("rows.1.regenerated_ms"), 0);
    cr_assert_eq(number("limits.regenerated.safe_size"), 60);
    cr_assert_str_neq(text("system.gl_renderer"), "unknown");
}

Test(bench, stress_takes_lists_of_strategies_but_one_camera) {
    parse(expect_success(citymark("stress", "--sizes", "30", SMALL, "--frames", "1", "--detail",
                                  "shell", "--batch", "wall,building", "--timeout", "1000",
                                  "--json", "-"))
              .out);
    cr_assert_str_eq(text("strategies.1.batch"), "building");
    cr_assert_eq(number("rows.0.draws"), number("strategies.0.rows.0.draws"));
    cr_assert_gt(number("rows.0.draws"), number("strategies.1.rows.0.draws"));
    expect_refusal(citymark("stress", "--camera", "street,tour"), 2, "--camera");
}
