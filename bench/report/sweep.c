#include "bench/report/sweep.h"

#include "base/memory.h"
#include "bench/report/chart.h"
#include "bench/report/common.h"

// The figures of a row that the tables and the curves show.
typedef enum Figure {
    FIGURE_GENERATION,
    FIGURE_FIRST_FRAME,
    FIGURE_MEDIAN,
    FIGURE_P99,
    FIGURE_PEAK_MEMORY,
    FIGURE_ESTIMATE,
    FIGURE_COUNT
} Figure;

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "laying out the whole map", "the first frame", "median", "p99",
    "peak of the process",      "estimate"};

// NaN where it was not measured.
static double figure_of(const StressRow *row, int figure) {
    const Summary *frame = &row->summaries[MEASURE_FRAME];
    const double figures[FIGURE_COUNT] = {row->generation_ms, row->first_frame_ms,
                                          frame->median,      frame->p99,
                                          row->peak_rss_mb,   row->estimate_mb};
    return row_ran(row) || figure == FIGURE_ESTIMATE ? figures[figure] : NAN;
}

static bool write_table(const Sweep *sweep, Markup markup, FILE *file) {
    write_heading("Sizes", markup, file);
    Table table = {.text_columns = 2};
    table_names(&table, "size,status,buildings,layout ms,first ms,median ms,p99 ms,peak MiB,"
                        "estimate,floors");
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
        table_real(&table, figure_of(row, FIGURE_MEDIAN) / row->fill_floor_ms);
        table_end_row(&table);
    }
    return table_finish(&table, markup, file);
}

static void write_verdict(const Sweep *sweep, Markup markup, FILE *file) {
    const StressRow *largest = sweep_largest(sweep);
    const StressRow *stopper = sweep_stopper(sweep);
    write_heading("The limit", markup, file);
    if (largest) {
        write_note(markup, file, "The largest size within %g ms is %d, with %llu buildings.",
                   sweep->desc->budget_ms, largest->size, (unsigned long long)largest->buildings);
    } else {
        write_note(markup, file, "No size ran within %g ms.", sweep->desc->budget_ms);
    }
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (row == stopper || !row_ran(row)) {
            write_note(markup, file, "Size %d%s (%s): %s.", row->size,
                       largest && row == stopper ? ", the next" : "", OUTCOME_NAMES[row->outcome],
                       row->reason.message);
        }
    }
    if (!stopper) {
        write_note(markup, file, "No larger size %s.",
                   largest && largest->size == MAX_MAP_CELLS ? "exists" : "was tried");
    }
}

static bool write_summary(const Sweep *sweep, Markup markup, FILE *file) {
    if (!write_preamble("citymark stress test", &sweep->provenance, markup, file)) {
        return false;
    }
    write_note(markup, file, "Strategy: %s. Workload %s",
               strategy_label(&sweep->desc->settings.strategy).text,
               digest_text(sweep->provenance.workload).text);
    if (!write_table(sweep, markup, file)) {
        return false;
    }
    write_verdict(sweep, markup, file);
    return true;
}

bool sweep_write_text(const Sweep *sweep, FILE *file) {
    return write_summary(sweep, MARKUP_TEXT, file);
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

static void write_curve(const Chart *chart, const Sweep *sweep, int figure, int colour) {
    double last_x = NAN;
    double last_y = NAN;
    for (const StressRow *row = next_larger(sweep, 0); row; row = next_larger(sweep, row->size)) {
        double value = figure_of(row, figure);
        if (!(value > 0)) {
            continue;
        }
        double x = axis_pixel(&chart->x, row->size);
        double y = axis_pixel(&chart->y, value);
        if (!isnan(last_x)) {
            fprintf(chart->file, "<polyline class=c%d points='%.1f,%.1f %.1f,%.1f'/>", colour,
                    last_x, last_y, x, y);
        }
        fprintf(chart->file,
                "<circle class=c%d cx=%.1f cy=%.1f r=4><title>size %d: %.*f %s</title></circle>\n",
                colour, x, y, row->size, decimals_for(value), value, chart->y.title);
        last_x = x;
        last_y = y;
    }
}

// Two figures in a row, against the size. `budget` may be 0 for none.
static void write_curves(const Sweep *sweep, const char *title, const char *unit, int first,
                         double budget, FILE *file) {
    enum { CURVES = 2 };
    Axis x = {"the map's side, in cells", .logarithmic = true};
    Axis y = {unit, .logarithmic = true};
    axis_include(&y, budget);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        axis_include(&x, sweep->rows.items[i].size);
        for (int curve = 0; curve < CURVES; curve++) {
            axis_include(&y, figure_of(&sweep->rows.items[i], first + curve));
        }
    }
    Chart chart = chart_of_curves(file, title, x, y);
    if (budget > 0) {
        chart_rule(&chart, &chart.y, budget, "budget");
    }
    for (int curve = 0; curve < CURVES; curve++) {
        write_curve(&chart, sweep, first + curve, curve);
    }
    chart_end(&chart, FIGURE_NAMES + first, CURVES);
}

