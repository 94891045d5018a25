// A stress run for people to read.
#include "bench/report/sweep.h"

#include "base/memory.h"
#include "bench/report/chart.h"
#include "bench/report/common.h"

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "laying out the whole map", "the first frame", "median",     "p99",
    "peak of the process",      "estimate",        "regenerated"};

double figure_of(const StressRow *row, int figure) {
    const Summary *frame = &row->summaries[MEASURE_FRAME];
    const double figures[FIGURE_COUNT] = {row->generation_ms, row->first_frame_ms, frame->median,
                                          frame->p99,         row->peak_rss_mb,    row->estimate_mb,
                                          row->regenerated_ms};
    return row_ran(row) || figure == FIGURE_ESTIMATE ? figures[figure] : NAN;
}

static bool drew_any(const Stress *stress) {
    bool drew = false;
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        for (size_t row = 0; row < sweep->rows.count; row++) {
            drew |= row_ran(&sweep->rows.items[row]) && !sweep->rows.items[row].blank;
        }
    }
    return drew;
}

static bool write_table(const Sweep *sweep, bool with_fill, Markup markup, FILE *file) {
    Table table = {.text_columns = 2};
    table_names(&table,
                sweep->subject.strategy.of_model ? "size,status,objects" : "size,status,buildings");
    table_names(&table, "layout ms,first ms,median ms,p99 ms,peak MiB,"
                        "estimate,regen ms");
    table_names(&table, with_fill ? fill_heading(markup) : "");
    table_end_row(&table);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        table_count(&table, row->size);
        table_names(&table, OUTCOME_NAMES[row->outcome]);
        table_count(&table, row_ran(row) ? (double)row->buildings : NAN);
        for (int figure = 0; figure < FIGURE_COUNT; figure++) {
            table_real(&table, figure_of(row, figure));
        }
        if (with_fill) {
            table_real(&table, figure_of(row, FIGURE_MEDIAN) / row->fill_layer_ms);
        }
    }
    bool written = table_finish(&table, markup, file);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (!row_ran(row) && row != sweep_limit(sweep, FRAME_WARM).next) {
            write_note(markup, file, "Size %d (%s): %s.", row->size, OUTCOME_NAMES[row->outcome],
                       row->reason.message);
        }
    }
    return written;
}

static bool write_sweep(const Stress *stress, const Sweep *sweep, Markup markup, FILE *file) {
    const Strategy *strategy = &sweep->subject.strategy;
    write_heading(strategy_label(strategy).text, markup, file);
    for (Switch which = 0; markup == MARKUP_HTML && which < SWITCH_COUNT; which++) {
        if (switches_named(strategy) >> which & 1) {
            fprintf(file, "<p><code>--%s %s</code>: %s</p>\n", SWITCHES[which].name,
                    switch_text(strategy, which).text, switch_meaning(strategy, which).text);
        }
    }
    return findings_finish(sweep_findings(stress, sweep), markup, file) &&
           (!sweep->rows.count || write_table(sweep, drew_any(stress), markup, file));
}

static bool write_tables(const Stress *stress, Markup markup, FILE *file) {
    bool written = true;
    for (size_t i = 0; written && i < stress->sweeps.count; i++) {
        written = write_sweep(stress, &stress->sweeps.items[i], markup, file);
    }
    return written;
}

static bool write_conditions(const Stress *stress, Markup markup, FILE *file) {
    const DrawSettings *settings = &stress->desc->settings;
    bool written =
        write_provenance(stress->provenance.model.objects
                             ? "Each strategy is timed on squares of copies of the model, with "
                               "warm caches and then with every mesh rebuilt in every frame."
                             : "Each strategy is timed on maps of many sizes, with warm caches and "
                               "then with a new city "
                               "in every frame. A size is the map's side, in cells of 3 m.",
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
    return findings_finish(stress_verdict(stress), MARKUP_TEXT, file) &&
           write_conditions(stress, MARKUP_TEXT, file) && write_tables(stress, MARKUP_TEXT, file);
}

// A size that could not run is a cross along the top.
static void write_curve(const Chart *chart, const Sweep *sweep, int figure, int colour) {
    Curve curve = {.colour = colour};
    for (const StressRow *row = row_after(sweep, 0); row; row = row_after(sweep, row->size)) {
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

// A figure against the size: for each strategy or, with only one, beside other figures.
typedef struct Plot {
    const char *title, *explanation, *unit;
    Figure figures[3];
    int figure_count;
    double budget; // 0 for none
} Plot;

static void write_plot(const Stress *stress, const Plot *plot, FILE *file) {
    bool alone = stress->sweeps.count == 1;
    int curves = alone ? plot->figure_count : (int)stress->sweeps.count;
    Axis x = {stress->provenance.model.objects ? "copies along a side"
                                               : "the map's side, in cells of 3 m",
              .logarithmic = true};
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
    write_explanation(plot->explanation, MARKUP_HTML, file);
}

bool stress_write_html(const Stress *stress, FILE *file) {
    const Plot plots[] = {
        {"Frame time",
         "The median frame as the map grows. A strategy gives out where its curve crosses the "
         "budget, or at a cross, where it ran out of memory or time. Both scales are logarithmic.",
         "ms",
         {FIGURE_MEDIAN, FIGURE_P99, FIGURE_REGENERATED},
         stress->desc->regenerates ? 2 : 3,
         stress->desc->budget_ms},
        {"Generation time",
         "The first frame starts from empty caches, and builds all that it shows. The budget is "
         "its own.",
         "ms",
         {FIGURE_FIRST_FRAME, FIGURE_GENERATION},
         2,
         stress->desc->first_frame_budget_ms},
        {"Memory",
         "The most that the process held.",
         "MiB",
         {FIGURE_PEAK_MEMORY, FIGURE_ESTIMATE},
         2,
         (double)memory_budget(&stress->desc->settings) / MIB},
    };
    html_begin("citymark stress test", file);
    bool written = findings_finish(stress_verdict(stress), MARKUP_HTML, file);
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        write_plot(stress, &plots[i], file);
    }
    written = written && write_conditions(stress, MARKUP_HTML, file);
    write_title("Each size", MARKUP_HTML, file);
    write_explanation(
        "Layout is the time to place every lot of the map. 99% of the frames were faster "
        "than p99. The estimate is of memory, from the options alone. “Regen” is the median "
        "frame that makes a new city.",
        MARKUP_HTML, file);
    if (drew_any(stress)) {
        write_explanation(FILL_EXPLANATION, MARKUP_HTML, file);
    }
    written = written && write_tables(stress, MARKUP_HTML, file);
    html_end(file);
    return written;
}
