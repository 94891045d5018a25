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
    bool other_device, other_driver;
    Yardstick yardstick;
    double confidence;

    // The cases of each kind.
    int slower, larger, misdrawn, inconclusive, doubtful;
} Comparison;

static bool differs(const Label *a, const Label *b) {
    return strcmp(a->text, b->text) != 0;
}

static bool check_comparable(Comparison *comparison, Error *error) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    if (!scores_compare(before, after, error)) {
        return false;
    }
    if (differs(&before->digest, &after->digest)) {
        return fail(error, STATUS_BAD_INPUT,
                    "the reports are of different cities (digest %s and %s): give both runs the "
                    "same city options",
                    before->digest.text, after->digest.text);
    }
    if (differs(&before->workload, &after->workload)) {
        return fail(error, STATUS_BAD_INPUT,
                    "the reports are of different work (workload %s and %s): give both runs the "
                    "same --quality, resolution, scale, time, traffic, cameras, --at, frames and "
                    "regeneration, and --state texture or program to both or neither",
                    before->workload.text, after->workload.text);
    }
    int shared = 0;
    for (size_t i = 0; i < before->cases.count; i++) {
        const SavedCase *other = saved_case(after, before->cases.items[i].name.text);
        shared += before->cases.items[i].ran && other && other->ran;
    }
    if (!shared) {
        return fail(
            error, STATUS_BAD_INPUT,
            "no case ran in both reports: give both runs the same --suite, or the same lists");
    }
    comparison->confidence = 1 - FALSE_ALARMS / shared;
    return true;
}

// The fill time cancels a machine's drift. It would also cancel what another device or driver
// changed, and it times nothing where nothing is drawn.
static void choose_yardstick(Comparison *comparison) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    comparison->other_device = differs(&before->gl_renderer, &after->gl_renderer);
    comparison->other_driver = differs(&before->gl_version, &after->gl_version);
    bool absolute = comparison->desc->absolute || comparison->other_device ||
                    comparison->other_driver || saved_report_blank(before) ||
                    saved_report_blank(after);
    bool layers =
        before->yardsticks_ms[YARDSTICK_LAYER] > 0 && after->yardsticks_ms[YARDSTICK_LAYER] > 0;
    comparison->yardstick = absolute ? YARDSTICK_NONE : layers ? YARDSTICK_LAYER : YARDSTICK_FLOOR;
}

// The first round uploads what it first sees. Its share of a median depends on the run's length,
// until later rounds outnumber it.
static bool uploads_compare(const SavedCase *before, const SavedCase *after) {
    return (before->rounds > 2 && after->rounds > 2) || before->frames_timed == after->frames_timed;
}

static bool count_grew(const Comparison *comparison, const SavedCase *before,
                       const SavedCase *after, Counter which) {
    return (which != COUNTER_BYTES_UPLOADED || uploads_compare(before, after)) &&
           after->counts[which] > before->counts[which] * (1 + comparison->desc->limit);
}

// Another device may be sent other work, such as triangles in place of a ray-cast distance.
static bool work_regressed(const Comparison *comparison, const SavedCase *before,
                           const SavedCase *after) {
    bool grew = false;
    for (Counter which = 0; which < COUNTER_COUNT; which++) {
        grew |= count_grew(comparison, before, after, which);
    }
    return grew && !comparison->other_device;
}

// `before` may be NULL.
static bool picture_regressed(const Comparison *comparison, const SavedCase *before,
                              const SavedCase *after) {
    return after->picture_failed ||
           (after->blank && before && before->ran && !before->blank && !comparison->other_device);
}

static void add_change(Comparison *comparison, Table *table, const SavedCase *before,
                       const SavedCase *after) {
    Yardstick yardstick = comparison->yardstick;
    Ratio change =
        ratio_unpaired(&after->logs[yardstick], &before->logs[yardstick], comparison->confidence);
    double limit = 1 + comparison->desc->limit;
    bool slower = change.ratio > limit && !within_noise(change);
    bool inconclusive = change.ratio > limit && !slower;
    bool larger = work_regressed(comparison, before, after);
    bool misdrawn = picture_regressed(comparison, before, after);
    comparison->slower += slower;
    comparison->larger += larger;
    comparison->misdrawn += misdrawn;
    comparison->inconclusive += inconclusive;
    comparison->doubtful += within_noise(change) && change.high > limit;
    table_cell(table, "%s",
               slower || larger || misdrawn ? "REGRESSION"
               : inconclusive               ? "inconclusive"
               : isinf(change.high)         ? "too few frames"
               : within_noise(change)       ? "within noise"
               : change.ratio > 1           ? "slower"
                                            : "faster");
    table_real(table, before->median_ms);
    table_real(table, after->median_ms);
    table_cell(table, "%+.1f%%", (change.ratio - 1) * 100);
    if (change.high < 100) {
        table_cell(table, "%+.1f to %+.1f", (change.low - 1) * 100, (change.high - 1) * 100);
    }
}

static void add_row(Comparison *comparison, Table *table, const char *name) {
    const SavedCase *before = saved_case(&comparison->before, name);
    const SavedCase *after = saved_case(&comparison->after, name);
    table_cell(table, "%s", name);
    if (before && after && before->ran && after->ran) {
        add_change(comparison, table, before, after);
    } else if (after && picture_regressed(comparison, before, after)) {
        comparison->misdrawn++;
        table_names(table, "REGRESSION");
    } else if (!before || !after) {
        table_names(table, before ? "only in old" : "only in new");
    } else {
        table_names(table, before->ran ? "skipped in new" : "skipped in old");
    }
    table_end_row(table);
}

