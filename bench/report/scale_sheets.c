#include "base/numbers.h"
#include "bench/pictures.h"
#include "bench/report/chart.h"
#include "bench/report/scale.h"
#include "bench/report/sheets.h"

static const char INTRODUCTION[] =
    "An object is a house of about a hundred triangles, and all of them are in view. Every batch "
    "mode draws the same triangles, and the modes take turns at each count. A regenerated scene is "
    "a new one in every frame. A mode counts as good while it is within 5% of the fastest, or "
    "within 50% and within noise. The advice is the fewest changes of mode that keep to good ones.";

// The first trial has a case for each strategy.
static size_t count_strategies(const Results *results) {
    const CaseResult *cases = results->cases.items;
    size_t count = 1;
    while (count < results->cases.count && cases[count].subject.trial == cases->subject.trial) {
        count++;
    }
    return count;
}

// The strategies that ran take the colours in turn, and the baseline the grey that is the last.
static int colour_of(const Results *results, const CaseResult *result) {
    int colour = CHART_COLOURS - 1;
    for (const CaseResult *each = next_group(results, NULL);
         each && switches_differing(&each->subject.strategy, &result->subject.strategy);
         each = next_in_group(results, each)) {
        colour++;
    }
    return colour;
}

static void write_curve(const Chart *chart, const Results *results, const BatchAdvice *advice,
                        const CaseResult *first) {
    Curve curve = {.colour = colour_of(results, first)};
    Label name = scale_name(results, first);
    for (int step = 0; step < advice->step_count; step++) {
        const CaseResult *result =
            in_group_with(results, advice->baselines[step], &first->subject.strategy);
        if (result) {
            char hint[sizeof name + 64];
            double ms = result->summaries[MEASURE_FRAME].median;
            snprintf(hint, sizeof hint, "%s, %s: %.*f ms", name.text, result->subject.trial->name,
                     decimals_for(ms), ms);
            chart_point(chart, &curve, case_objects(result), result->speedup.ratio, hint);
        }
    }
}

static void write_panel(const char *title, const Results *results, const BatchAdvice *advice,
                        FILE *file) {
    char over[sizeof(Label) + 32];
    snprintf(over, sizeof over, "times as fast as %s",
             scale_name(results, next_group(results, NULL)).text);
    Axis x = {"objects in view", .logarithmic = true};
    Axis y = {over, .logarithmic = true};
    for (int step = 0; step < advice->step_count; step++) {
        for (const CaseResult *each = advice->baselines[step]; each;
             each = next_in_group(results, each)) {
            axis_include(&x, case_objects(each));
            axis_include(&y, each->speedup.ratio);
        }
    }
    fputs("<div>", file);
    write_heading(title, MARKUP_HTML, file);
    Chart chart = chart_of_curves(file, title, x, y);
    for (int i = 0; i < advice->stretch_count; i++) {
        const Stretch *stretch = &advice->stretches[i];
        bool last = i == advice->stretch_count - 1;
        chart_band(&chart, i ? stretch->crossing : case_objects(stretch->first),
                   last ? case_objects(stretch->last) : stretch[1].crossing,
                   colour_of(results, stretch->first), i, scale_name(results, stretch->first).text);
    }
    for (const CaseResult *each = next_group(results, NULL); each;
         each = next_in_group(results, each)) {
        write_curve(&chart, results, advice, each);
    }
    chart_end(&chart);
    fputs("</div>", file);
}

static void write_crossings(const Results *results, FILE *file) {
    key_begin(file);
    for (const CaseResult *each = next_group(results, NULL); each;
         each = next_in_group(results, each)) {
        key_add(file, colour_of(results, each), scale_name(results, each).text);
    }
    key_end(file);
    BatchAdvice still = advice_for(results, false);
    BatchAdvice regenerated = advice_for(results, true);
    fputs("<div class=panels>", file);
    write_panel("Still", results, &still, file);
    write_panel("Regenerated in every frame", results, &regenerated, file);
    fputs("</div>\n", file);
    write_explanation("Higher is faster. The bands name what to use, and meet where it changes.",
                      MARKUP_HTML, file);
}

// A table with a row for each strategy and a column for each count.
typedef struct ScaleSheet {
    const char *title, *explanation;
    bool regenerated;
    void (*add_cell)(Table *table, const CaseResult *result);
} ScaleSheet;

static void add_median(Table *table, const CaseResult *result) {
    double ms = result->summaries[MEASURE_FRAME].median;
    table_cell(table, "%s%.*f", as_good_as_fastest(result) ? "*" : "", decimals_for(ms), ms);
}

static void add_uncertainty(Table *table, const CaseResult *result) {
    Ratio speedup = result->speedup;
    if (result == result->baseline || speedup.high > 100 * speedup.low) {
        table_cell(table, "-");
    } else {
        int decimals = min_int(decimals_for(speedup.ratio), 2);
        table_cell(table, "%.*f-%.*f", decimals, speedup.low, decimals, speedup.high);
    }
}

