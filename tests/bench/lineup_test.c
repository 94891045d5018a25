// `compare --html`, as a user runs it, on invented reports.
#include "app/program.h"
#include "bench/invented.h"
#include "bench/report/reports.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(lineup, .init = scratch_enter, .fini = scratch_leave);

static void invent_machine(const char *path, const char *device, double ms, uint64_t workload) {
    Results results = invent_results(ms); // so that all are alike in multiples of the fill time
    snprintf(results.provenance.system.gl_renderer, sizeof results.provenance.system.gl_renderer,
             "%s", device);
    results.provenance.workload = workload;
    invent_case(&results, MERGE_RUNS, BATCH_WALL, 2 * ms, 0);
    invent_case(&results, MERGE_RUNS, BATCH_CHUNK, ms / 2, 0);
    if (ms > 15) { // which must not count against it
        invent_case(&results, MERGE_RUNS, BATCH_SEGMENT, 1000, 0);
    }
    invent_conclusion(&results);
    save_report(bench_write_json, &results, path);
    forget_results(&results);
}

Test(lineup, ranks_any_number_by_the_cases_that_all_ran_and_fails_none) {
    cr_assert_eq(mkdir("private", 0700), 0);
    invent_machine("private/<b>", "<script>\033", 10, 1);
    invent_machine("slow", "a slow one", 40, 1);
    invent_machine("quick", "a quick one", 5, 1);
    Run run = expect_success(citymark("compare", "private/<b>", "slow", "quick", "--html", "-"));
    cr_assert(strstr(run.out, "#3 quick (a quick one) is the fastest, with 200 frames a second: "
                              "2.00 times as fast as #1 &#60;b&#62;, and 8.00 times as fast as #2"),
              "%s", run.out);
    cr_assert(strstr(run.out, "runs segment shell occlusion, overview<td>-<td>-<td>1000"));
    cr_assert(!strstr(run.out, "<b>") && !strstr(run.out, "<script") && !strchr(run.out, '\033') &&
              !strstr(run.out, "private") && !strstr(run.out, "alarm>"));
    cr_assert(strstr(run.err, "is the fastest"));
    expect_success(citymark("compare", "slow", "--html", "alone.html"));
}

Test(lineup, other_work_is_ranked_apart) {
    invent_machine("a", "one", 10, 1);
    invent_machine("b", "two", 1, 2);
    invent_machine("c", "three", 5, 1);
    Run run = expect_success(citymark("compare", "a", "b", "c", "--html", "-"));
    cr_assert(strstr(run.out, "of 2 different") && strstr(run.out, "#3 c (three) is the fastest") &&
              strstr(run.out, "#2 b (two) is alone") && !strstr(run.out, "as fast as #2"));
}

Test(lineup, a_gate_takes_two_reports_and_still_leaves_the_page) {
    invent_machine("a", "one", 5, 1);
    invent_machine("b", "two", 10, 1);
    expect_refusal(citymark("compare", "a", "b", "a"), 2, "--html");
    expect_refusal(citymark("compare", "a", "b", "--html", "a"), 2, "a report");
    expect_refusal(citymark("compare", "a", "missing", "--html", "page"), 2, "missing");
    cr_assert_not(file_exists("page"));
    cr_assert_eq(citymark("compare", "a", "b", "--html", "page", "--fail-over", "10").status, 1);
    cr_assert(file_exists("page"));
}

Test(lineup, takes_a_report_of_version_1) {
    const char *old = SOURCE_FOLDER "/tests/bench/fixtures/report1.json";
    Run run = expect_success(citymark("compare", old, old, "--html", "-"));
    cr_assert(strstr(run.out, "7 buildings, 160x90, quality low: #1 report1.json (llvmpipe"));
}
