// The CSV report: a row for each case, with what is needed to pool the rows of many runs.
#include "bench/report/reports.h"

static void add_header(Table *table) {
    table_names(table, "merge,batch,detail,cull,camera,status,reason");
    for (int measure = TIME_MEASURES; measure < MEASURE_COUNT; measure++) {
        table_names(table, measure_name(measure));
    }
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        table_cell(table, "%s_median_ms", measure_name(measure));
    }
    table_names(table, "frame_p95_ms,frame_p99_ms,frame_max_ms,one_percent_low_fps,first_frame_ms,"
                       "gpu_bytes,speedup,speedup_low,speedup_high,same_merge_pixels,"
                       "other_merge_pixels,fill_floor_ms,peak_rss_mb,digest," PROVENANCE_COLUMNS);
    table_end_row(table);
}

static double pixels_of(const Match *match) {
    return match->reference ? (double)match->differing : NAN;
}

static void add_figures(Table *table, const CaseResult *result) {
    bool ran = case_ran(result);
    for (int measure = TIME_MEASURES; measure < MEASURE_COUNT; measure++) {
        table_exact(table, ran ? round(result->summaries[measure].median) : NAN);
    }
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        table_exact(table, ran ? result->summaries[measure].median : NAN);
    }
    const Summary *frame = &result->summaries[MEASURE_FRAME];
    const double figures[] = {
        frame->p95,
        frame->p99,
        frame->max,
        ran ? one_percent_low(result) : NAN,
        result->first_frame_ms,
        (double)result->gpu_bytes,
        result->speedup.ratio,
        result->speedup.low,
        result->speedup.high,
        pixels_of(&result->same_merge),
        pixels_of(&result->other_merge),
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        table_exact(table, ran ? figures[i] : NAN);
    }
}

bool bench_write_csv(const Results *results, FILE *file) {
    Table table = {0};
    add_header(&table);
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        table_strategy(&table, &result->subject.strategy);
        table_names(&table, MOTION_NAMES[result->subject.camera]);
        table_names(&table, case_ran(result) ? "ok" : "skipped");
        table_cell(&table, "%s", result->refusal.message);
        add_figures(&table, result);
        table_exact(&table, results->fill_floor_ms);
        table_exact(&table, results->peak_rss_mb);
        table_names(&table, digest_text(results->census.digest).text);
        table_provenance(&table, &results->provenance);
        table_end_row(&table);
    }
    return table_finish(&table, MARKUP_CSV, file);
}
