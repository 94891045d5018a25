#include "bench/compare.h"

#include "base/text.h"
#include "bench/report/table.h"
#include "bench/saved_report.h"

#include <math.h>
#include <string.h>

// The chance of any significant change between two runs of one program. It is divided among the
// cases, so that a long ladder raises no more false alarms than one case.
static const double FALSE_ALARMS = 0.05;

typedef struct Comparison {
    const CompareDesc *desc;
    SavedReport before, after;
    Yardstick yardstick;
    double confidence;
    int regressions, doubts;
} Comparison;

static const SavedCase *find_case(const SavedReport *report, const char *name) {
    for (size_t i = 0; i < report->cases.count; i++) {
        if (strcmp(report->cases.items[i].name.text, name) == 0) {
            return &report->cases.items[i];
        }
    }
    return NULL;
}

static bool check_comparable(Comparison *comparison, Error *error) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    if (strcmp(before->digest.text, after->digest.text) != 0) {
        return fail(error, STATUS_BAD_INPUT,
                    "the reports are of different cities (digest %s and %s): give both runs the "
                    "same city options",
                    before->digest.text, after->digest.text);
    }
    if (strcmp(before->workload.text, after->workload.text) != 0) {
        return fail(
            error, STATUS_BAD_INPUT,
            "the reports are of different work (workload %s and %s): give both runs the "
            "same resolution, scale, quality, traffic, cameras, frames and regeneration, and "
            "--state texture or program to both or neither",
            before->workload.text, after->workload.text);
    }
    int shared = 0;
    for (size_t i = 0; i < before->cases.count; i++) {
        const SavedCase *other = find_case(after, before->cases.items[i].name.text);
        shared += before->cases.items[i].ran && other && other->ran;
    }
    if (!shared) {
        return fail(
            error, STATUS_BAD_INPUT,
            "no case ran in both reports: give both runs the same --suite, or the same lists");
    }
    bool layers =
        before->yardsticks_ms[YARDSTICK_LAYER] > 0 && after->yardsticks_ms[YARDSTICK_LAYER] > 0;
    comparison->yardstick = layers ? YARDSTICK_LAYER : YARDSTICK_FLOOR;
    comparison->confidence = 1 - FALSE_ALARMS / shared;
    return true;
}

static void add_change(Comparison *comparison, Table *table, const SavedCase *before,
                       const SavedCase *after) {
    Yardstick yardstick = comparison->desc->absolute ? YARDSTICK_NONE : comparison->yardstick;
    Ratio change =
        ratio_unpaired(&after->logs[yardstick], &before->logs[yardstick], comparison->confidence);
    bool regression = change.low > 1 && change.ratio > 1 + comparison->desc->limit;
    comparison->regressions += regression;
    comparison->doubts += within_noise(change) && change.high > 1 + comparison->desc->limit;
    table_cell(table, "%s",
               regression             ? "REGRESSION"
               : isinf(change.high)   ? "too few frames"
               : within_noise(change) ? "within noise"
               : change.ratio > 1     ? "slower"
                                      : "faster");
    table_real(table, before->median_ms);
    table_real(table, after->median_ms);
    table_cell(table, "%+.1f%%", (change.ratio - 1) * 100);
    if (change.high < 100) {
        table_cell(table, "%+.1f to %+.1f", (change.low - 1) * 100, (change.high - 1) * 100);
    }
}

static void add_row(Comparison *comparison, Table *table, const char *name) {
    const SavedCase *before = find_case(&comparison->before, name);
    const SavedCase *after = find_case(&comparison->after, name);
    table_cell(table, "%s", name);
    if (!before || !after) {
        table_names(table, before ? "only in old" : "only in new");
    } else if (!before->ran || !after->ran) {
        table_names(table, before->ran ? "skipped in new" : "skipped in old");
    } else {
        add_change(comparison, table, before, after);
    }
    table_end_row(table);
}

static bool write_comparison(Comparison *comparison, FILE *file) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    Table table = {.text_columns = 2};
    table_names(&table, "case,verdict,old ms,new ms,change,interval");
    table_end_row(&table);
    for (size_t i = 0; i < before->cases.count; i++) {
        add_row(comparison, &table, before->cases.items[i].name.text);
    }
    for (size_t i = 0; i < after->cases.count; i++) {
        if (!find_case(before, after->cases.items[i].name.text)) {
            add_row(comparison, &table, after->cases.items[i].name.text);
        }
    }
    if (!table_finish(&table, MARKUP_TEXT, file)) {
        return false;
    }
    Yardstick yardstick = comparison->yardstick;
    write_note(MARKUP_TEXT, file, "\nFill %s: %.3g ms, then %.3g ms. Changes are of %s.",
               yardstick == YARDSTICK_LAYER ? "layer" : "floor", before->yardsticks_ms[yardstick],
               after->yardsticks_ms[yardstick],
               comparison->desc->absolute ? "milliseconds" : "the frame's time over that");
    if (comparison->doubts) {
        write_note(
            MARKUP_TEXT, file,
            "Noise could hide a slow-down past the limit in %d of the cases: run more --rounds.",
            comparison->doubts);
    }
    if (strcmp(before->gl_renderer.text, after->gl_renderer.text) != 0) {
        write_note(MARKUP_TEXT, file, "The devices differ: %s, then %s.", before->gl_renderer.text,
                   after->gl_renderer.text);
    }
    return true;
}

bool compare_reports(const CompareDesc *desc, FILE *file, Error *error) {
    Comparison comparison = {.desc = desc};
    bool compared = saved_report_load(desc->old_path, &comparison.before, error) &&
                    saved_report_load(desc->new_path, &comparison.after, error) &&
                    check_comparable(&comparison, error) &&
                    (write_comparison(&comparison, file) || fail_memory(error));
    array_free(&comparison.before.cases);
    array_free(&comparison.after.cases);
    int count = comparison.regressions;
    return compared &&
           (!count || fail(error, STATUS_FAILED, "regression: %d case%s slowed by more than %g%%",
                           count, PLURAL(count), desc->limit * 100));
}
