// A run stays within its budget and a quarter, or is refused.
#include "app/program.h"
#include "base/memory.h"

#include <criterion/criterion.h>
#include <string.h>

#ifdef SANITIZED // a sanitizer's own memory would be measured
#define UNMEASURABLE true
#else
#define UNMEASURABLE false
#endif

TestSuite(memory, .init = scratch_enter, .fini = scratch_leave, .disabled = UNMEASURABLE);

#define RENDER "render", "--resolution", "64x36", "-o", "a.png"
#define WARREN "--size", "70", "--lot", "64", "--rooms", "4096", "--camera", "overview"

static void expect_within(Run run, size_t budget_mib) {
    cr_expect_leq(run.peak_bytes, budget_mib * MIB / 4 * 5, "%zu MiB: %s", run.peak_bytes / MIB,
                  run.err);
}

Test(memory, thousands_of_rooms_are_refused_before_they_are_built) {
    static const char *const BATCHES[] = {"segment", "wall", "building", "instanced", "indirect"};
    size_t start_up = expect_success(citymark(RENDER, "--size", "1")).peak_bytes;
    for (size_t i = 0; i < sizeof BATCHES / sizeof *BATCHES; i++) {
        Run run = citymark(RENDER, WARREN, "--floors", "200", "--detail", "full", "--batch",
                           BATCHES[i], "--max-memory", "400M");
        expect_refusal(run, 1, "needs about");
        cr_expect_leq(run.peak_bytes, start_up + 20 * MIB);
    }
}

Test(memory, what_is_not_refused_fits) {
    static const char *const WORKS[][2] = {{"segment", "2"},
                                           {"wall", "4"},
                                           {"building", "20"},
                                           {"instanced", "20"},
                                           {"indirect", "8"}};
    for (size_t i = 0; i < sizeof WORKS / sizeof *WORKS; i++) {
        Run run = citymark(RENDER, WARREN, "--floors", WORKS[i][1], "--detail", "full", "--batch",
                           WORKS[i][0], "--max-memory", "600M");
        expect_within(expect_success(run), 600);
    }
}

Test(memory, a_refusal_claims_no_more_than_is_enough) {
    Run run = citymark(RENDER, "--size", "20000", "--max-memory", "100M");
    expect_refusal(run, 1, "needs over ");
    cr_expect_lt(strtol(strstr(run.err, "over ") + 5, NULL, 10), 200, "%s", run.err);
    expect_success(citymark(RENDER, "--size", "20000", "--max-memory", "200M"));
}

Test(memory, a_city_file_is_not_read_past_the_budget) {
    expect_success(citymark("generate", "--size", "600", "--bake", "-o", "baked.json"));
    Run run = citymark(RENDER, "baked.json", "--max-memory", "24M");
    expect_refusal(run, 1, "reading baked.json needs about");
    expect_within(run, 24);
}

Test(memory, a_small_file_of_huge_plans_is_not_read_past_it_either) {
    FILE *file = fopen("sparse.json", "w");
    fputs("{\"city\": {\"size\": 4000}, \"buildings\": [", file);
    for (int i = 0; i < 50; i++) {
        fprintf(file, "%s{\"x\": %d, \"z\": 0, \"storeys\": [[\"%129s\"", i ? "," : "", 70 * i,
                "+");
        for (int row = 0; row < 128; row++) {
            fputs(",\"\"", file);
        }
        for (int storey = 1; storey < 200; storey++) {
            fputs("],[\"\"", file);
        }
        fputs("]]}", file);
    }
    fputs("]}", file);
    fclose(file);
    Run run = citymark(RENDER, "sparse.json", "--max-memory", "60M");
    expect_refusal(run, 1, "reading sparse.json needs about");
    expect_within(run, 60);
}

Test(memory, a_picture_counts_at_its_whole_size_whatever_the_scale) {
    expect_refusal(citymark("render", "--size", "10", "--resolution", "8192x8192", "--scale",
                            "0.25", "--max-memory", "400M", "-o", "a.png"),
                   1, "--resolution");
}

Test(memory, a_benchmark_s_cases_take_turns_within_it) {
    Run run = citymark("bench", "--suite", "state", "--size", "60", "--resolution", "64x36",
                       "--frames", "1", "--rounds", "1", "--warmup", "0", "--max-memory", "300M");
    expect_within(expect_success(run), 300);
    cr_expect_null(strstr(run.out, "skipped"));
}