static bool write_changes(Comparison *comparison, FILE *file) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    Table table = {.text_columns = 2};
    table_names(&table, "case,verdict,old ms,new ms,change,interval");
    table_end_row(&table);
    for (size_t i = 0; i < before->cases.count; i++) {
        add_row(comparison, &table, before->cases.items[i].name.text);
    }
    for (size_t i = 0; i < after->cases.count; i++) {
        if (!saved_case(before, after->cases.items[i].name.text)) {
            add_row(comparison, &table, after->cases.items[i].name.text);
        }
    }
    return table_finish(&table, MARKUP_TEXT, file);
}

static void write_machines(const Comparison *comparison, FILE *file) {
    const SavedReport *before = &comparison->before;
    const SavedReport *after = &comparison->after;
    if (comparison->other_device) {
        write_note(MARKUP_TEXT, file,
                   "The devices differ, so changes are of milliseconds: %s, then %s.\n",
                   before->gl_renderer.text, after->gl_renderer.text);
    } else if (comparison->other_driver) {
        write_note(MARKUP_TEXT, file,
                   "The drivers differ, so changes are of milliseconds: %s, then %s.\n",
                   before->gl_version.text, after->gl_version.text);
    }
    if (differs(&before->cpu, &after->cpu)) {
        write_note(MARKUP_TEXT, file, "The processors differ: %s, then %s.\n", before->cpu.text,
                   after->cpu.text);
    }
}

// All that the table's times do not show.
static void write_work_and_pictures(const Comparison *comparison, const SavedCase *after,
                                    FILE *file) {
    const char *name = after->name.text;
    const SavedCase *before = saved_case(&comparison->before, name);
    if (picture_regressed(comparison, before, after)) {
        write_note(MARKUP_TEXT, file, "%s: %s.", name,
                   after->picture_failed ? "it failed the picture check"
                                         : "its pictures are now blank");
    } else if (before && before->picture_failed) {
        write_note(MARKUP_TEXT, file, "%s: the old report's time is of a wrong picture.", name);
    }
    for (Counter which = 0; before && before->ran && after->ran && which < COUNTER_COUNT; which++) {
        if (count_grew(comparison, before, after, which)) {
            write_note(MARKUP_TEXT, file, "%s: %s rose from %s to %s%s.", name, COUNTER_KEYS[which],
                       count_text(before->counts[which]).text,
                       count_text(after->counts[which]).text,
                       comparison->other_device ? ", as it may on another device" : "");
        }
    }
}

static void write_notes(const Comparison *comparison, FILE *file) {
    const SavedReport *after = &comparison->after;
    Yardstick yardstick = comparison->yardstick;
    fputc('\n', file);
    for (size_t i = 0; i < after->cases.count; i++) {
        write_work_and_pictures(comparison, &after->cases.items[i], file);
    }
    if (comparison->before.score.overall > 0 && after->score.overall > 0) {
        write_note(MARKUP_TEXT, file, "Score: %s, then %s.",
                   count_text(comparison->before.score.overall).text,
                   count_text(after->score.overall).text);
    }
    if (yardstick == YARDSTICK_NONE) {
        write_note(MARKUP_TEXT, file, "Changes are of milliseconds.");
    } else {
        write_note(MARKUP_TEXT, file,
                   "Fill %s: %.3g ms, then %.3g ms. Changes are of the frame's time over that.",
                   yardstick == YARDSTICK_LAYER ? "layer" : "floor",
                   comparison->before.yardsticks_ms[yardstick], after->yardsticks_ms[yardstick]);
    }
    if (comparison->doubtful) {
        write_note(
            MARKUP_TEXT, file,
            "Noise could hide a slow-down past the limit in %d of the cases: run more --rounds.",
            comparison->doubtful);
    }
}

static bool write_comparison(Comparison *comparison, FILE *file) {
    choose_yardstick(comparison);
    write_machines(comparison, file);
    if (!write_changes(comparison, file)) {
        return false;
    }
    write_notes(comparison, file);
    return true;
}

static bool judge(const Comparison *comparison, Error *error) {
    double percent = comparison->desc->limit * 100;
    if (comparison->misdrawn) {
        return fail(error, STATUS_FAILED, "regression: %d case%s drew a wrong picture",
                    comparison->misdrawn, PLURAL(comparison->misdrawn));
    }
    if (comparison->slower) {
        return fail(error, STATUS_FAILED, "regression: %d case%s slowed by more than %g%%",
                    comparison->slower, PLURAL(comparison->slower), percent);
    }
    if (comparison->larger) {
        return fail(error, STATUS_FAILED,
                    "regression: in %d case%s the draws, triangles or bytes grew by more than %g%%",
                    comparison->larger, PLURAL(comparison->larger), percent);
    }
    return !comparison->inconclusive ||
           fail(error, STATUS_INCONCLUSIVE,
                "inconclusive: %d case%s may have slowed by more than %g%%; run more --rounds",
                comparison->inconclusive, PLURAL(comparison->inconclusive), percent);
}

bool compare_reports(const CompareDesc *desc, FILE *file, Error *error) {
    Comparison comparison = {.desc = desc};
    bool compared = saved_report_load(desc->old_path, &comparison.before, error) &&
                    saved_report_load(desc->new_path, &comparison.after, error) &&
                    check_comparable(&comparison, error) &&
                    (write_comparison(&comparison, file) || fail_memory(error));
    array_free(&comparison.before.cases);
    array_free(&comparison.after.cases);
    return compared && judge(&comparison, error);
}
