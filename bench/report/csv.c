// The CSV report: a row for each case, with what is needed to pool the rows of many runs.
// Scripts may count columns, so new ones go last.
#include "bench/report/reports.h"

// Fills either the header or a case's row, so that a column's name stands beside its value.
typedef struct CsvRow {
    Table *table;
    const CaseResult *result;
    bool header;
} CsvRow;

static void add_text(const CsvRow *row, const char *name, const char *text) {
    table_cell(row->table, "%s", row->header ? name : text);
}

// Empty where the case was skipped, unless it is the whole run's.
static void add_figure(const CsvRow *row, const char *name, const char *suffix, double value) {
    if (row->header) {
        table_cell(row->table, "%s%s", name, suffix);
    } else {
        table_exact(row->table, case_ran(row->result) ? value : NAN);
    }
}

static void add_run_figure(const CsvRow *row, const char *name, double value) {
    if (row->header) {
        table_names(row->table, name);
    } else {
        table_exact(row->table, value);
    }
}

static void add_measure(const CsvRow *row, int measure) {
    double median = row->result->summaries[measure].median;
    bool time = measure < TIME_MEASURES;
    add_figure(row, measure_name(measure), time ? "_median_ms" : "", time ? median : round(median));
}

static void add_ratio(const CsvRow *row, const char *name, Ratio ratio) {
    add_figure(row, name, "", ratio.ratio);
    add_figure(row, name, "_low", ratio.low);
    add_figure(row, name, "_high", ratio.high);
}

static double pixels_of(const Match *match) {
    return match->reference ? (double)match->differing : NAN;
}

static void add_first_columns(const CsvRow *row, const Results *results) {
    const CaseResult *result = row->result;
    const Summary *frame = &result->summaries[MEASURE_FRAME];
    table_switches(row->table, row->header ? NULL : &result->subject.strategy,
                   (1U << BASIC_SWITCHES) - 1);
    add_text(row, "camera", MOTION_NAMES[result->subject.camera]);
    add_text(row, "status", case_ran(result) ? "ok" : "skipped");
    add_text(row, "reason", result->refusal.message);
    for (int measure = MEASURE_DRAWS; measure <= MEASURE_BYTES_UPLOADED; measure++) {
        add_measure(row, measure);
    }
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        if (measure != STAGE_FAR) {
            add_measure(row, measure);
        }
    }
    add_figure(row, "frame_p95", "_ms", frame->p95);
    add_figure(row, "frame_p99", "_ms", frame->p99);
    add_figure(row, "frame_max", "_ms", frame->max);
    add_figure(row, "one_percent_low", "_fps", case_ran(result) ? one_percent_low(result) : NAN);
    add_figure(row, "first_frame", "_ms", result->first_frame_ms);
    add_figure(row, "gpu_bytes", "", (double)result->device.bytes);
    add_ratio(row, "speedup", result->speedup);
    add_figure(row, "same_merge", "_pixels", pixels_of(&result->same_merge));
    add_figure(row, "other_merge", "_pixels", pixels_of(&result->other_merge));
    add_run_figure(row, "fill_floor_ms", results->fill_floor_ms);
    add_run_figure(row, "peak_rss_mb", results->peak_rss_mb);
    add_text(row, "digest", digest_text(results->census.digest).text);
    table_provenance(row->table, row->header ? NULL : &results->provenance);
}

static void add_last_columns(const CsvRow *row, const Results *results) {
    const CaseResult *result = row->result;
    const DrawSettings *settings = &results->workload.settings;
    Suite suite = result->subject.suite;
    table_switches(row->table, row->header ? NULL : &result->subject.strategy,
                   ~0U << BASIC_SWITCHES);
    for (int measure = MEASURE_UNIFORM_UPDATES; measure <= MEASURE_PROGRAM_SWITCHES; measure++) {
        add_measure(row, measure);
    }
    add_text(row, "suite", suite == SUITE_NONE ? "" : SUITE_NAMES[suite]);
    add_measure(row, STAGE_FAR);
    add_figure(row, "gpu_bytes", "_estimated", (double)result->device.estimated_bytes);
    add_figure(row, "step", "_from",
               result->previous ? (double)case_number(results, result->previous) : NAN);
    add_ratio(row, "step", result->previous ? result->step : (Ratio){NAN, NAN, NAN});
    add_figure(row, "pictures", "_blank", result->blank);
    for (int pass = 0; pass < GPU_PASS_COUNT; pass++) {
        add_figure(row, GPU_PASS_NAMES[pass], "_pass_ms", mean_pass_ms(&result->device, pass));
    }
    add_run_figure(row, "fill_layer_ms", results->fill_layer_ms);
    add_run_figure(row, "scale", settings->scale);
    add_run_figure(row, "forward", settings->forward);
    add_run_figure(row, "traffic", settings->traffic);
    const Trial *trial = result->subject.trial;
    add_text(row, "trial", trial ? trial->name : "");
    add_run_figure(row, "objects", trial && trial->objects ? (double)trial->objects : NAN);
    add_run_figure(row, "regenerated",
                   case_regen(&results->workload, &result->subject).kind == REGEN_FRAME);
    for (int measure = MEASURE_BUFFER_SWITCHES; measure < MEASURE_COUNT; measure++) {
        add_measure(row, measure);
    }
}

static void add_row(const CsvRow *row, const Results *results) {
    add_first_columns(row, results);
    add_last_columns(row, results);
    table_end_row(row->table);
}

bool bench_write_csv(const Results *results, FILE *file) {
    Table table = {0};
    static const CaseResult NO_CASE;
    add_row(&(CsvRow){&table, &NO_CASE, .header = true}, results);
    for (size_t i = 0; i < results->cases.count; i++) {
        add_row(&(CsvRow){&table, &results->cases.items[i], .header = false}, results);
    }
    return table_finish(&table, MARKUP_CSV, file);
}