static void add_memory(Table *table, const CaseResult *result) {
    table_real(table, counted_mib(&result->device));
}

static void add_rebuild(Table *table, const CaseResult *result) {
    table_real(table, rebuild_ms(result));
}

static void add_draws(Table *table, const CaseResult *result) {
    table_count(table, result->summaries[MEASURE_DRAWS].median);
}

static void add_differing(Table *table, const CaseResult *result) {
    const Match *failed = failed_match(result);
    table_cell(table, "%s%zu", failed ? "FAILED " : "",
               (failed ? failed : &result->same_merge)->differing);
}

static const ScaleSheet TIMES[] = {
    {"Still: ms for the median frame (* as good as any)", NULL, false, add_median},
    {"Still: the speed-up's 95% interval", NULL, false, add_uncertainty},
    {"Regenerated: ms for the median frame (* as good as any)", NULL, true, add_median},
    {"Regenerated: the speed-up's 95% interval", NULL, true, add_uncertainty},
    {"Rebuilding, in mean ms", "Laying out, meshing and uploading, without the drawing.", true,
     add_rebuild},
    {"Memory on the device, in MiB",
     "The bytes of the meshes. A driver adds some for each buffer, which cannot be counted.", false,
     add_memory},
    {"Draws in a frame", NULL, false, add_draws},
};

static const ScaleSheet PICTURES = {"Pixels that differ from the baseline's, at the worst pose",
                                    "A strategy must not win by drawing less.", false,
                                    add_differing};

static bool write_sheet(const ScaleSheet *sheet, const Results *results, Markup markup,
                        FILE *file) {
    write_heading(sheet->title, markup, file);
    if (sheet->explanation) {
        write_explanation(sheet->explanation, markup, file);
    }
    const CaseResult *cases = results->cases.items;
    size_t strategies = count_strategies(results);
    size_t first = sheet->regenerated ? strategies : 0;
    Table table = {.text_columns = 1};
    table_names(&table, "objects");
    for (size_t i = first; i < results->cases.count; i += 2 * strategies) {
        table_count(&table, case_objects(&cases[i]));
    }
    table_end_row(&table);
    for (size_t row = 0; row < strategies; row++) {
        if (!case_ran(&cases[row])) {
            continue;
        }
        table_cell(&table, "%s", scale_name(results, &cases[row]).text);
        for (size_t i = first + row; i < results->cases.count; i += 2 * strategies) {
            if (case_ran(&cases[i])) {
                sheet->add_cell(&table, &cases[i]);
            } else {
                table_cell(&table, "-");
            }
        }
    }
    return table_finish(&table, markup, file);
}

// Only the first of each curve, as those with more objects follow it. One that cannot run at all
// is named once.
static void write_left_out(const Results *results, Markup markup, FILE *file) {
    const CaseResult *cases = results->cases.items;
    size_t strategies = count_strategies(results);
    bool any = false;
    for (size_t i = 0; i < results->cases.count; i++) {
        size_t earlier = i >= 2 * strategies ? i - 2 * strategies : i % strategies;
        if (case_ran(&cases[i]) || (earlier != i && !case_ran(&cases[earlier]))) {
            continue;
        }
        if (!any) {
            write_heading("Left out", markup, file);
            any = true;
        }
        write_note(markup, file, "%s, from %s: %s.", scale_name(results, &cases[i]).text,
                   cases[i].subject.trial->name, cases[i].refusal.message);
    }
}

static void write_modes(const Results *results, Markup markup, FILE *file) {
    const CaseResult *baseline = next_group(results, NULL);
    unsigned varying = varying_switches(results, baseline) | 1U << SWITCH_BATCH;
    write_heading("The strategies", markup, file);
    for (const CaseResult *each = baseline; each; each = next_in_group(results, each)) {
        write_note(markup, file, "%s: %s%s", scale_name(results, each).text,
                   switches_meaning(&each->subject.strategy, varying).text,
                   each == baseline ? " (the baseline)" : "");
    }
    const Strategy *strategy = &baseline->subject.strategy;
    write_note(markup, file, "All of them: %s",
               switches_label(strategy, switches_named(strategy) & ~varying).text);
}

bool write_scale(const Results *results, Markup markup, FILE *file) {
    if (markup == MARKUP_HTML) {
        write_crossings(results, file);
    }
    write_modes(results, markup, file);
    write_left_out(results, markup, file);
    bool written = write_conditions(INTRODUCTION, results, markup, file);
    write_title("By the number of objects", markup, file);
    for (size_t i = 0; written && i < COUNT_OF(TIMES); i++) {
        written = write_sheet(&TIMES[i], results, markup, file);
    }
    return written && (results->blank || write_sheet(&PICTURES, results, markup, file));
}