bool sweep_write_html(const Sweep *sweep, FILE *file) {
    if (!write_summary(sweep, MARKUP_HTML, file)) {
        return false;
    }
    write_curves(sweep, "Frame time", "ms", FIGURE_MEDIAN, sweep->desc->budget_ms, file);
    write_curves(sweep, "Generation time", "ms", FIGURE_GENERATION, 0, file);
    write_curves(sweep, "Memory", "MiB", FIGURE_PEAK_MEMORY,
                 (double)memory_budget(&sweep->desc->settings) / MIB, file);
    html_end(file);
    return true;
}

static json_t *row_json(const StressRow *row) {
    json_t *object =
        json_pack("{si ss so}", "size", row->size, "status", OUTCOME_NAMES[row->outcome],
                  "estimate_mb", number_json(row->estimate_mb));
    if (row->outcome != OUTCOME_OK) {
        object = json_with_field(object, "reason", text_json(row->reason.message));
    }
    if (!row_ran(row)) {
        return object;
    }
    json_t *times = json_object();
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        times =
            json_with_field(times, measure_name(measure), summary_json(row->summaries[measure]));
    }
    for (int measure = MEASURE_DRAWS; measure <= MEASURE_TRIANGLES; measure++) {
        object = json_with_field(object, measure_name(measure),
                                 json_integer(llround(row->summaries[measure].median)));
    }
    object = json_with_field(object, "buildings", json_integer((json_int_t)row->buildings));
    object = json_with_field(object, "generation_ms", number_json(row->generation_ms));
    object = json_with_field(object, "first_frame_ms", number_json(row->first_frame_ms));
    object = json_with_field(object, "fill_floor_ms", number_json(row->fill_floor_ms));
    object = json_with_field(object, "peak_rss_mb", number_json(row->peak_rss_mb));
    return json_with_field(object, "ms", times);
}

static json_t *size_json(const StressRow *row) {
    return row ? json_integer(row->size) : json_null();
}

bool sweep_write_json(const Sweep *sweep, FILE *file) {
    json_t *rows = json_array();
    for (size_t i = 0; i < sweep->rows.count; i++) {
        rows = json_with_item(rows, row_json(&sweep->rows.items[i]));
    }
    json_t *body = json_pack("{so so so so}", "budget_ms", number_json(sweep->desc->budget_ms),
                             "largest_size", size_json(sweep_largest(sweep)), "next_size",
                             size_json(sweep_stopper(sweep)), "rows", rows);
    return json_finish(report_json(&sweep->provenance, body), JSON_INDENT(1), file);
}

bool sweep_write_csv(const Sweep *sweep, FILE *file) {
    Table table = {0};
    table_names(&table, "size,status,reason,buildings,generation_ms,first_frame_ms,frame_median_ms,"
                        "frame_p99_ms,peak_rss_mb,estimate_mb,fill_floor_ms," PROVENANCE_COLUMNS);
    table_end_row(&table);
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        table_exact(&table, row->size);
        table_names(&table, OUTCOME_NAMES[row->outcome]);
        table_cell(&table, "%s", row->reason.message);
        table_exact(&table, row_ran(row) ? (double)row->buildings : NAN);
        for (int figure = 0; figure < FIGURE_COUNT; figure++) {
            table_exact(&table, figure_of(row, figure));
        }
        table_exact(&table, row_ran(row) ? row->fill_floor_ms : NAN);
        table_provenance(&table, &sweep->provenance);
        table_end_row(&table);
    }
    return table_finish(&table, MARKUP_CSV, file);
}
