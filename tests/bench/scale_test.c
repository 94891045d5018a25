// The `scale` suite's advice and its pace, on invented machines.
#include "base/scratch.h"
#include "bench/advice.h"
#include "bench/heats.h"
#include "bench/invented.h"
#include "bench/report/reports.h"

#include <criterion/criterion.h>
#include <string.h>

static Results results;

static void set_up(void) {
    scratch_enter();
    results = invent_results(5);
}

static void tear_down(void) {
    forget_results(&results);
    scratch_leave();
}

TestSuite(scale, .init = set_up, .fini = tear_down);

// Still, `pooled` and `indirect` cross at 2,000 objects. Regenerated, `instanced` always wins.
static double crossing_ms(const Case *subject) {
    double thousands = subject->trial->objects / 1e3;
    switch (subject->strategy.batch) {
    case BATCH_POOLED:
        return 0.1 + thousands;
    case BATCH_INDIRECT:
        return 2.08 + 0.01 * thousands;
    case BATCH_INSTANCED:
        return subject->trial->regenerated ? 0.1 + thousands / 200 : 5 + 4 * thousands;
    case BATCH_SEGMENT:
        return 0.2 + 60 * thousands;
    default:
        return 0.2 + 3 * thousands;
    }
}

static const char *verdict(size_t index) {
    save_report(bench_write_json, &results, "report");
    json_t *report = json_load_file("report", 0, NULL);
    json_t *sentences = json_object_get(report, "verdict");
    cr_assert_eq(json_array_size(sentences), 4);
    write_file("sentence", json_string_value(json_array_get(sentences, index)));
    json_decref(report);
    return read_file("sentence").text;
}

Test(scale, has_every_batch_mode_at_about_the_counts_that_it_names) {
    invent_suite(&results, SUITE_SCALE, crossing_ms, 0);
    cr_assert_eq(results.cases.count, 2 * SCALE_STEPS * BATCH_COUNT);
    for (size_t i = 0; i < results.cases.count; i++) {
        const Case *subject = &results.cases.items[i].subject;
        cr_assert(strategy_check(&subject->strategy, NULL));
        cr_assert_eq(subject->strategy.batch == BATCH_BUILDING, i % BATCH_COUNT == 0);
    }
    for (const Trial *trial = SUITES[SUITE_SCALE].trials; trial->objects < 100000; trial += 2) {
        CityOptions options = trial_city(SUITE_SCALE, trial, 1);
        City *city = city_create(&options, NULL);
        CityCensus census;
        cr_assert(city_census(city, NULL, &census, NULL));
        cr_assert_float_eq((double)census.buildings / trial->objects, 1, 0.05, "%s", trial->name);
        city_destroy(city);
    }
}

Test(scale, the_verdict_names_the_crossing_the_price_and_the_interval) {
    invent_suite(&results, SUITE_SCALE, crossing_ms, 0);
    for (size_t i = 0; i < results.cases.count; i++) {
        results.cases.items[i].device.bytes =
            (1 + results.cases.items[i].subject.strategy.batch) * MIB;
    }
    invent_conclusion(&results);
    cr_assert_str_eq(verdict(0), "For a still scene, use pooled from 100 to 1,000 objects and "
                                 "indirect from 3,000 to 100,000.");
    cr_assert_str_eq(verdict(1), "For one that is regenerated in every frame, use instanced from "
                                 "100 to 100,000 objects.");
    cr_assert_str_eq(verdict(2), "At 100,000 objects, indirect takes 8.00 MiB on the device and "
                                 "0.770 ms to rebuild; instanced 7.00 MiB and 0.150 ms; building "
                                 "3.00 MiB and 75.0 ms.");
    cr_assert(strstr(verdict(3), "indirect is 97.5 times as fast as building (95% interval") &&
                  strstr(verdict(3), "clearly ahead"),
              "%s", verdict(3));
    cr_assert_float_eq(advice_for(&results, false).stretches[1].crossing, 2000, 100);

    save_report(bench_write_html, &results, "page");
    const char *page = strstr(read_file("page").text, "<main>");
    cr_assert(strstr(page, "<svg") - page < 1200 && !strstr(page, "=nan") &&
              !strstr(page, "=-nan"));
}

static double equal_ms(const Case *subject) {
    return subject->trial->objects / 100.0;
}

Test(scale, noise_alone_advises_no_change) {
    invent_suite(&results, SUITE_SCALE, equal_ms, 0.02);
    invent_conclusion(&results);
    cr_assert_str_eq(verdict(0), "For a still scene, use building from 100 to 100,000 objects.");
    cr_assert(strstr(verdict(3), "no clear lead"), "%s", verdict(3));
}

// Goes through the heats as the runner does, on a machine that is this many times as slow.
static double pretend_to_run(double slowness) {
    results.workload.frames = SUITES[SUITE_SCALE].frames;
    results.workload.rounds = SUITES[SUITE_SCALE].rounds;
    double elapsed_ms = 0;
    for (Heat heat = {0}; heat.end < results.cases.count;) {
        heat = heat_after(&results, heat, elapsed_ms);
        cr_assert_eq(heat.end - heat.first, BATCH_COUNT);
        heat_leave_out_slow(&results, heat);
        double done = heat_progress(&results, heat, 0, elapsed_ms);
        cr_assert(done < 1 && elapsed_ms <= done * 300e3, "the bar promises over five minutes");
        for (size_t i = heat.first; i < heat.end; i++) {
            CaseResult *result = &results.cases.items[i];
            result->spent_ms =
                case_ran(result) ? 200 + slowness * crossing_ms(&result->subject) : 0;
            elapsed_ms += result->spent_ms;
        }
    }
    return elapsed_ms;
}

Test(scale, a_slow_machine_keeps_to_five_minutes_and_names_what_it_left_out) {
    invent_suite(&results, SUITE_SCALE, crossing_ms, 0);
    double elapsed_ms = pretend_to_run(300);
    cr_assert(elapsed_ms > 100e3 && elapsed_ms < 300e3, "%g", elapsed_ms);
    invent_conclusion(&results);
    for (const CaseResult *first = NULL; (first = next_group(&results, first));) {
        cr_assert(first->subject.strategy.batch == BATCH_BUILDING &&
                  next_in_group(&results, first));
    }
    save_report(bench_write_text, &results, "text");
    const char *text = read_file("text").text;
    cr_assert(strstr(text, "segment, from 1,000 still: too slow"), "%s", text);
    cr_assert(strstr(verdict(3), "were left out"));
}

Test(scale, a_fast_machine_leaves_nothing_out) {
    invent_suite(&results, SUITE_SCALE, crossing_ms, 0);
    pretend_to_run(0.5);
    for (size_t i = 0; i < results.cases.count; i++) {
        cr_assert(case_ran(&results.cases.items[i]));
    }
}
