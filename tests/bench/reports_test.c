#include "bench/report/reports.h"

#include "base/scratch.h"
#include "bench/invented.h"
#include "bench/pictures.h"

#include <criterion/criterion.h>
#include <string.h>

static Results results;

static void set_up(void) {
    static const char *const ARGUMENTS[] = {"bench", "<b>it's \"100%s\", Ж.json", "\xFF", NULL};
    scratch_enter();
    results = invent_results(5);
    results.provenance.arguments = ARGUMENTS;
    results.workload.regen.kind = REGEN_FRAME;
    strcpy(results.provenance.system.cpu, "=1+1");
    invent_case(&results, MERGE_RUNS, BATCH_SEGMENT, 40000, 0.02);
    invent_case(&results, MERGE_RUNS, BATCH_WALL, 40000, 0.02);
    invent_case(&results, MERGE_FULL, BATCH_INSTANCED, 20, 0.02);
    error_set(&invent_case(&results, MERGE_FULL, BATCH_INDIRECT, 1, 0)->refusal, STATUS_FAILED,
              "needs <GL 4.3>, at least");
    invent_conclusion(&results);
}

static void tear_down(void) {
    forget_results(&results);
    scratch_leave();
}

TestSuite(reports, .init = set_up, .fini = tear_down);

static const char *text_of(bool (*write)(const Results *, FILE *)) {
    save_report(write, &results, "report");
    return read_file("report").text;
}

Test(reports, the_table_fits_100_columns_and_tells_gains_from_noise) {
    const char *text = text_of(bench_write_text);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        cr_assert_leq(strcspn(line, "\n"), 100, "%s", line);
    }
    const char *noise = strstr(text, "within noise");
    cr_assert(strstr(text, "\n2 runs") < noise && noise < strstr(text, "\n3 full"), "%s", text);
    cr_assert_null(strstr(noise + 1, "within noise"));
    cr_assert(strstr(text, "1,234,567 123,456,789"));
    cr_assert(strstr(text, "#4 full indirect shell occlusion, overview: needs <GL 4.3>"));
}

Test(reports, each_opens_with_the_fastest_case_the_limit_and_the_steps) {
    static const char FASTEST[] =
        "The cases, camera overview: the fastest is #3 (the fewest triangles";
    cr_assert_eq(strncmp(text_of(bench_write_text), FASTEST, strlen(FASTEST)), 0);
    const char *page = text_of(bench_write_html);
    cr_assert(strstr(page, FASTEST) && strstr(page, FASTEST) < strstr(page, "<table"));
    const char *json = text_of(bench_write_json);
    cr_assert(strstr(json, "#3 is limited by the processor, with 50% of the frame in the submit"));
    cr_assert(strstr(json, "#2 (a draw for each wall of a storey): no clear change from #1 ("));
    cr_assert(strstr(json, " times as fast as #2 ("));

    invent_measure(&results.cases.items[2], STAGE_SUBMIT, 1);
    invent_conclusion(&results);
    cr_assert(strstr(text_of(bench_write_json), "#3 is limited by the device"));
    results.software = false; // and by its own timer it is idle
    invent_measure(&results.cases.items[2], MEASURE_GPU, 1);
    invent_conclusion(&results);
    cr_assert(strstr(text_of(bench_write_json), "#3 is limited by the processor"));
}

Test(reports, a_short_verdict_and_a_chart_open_the_page_however_many_the_groups) {
    for (int i = 0; i < 12; i++) {
        Case *subject = &invent_case(&results, MERGE_RUNS, (Batch)(i % 2), 9 + i, 0.02)->subject;
        subject->suite = (Suite)(i / 2 % 3);
        subject->camera = (MotionKind)(i / 6);
    }
    invent_conclusion(&results);
    const char *page = strstr(text_of(bench_write_html), "<main>");
    const char *chart = strstr(page, "<svg");
    cr_assert_lt(chart - page, 1000, "%.2000s", page);
    cr_assert(strstr(page, "<li>") > chart && strstr(page, "citymark bench ") > chart);
    json_t *report = json_loads(text_of(bench_write_json), 0, NULL);
    cr_assert_eq(json_array_size(json_object_get(report, "verdict")), 5);
    cr_assert_gt(json_array_size(json_object_get(report, "summary")), 20);
    json_decref(report);
}

Test(reports, blank_pictures_do_not_pass_and_do_not_fail) {
    cr_assert_null(strstr(text_of(bench_write_text), "blank"));
    for (size_t i = 0; i < results.cases.count; i++) {
        memset(results.cases.items[i].pictures, 0, CHECK_POSES * picture_bytes(&results));
    }
    invent_conclusion(&results);
    cr_assert(strstr(text_of(bench_write_text), "The pictures were blank in 3 cases"));
    cr_assert(strstr(text_of(bench_write_html), "The pictures were blank"));
    cr_assert_null(strstr(text_of(bench_write_json), "\"picture_ok\": true"));
    cr_assert(pictures_verdict(&results, ".", NULL));

    invent_measure(&results.cases.items[2], STAGE_SUBMIT, 1);
    invent_conclusion(&results);
    const char *const reports[] = {text_of(bench_write_text),
                                   strstr(text_of(bench_write_html), "<main>")};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        cr_assert(!strstr(reports[i], "pixel") && !strcasestr(reports[i], "fill") &&
                      !strstr(reports[i], "limited by the device"),
                  "%s", reports[i]);
    }
}

