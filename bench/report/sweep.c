// A stress run for people to read.
#include "bench/report/sweep.h"

#include "base/memory.h"
#include "base/text.h"
#include "bench/report/chart.h"
#include "bench/report/common.h"

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "laying out the whole map", "the first frame", "median", "p99",
    "peak of the process",      "estimate"};

double figure_of(const StressRow *row, int figure) {
    const Summary *frame = &row->summaries[MEASURE_FRAME];
    const double figures[FIGURE_COUNT] = {row->generation_ms, row->first_frame_ms,
                                          frame->median,      frame->p99,
                                          row->peak_rss_mb,   row->estimate_mb};
    return row_ran(row) || figure == FIGURE_ESTIMATE ? figures[figure] : NAN;
}

// What sets it apart from the others, in words. Empty if there are none.
static Label sweep_meaning(const Stress *stress, const Sweep *sweep) {
    const CaseList *cases = stress->desc->cases;
    unsigned varying = 0;
    for (size_t i = 0; i < cases->count; i++) {
        varying |= switches_differing(&cases->items[i].strategy, &sweep->subject.strategy);
    }
    return switches_meaning(&sweep->subject.strategy, varying);
}

static void name_limit(Findings *findings, const Stress *stress, const Sweep *sweep) {
    const StressRow *largest = sweep_largest(sweep);
    const StressRow *stopper = sweep_stopper(sweep);
    double budget_ms = stress->desc->budget_ms;
    Label meaning = sweep_meaning(stress, sweep);
    char with[sizeof meaning + 4] = "";
    if (*meaning.text) {
        snprintf(with, sizeof with, " (%s)", meaning.text);
    }
    if (sweep->refusal.status != STATUS_OK) {
        findings_add(findings, FINDING_VERDICT, "Skipped%s: %s.", with, sweep->refusal.message);
        return;
    }
    if (largest) {
        findings_add(findings, FINDING_VERDICT,
                     "The largest size within %g ms is %d, with %llu building%s%s.", budget_ms,
                     largest->size, (unsigned long long)largest->buildings,
                     PLURAL(largest->buildings), with);
    } else {
        findings_add(findings, FINDING_VERDICT, "No size ran within %g ms%s.", budget_ms, with);
    }
    if (stopper) {
        findings_add(findings, FINDING_STEP, "Size %d%s (%s): %s.", stopper->size,
                     largest ? ", the next" : "", OUTCOME_NAMES[stopper->outcome],
                     stopper->reason.message);
    } else {
        findings_add(findings, FINDING_STEP, "No larger size %s.",
                     largest && largest->size == MAX_MAP_CELLS ? "exists" : "was tried");
    }
}

Findings stress_findings(const Stress *stress) {
    Findings findings = {0};
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        name_limit(&findings, stress, &stress->sweeps.items[i]);
    }
    return findings;
}

static bool write_table(const Sweep *sweep, Markup markup, FILE *file) {
    const Strategy *strategy = &sweep->subject.strategy;
    write_heading(strategy_label(strategy).text, markup, file);
    for (Switch which = 0; markup == MARKUP_HTML && which < SWITCH_COUNT; which++) {
        if (switches_named(strategy) >> which & 1) {
            fprintf(file, "<p><code>--%s %s</code>: %s</p>\n", SWITCHES[which].name,
                    switch_text(strategy, which).text, switch_meaning(strategy, which).text);
        }
    }
    Table table = {.text_columns = 2};
    table_names(&table, "size,status,buildings,layout ms,first ms,median ms,p99 ms,peak MiB,"
                        "estimate");
    table_names(&table, fill_heading(markup));
    table_end_row(&table);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        table_count(&table, row->size);
        table_names(&table, OUTCOME_NAMES[row->outcome]);
        if (row_ran(row)) {
            table_count(&table, (double)row->buildings);
        } else {
            table_names(&table, "-");
        }
        for (int figure = 0; figure < FIGURE_COUNT; figure++) {
            table_real(&table, figure_of(row, figure));
        }
        table_real(&table, figure_of(row, FIGURE_MEDIAN) / row->fill_layer_ms);
        table_end_row(&table);
    }
    bool written = table_finish(&table, markup, file);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (!row_ran(row) && row != sweep_stopper(sweep)) {
            write_note(markup, file, "Size %d (%s): %s.", row->size, OUTCOME_NAMES[row->outcome],
                       row->reason.message);
        }
    }
    return written;
}

static bool write_tables(const Stress *stress, Markup markup, FILE *file) {
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        if (sweep->rows.count && !write_table(sweep, markup, file)) {
            return false;
        }
    }
    return true;
}

static bool write_conditions(const Stress *stress, Markup markup, FILE *file) {
    const DrawSettings *settings = &stress->desc->settings;
    bool written = write_provenance("The map grows until a frame takes too long, or memory or time "
                                    "runs out. A size is the map's side, in cells of 3 m.",
                                    &stress->provenance, markup, file);
    write_note(
        markup, file, "Frames: %dx%d, scale %g, camera %s%s, workload %s", settings->width,
        settings->height, settings->scale, MOTION_NAMES[stress->sweeps.items[0].subject.camera],
        settings->forward ? ", shaded forward" : "", digest_text(stress->provenance.workload).text);
    if (settings->traffic > 0) {
        write_note(markup, file, "Traffic: %g", settings->traffic);
    }
    return written;
}

