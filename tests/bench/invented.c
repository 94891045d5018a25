#include "bench/invented.h"

#include "base/memory.h"

#include "base/hash.h"
#include "bench/cost_fit.h"
#include "bench/pictures.h"

#include <criterion/criterion.h>
#include <string.h>

enum { MOST_CASES = 128 };

Results invent_results(double floor_ms) {
    static const char *const ARGUMENTS[] = {"bench", NULL};
    CityOptions options = city_options_default();
    Results results = {
        .provenance = {ARGUMENTS, {"a device", "4.5", "a processor", 2}, .workload = 0xABC},
        .workload = {city_create(&options, NULL), draw_settings_default(),
                     .frames = INVENTED_FRAMES, .rounds = INVENTED_ROUNDS},
        .census = {60, 0xDEF},
        .fill_floor_ms = floor_ms,
        .fill_layer_ms = floor_ms,
        .software = true,
        .persistent_mapping = true,
    };
    results.workload.settings.width = results.workload.settings.height = INVENTED_SIDE;
    cr_assert(array_reserve(&results.cases, MOST_CASES));
    for (int round = 0; round < INVENTED_ROUNDS; round++) {
        cr_assert(array_push(&results.rounds, (Round){floor_ms, floor_ms, 100}));
    }
    return results;
}

CaseResult *invent_case(Results *results, Merge merge, Batch batch, double ms, double noise) {
    static uint64_t draw;
    CaseResult result = {
        .subject =
            {{.merge = merge, .batch = batch, .detail = DETAIL_SHELL, .cull = CULL_OCCLUSION},
             MOTION_OVERVIEW,
             .suite = SUITE_NONE},
        .pictures = claimed_alloc(CHECK_POSES * picture_bytes(results)),
    };
    memset(result.pictures, 90, CHECK_POSES * picture_bytes(results));
    result.pictures[picture_bytes(results) - 1] = 0; // not blank
    for (int round = 0; round < INVENTED_ROUNDS; round++) {
        double frame = ms * (1 + noise * pick(mix(3, draw++), -100, 100) / 100);
        for (int i = 0; i < INVENTED_FRAMES; i++) {
            Sample sample = {.start_ms = 2 * ms * (double)result.samples.count,
                             .values = {[STAGE_MESH] = frame / 4,
                                        [STAGE_SUBMIT] = frame / 2,
                                        [MEASURE_GPU] = NAN,
                                        [MEASURE_FRAME] = frame,
                                        [MEASURE_DRAWS] = 1234567,
                                        [MEASURE_TRIANGLES] = 123456789}};
            cr_assert(array_push(&result.samples, sample));
        }
    }
    cr_assert_lt(results->cases.count, MOST_CASES);
    results->cases.items[results->cases.count] = result;
    return &results->cases.items[results->cases.count++];
}

void invent_suite(Results *results, Suite suite, double (*ms_of)(const Case *subject),
                  double noise) {
    CaseList cases = {0};
    cr_assert(cases_from_choice(&(CaseChoice){.suite = suite}, &cases, NULL));
    for (const Case *subject = cases.items; subject < cases.items + cases.count; subject++) {
        invent_case(results, MERGE_RUNS, BATCH_WALL, ms_of(subject), noise)->subject = *subject;
    }
    array_free(&cases);
}

void invent_measure(CaseResult *result, int measure, double value) {
    for (size_t i = 0; i < result->samples.count; i++) {
        result->samples.items[i].values[measure] = value;
    }
}

void invent_conclusion(Results *results) {
    pictures_check(results);
    cr_assert(results_summarise(results, NULL) && costs_fit(results, NULL));
}

void save_report(bool (*write)(const Results *, FILE *), const Results *results, const char *path) {
    FILE *file = fopen(path, "we");
    cr_assert(write(results, file));
    fclose(file);
}

void forget_results(Results *results) {
    city_destroy((City *)results->workload.city);
    results_free(results);
}