Test(reports, what_is_read_back_from_a_device_that_draws_nothing_counts_as_blank) {
    for (size_t i = 0; i < results.cases.count; i++) {
        invent_measure(&results.cases.items[i], MEASURE_TRIANGLES_DRAWN, NAN);
        results.cases.items[i].pictures[i] = 255;
    }
    invent_conclusion(&results);
    cr_assert(results.blank && pictures_verdict(&results, ".", NULL));
}

Test(reports, new_csv_columns_follow_those_of_version_1) {
    const char *old = read_file(SOURCE_FOLDER "/tests/bench/fixtures/report1-columns.csv").text;
    const char *text = text_of(bench_write_csv);
    cr_assert_eq(strncmp(text, old, strlen(old) - 1), 0, "%s", text);
    cr_assert(strstr(text, ",command,state,sort,upload,chunk,uniform_updates,texture_binds,"));
}

Test(reports, json_has_the_figures_and_nulls_what_was_not_measured) {
    json_t *report = json_loads(text_of(bench_write_json), 0, NULL);
    const char *word, *invalid, *digest, *reason;
    json_t *ignored, *samples;
    double median, mesh, ratio, low, high;
    cr_assert_eq(json_unpack(report, "{s[oos s] s{ss}}", "command", &ignored, &ignored, &word,
                             &invalid, "city", "digest", &digest),
                 0);
    cr_assert_str_eq(word, results.provenance.arguments[1]);
    cr_assert_str_eq(invalid, "?");
    cr_assert_str_eq(digest, "0000000000000def");

    json_t *cases = json_object_get(report, "cases");
    cr_assert_eq(json_unpack(json_array_get(cases, 2), "{s{s{sF so} s{sF} sn} s{sF sF sF}}", "ms",
                             "frame", "median", &median, "samples", &samples, "mesh", "median",
                             &mesh, "gpu", "speedup", "ratio", &ratio, "low", &low, "high", &high),
                 0);
    cr_assert_float_eq(median, 20, 0.4);
    cr_assert_float_eq(mesh, median / 4, 1e-4);
    cr_assert_eq(json_array_size(samples), INVENTED_FRAMES * INVENTED_ROUNDS);
    cr_assert(1900 < low && low < ratio && ratio < high && high < 2100);
    cr_assert_eq(json_unpack(json_array_get(cases, 3), "{ss}", "reason", &reason), 0);
    cr_assert_str_eq(reason, "needs <GL 4.3>, at least");
    json_decref(report);
}

Test(reports, csv_rows_are_equally_wide_and_text_stays_text) {
    const char *text = text_of(bench_write_csv);
    int commas[8] = {0};
    int rows = 0;
    bool quoted = false;
    for (const char *c = text; *c; c++) {
        quoted ^= *c == '"';
        commas[rows] += *c == ',' && !quoted;
        rows += *c == '\n';
    }
    cr_assert_eq(rows, 5);
    for (int row = 1; row < rows; row++) {
        cr_assert_eq(commas[row], commas[0]);
    }
    cr_assert(strstr(text, ",\"'=1+1\","));
    cr_assert(strstr(text, "'<b>it'\\''s \"\"100%s\"\", Ж.json'"));
}

Test(reports, the_page_stands_alone_and_text_stays_text) {
    const char *text = text_of(bench_write_html);
    cr_assert(strstr(text, "&#60;b&#62;it") && strstr(text, "&#60;GL 4.3&#62;"));
    cr_assert(strstr(text, "src='data:image/jpeg;base64,/9j/"));
    cr_assert(strstr(text, "× fill") && strstr(text, "<code>--batch wall</code>: a draw for each"));
    cr_assert(strstr(text, "does not cover --batch multidraw, instanced and indirect"));
    cr_assert(strstr(text, "Stage breakdown") && strstr(text, "Distribution"));
    cr_assert(!strstr(text, "<b>") && !strstr(text, "<script") && !strstr(text, "href"));
    cr_assert(!strstr(text, "=nan") && !strstr(text, "=-nan") && !strstr(text, "=inf"));
}

Test(reports, every_report_owns_up_to_a_failed_picture_check) {
    cr_assert_null(strstr(text_of(bench_write_html), "failed the picture check"));
    results.cases.items[1].pictures[0] = 255;
    invent_conclusion(&results);
    cr_assert(strstr(text_of(bench_write_text), "FAILED"));
    cr_assert(strstr(text_of(bench_write_json), "\"picture_ok\": false"));
    const char *page = text_of(bench_write_html);
    cr_assert(strstr(page, "Case 2 failed the picture check"));
    cr_assert(strstr(page, "the 1 pixels where #2 differs from #1"));
}

Test(reports, trace_slices_fill_their_frames_exactly) {
    json_t *trace = json_loads(text_of(bench_write_trace), 0, NULL);
    json_t *events = json_object_get(trace, "traceEvents");
    json_int_t next = 0, frame_end = 0;
    int frames = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *name;
        json_int_t start, length;
        if (json_unpack(json_array_get(events, i), "{ss sI sI}", "name", &name, "ts", &start, "dur",
                        &length) != 0) {
            continue;
        }
        if (strcmp(name, "frame") == 0) {
            cr_assert_eq(next, frame_end);
            next = start;
            frame_end = start + length;
            frames++;
        } else {
            cr_assert_eq(start, next);
            next += length;
        }
    }
    cr_assert_eq(frames, 4 * INVENTED_FRAMES * INVENTED_ROUNDS);
    json_decref(trace);
}