bool stress_write_text(const Stress *stress, FILE *file) {
    return findings_finish(stress_findings(stress), MARKUP_TEXT, file) &&
           write_conditions(stress, MARKUP_TEXT, file) && write_tables(stress, MARKUP_TEXT, file);
}

// Rows are in the order listed, and a curve needs them by size.
static const StressRow *next_larger(const Sweep *sweep, int size) {
    const StressRow *next = NULL;
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (row->size > size && (!next || row->size < next->size)) {
            next = row;
        }
    }
    return next;
}

// A size that could not run is a cross along the top.
static void write_curve(const Chart *chart, const Sweep *sweep, int figure, int colour) {
    Curve curve = {.colour = colour};
    for (const StressRow *row = next_larger(sweep, 0); row; row = next_larger(sweep, row->size)) {
        double value = figure_of(row, figure);
        char hint[64];
        if (value > 0) {
            snprintf(hint, sizeof hint, "size %d: %.*f %s", row->size, decimals_for(value), value,
                     chart->y.title);
            chart_point(chart, &curve, row->size, value, hint);
        } else {
            snprintf(hint, sizeof hint, "size %d: %s", row->size, OUTCOME_NAMES[row->outcome]);
            chart_gap(chart, &curve, row->size, hint);
        }
    }
}

// A figure against the size: for each strategy or, with only one, beside a second figure.
typedef struct Plot {
    const char *title, *explanation, *unit;
    Figure figures[2];
    double budget; // 0 for none
} Plot;

static void write_plot(const Stress *stress, const Plot *plot, FILE *file) {
    bool alone = stress->sweeps.count == 1;
    int curves = alone ? 2 : (int)stress->sweeps.count;
    Axis x = {"the map's side, in cells of 3 m", .logarithmic = true};
    Axis y = {plot->unit, .logarithmic = true};
    axis_include(&y, plot->budget);
    for (int curve = 0; curve < curves; curve++) {
        const Sweep *sweep = &stress->sweeps.items[alone ? 0 : curve];
        for (size_t i = 0; i < sweep->rows.count; i++) {
            axis_include(&x, sweep->rows.items[i].size);
            axis_include(&y,
                         figure_of(&sweep->rows.items[i], (int)plot->figures[alone ? curve : 0]));
        }
    }
    write_heading(plot->title, MARKUP_HTML, file);
    write_explanation(plot->explanation, MARKUP_HTML, file);
    Chart chart = chart_of_curves(file, plot->title, x, y);
    if (plot->budget > 0) {
        chart_level(&chart, plot->budget, "budget");
    }
    for (int curve = 0; curve < curves; curve++) {
        write_curve(&chart, &stress->sweeps.items[alone ? 0 : curve],
                    (int)plot->figures[alone ? curve : 0], curve);
    }
    chart_end(&chart);
    key_begin(file);
    for (int curve = 0; curve < curves; curve++) {
        const Sweep *sweep = &stress->sweeps.items[alone ? 0 : curve];
        if (sweep->rows.count) {
            key_add(file, curve,
                    alone ? FIGURE_NAMES[plot->figures[curve]] : sweep_meaning(stress, sweep).text);
        }
    }
    key_end(file);
}

bool stress_write_html(const Stress *stress, FILE *file) {
    const Plot plots[] = {
        {"Frame time",
         "The median frame as the map grows. A strategy gives out where its curve crosses the "
         "budget, or at a cross, where it ran out of memory or time. Both scales are logarithmic.",
         "ms",
         {FIGURE_MEDIAN, FIGURE_P99},
         stress->desc->budget_ms},
        {"Generation time",
         "The first frame starts from empty caches, and builds all that it shows.",
         "ms",
         {FIGURE_FIRST_FRAME, FIGURE_GENERATION},
         0},
        {"Memory",
         "The most that the process held.",
         "MiB",
         {FIGURE_PEAK_MEMORY, FIGURE_ESTIMATE},
         (double)memory_budget(&stress->desc->settings) / MIB},
    };
    html_begin("citymark stress test", file);
    bool written = findings_finish(stress_findings(stress), MARKUP_HTML, file);
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        write_plot(stress, &plots[i], file);
    }
    written = written && write_conditions(stress, MARKUP_HTML, file);
    write_title("Each size", MARKUP_HTML, file);
    write_explanation(
        "Layout is the time to place every lot of the map. 99% of the frames were faster "
        "than p99. The estimate is of memory, from the options alone. “× fill” is the "
        "frame's time over that of a reference pass, which fills the screen with one texture.",
        MARKUP_HTML, file);
    written = written && write_tables(stress, MARKUP_HTML, file);
    html_end(file);
    return written;
}
