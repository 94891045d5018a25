// The tables of a benchmark run, for a terminal of 100 columns and for the page.
#include "base/memory.h"
#include "bench/pictures.h"
#include "bench/report/reports.h"

#define CASE_COLUMNS "#,merge,batch,detail,cull,"
enum { CASE_COLUMN_COUNT = 5 };

const CaseResult *next_case(const Results *results, MotionKind camera, const CaseResult *previous) {
    const CaseResult *end = results->cases.items + results->cases.count;
    for (const CaseResult *next = previous ? previous + 1 : results->cases.items; next < end;
         next++) {
        if (case_ran(next) && next->subject.camera == camera) {
            return next;
        }
    }
    return NULL;
}

typedef struct Sheet {
    const char *title;
    const char *columns;
    void (*add_cells)(Table *table, const Results *results, const CaseResult *result);
} Sheet;

static void add_speedup(Table *table, const CaseResult *result) {
    Ratio speedup = result->speedup;
    int decimals = decimals_for(speedup.ratio);
    if (result == result->baseline) {
        table_names(table, "1x,baseline");
        return;
    }
    table_cell(table, "%.*fx", decimals, speedup.ratio);
    if (within_noise(speedup)) {
        table_cell(table, "within noise");
    } else {
        table_cell(table, "%.*f-%.*f", decimals, speedup.low, decimals, speedup.high);
    }
}

static void add_speed(Table *table, const Results *results, const CaseResult *result) {
    double median = result->summaries[MEASURE_FRAME].median;
    table_count(table, result->summaries[MEASURE_DRAWS].median);
    table_count(table, result->summaries[MEASURE_TRIANGLES].median);
    table_real(table, median);
    table_real(table, median / results->fill_floor_ms);
    add_speedup(table, result);
}

static void add_spread(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    const Summary *frame = &result->summaries[MEASURE_FRAME];
    table_real(table, frame->p95);
    table_real(table, frame->p99);
    table_real(table, frame->max);
    table_real(table, result->first_frame_ms);
    table_real(table, one_percent_low(result));
    table_real(table, (double)result->gpu_bytes / MIB);
}

static void add_stages(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    for (int measure = 0; measure <= MEASURE_GPU; measure++) {
        table_real(table, result->summaries[measure].mean);
    }
}

static void add_rebuilt(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    const Summary *summaries = result->summaries;
    table_count(table, summaries[MEASURE_DISTRICTS_BUILT].mean);
    table_count(table, summaries[MEASURE_LOTS_BUILT].mean);
    table_count(table, summaries[MEASURE_MESHES_BUILT].mean);
    table_real(table, summaries[MEASURE_BYTES_UPLOADED].mean / MIB);
}

static void add_match(Table *table, const Results *results, const CaseResult *result,
                      const Match *match) {
    if (!match->reference) {
        table_cell(table, "-");
    } else if (match->reference == result) {
        table_cell(table, "reference");
    } else {
        table_cell(table, "%zu from #%d", match->differing, case_number(results, match->reference));
    }
}

static void add_pictures(Table *table, const Results *results, const CaseResult *result) {
    add_match(table, results, result, &result->same_merge);
    add_match(table, results, result, &result->other_merge);
    bool checked = result->same_merge.reference != result || result->other_merge.reference;
    table_cell(table, "%s", failed_match(result) ? "FAILED" : checked ? "ok" : "alone");
}

static const Sheet SPEED = {
    "The median frame", CASE_COLUMNS "draws,triangles,ms,floors,speed-up,95% interval", add_speed};
static const Sheet SPREAD = {"Slow frames and memory",
                             CASE_COLUMNS "p95 ms,p99 ms,max ms,first ms,1% low fps,GPU MiB",
                             add_spread};
static const Sheet STAGES = {"Stages, in mean ms a frame",
                             CASE_COLUMNS "layout,plan,mesh,upload,cull,far,submit,gpu",
                             add_stages};
static const Sheet REBUILT = {"Rebuilt in the mean frame",
                              CASE_COLUMNS "districts,lots,meshes,uploaded MiB", add_rebuilt};
static const Sheet PICTURES = {"Differing pixels, at the worst pose",
                               CASE_COLUMNS "same merge,other merge,check", add_pictures};

static bool write_sheet(const Sheet *sheet, const Results *results, MotionKind camera,
                        Markup markup, FILE *file) {
    char title[80];
    snprintf(title, sizeof title, "%s (camera %s)", sheet->title, MOTION_NAMES[camera]);
    write_heading(markup == MARKUP_HTML ? sheet->title : title, markup, file);
    Table table = {.text_columns = CASE_COLUMN_COUNT};
    table_names(&table, sheet->columns);
    table_end_row(&table);
    for (const CaseResult *result = NULL; (result = next_case(results, camera, result));) {
        table_cell(&table, "%d", case_number(results, result));
        table_strategy(&table, &result->subject.strategy);
        sheet->add_cells(&table, results, result);
        table_end_row(&table);
    }
    return table_finish(&table, markup, file);
}

bool write_speed_table(const Results *results, MotionKind camera, Markup markup, FILE *file) {
    return write_sheet(&SPEED, results, camera, markup, file);
}

bool write_detail_tables(const Results *results, MotionKind camera, Markup markup, FILE *file) {
    return write_sheet(&SPREAD, results, camera, markup, file) &&
           write_sheet(&STAGES, results, camera, markup, file) &&
           (results->workload.regen.kind == REGEN_OFF ||
            write_sheet(&REBUILT, results, camera, markup, file)) &&
           write_sheet(&PICTURES, results, camera, markup, file);
}

void write_conditions(const Results *results, Markup markup, FILE *file) {
    const Workload *workload = &results->workload;
    const CityOptions *city = city_options(workload->city);
    write_note(markup, file, "City: %dx%d cells, seed %u, %llu buildings, digest %s", city->width,
               city->depth, city->seed, (unsigned long long)results->census.buildings,
               digest_text(results->census.digest).text);
    write_note(markup, file, "Frames: %dx%d, quality %s, %d a round, rounds %d, workload %s",
               workload->settings.width, workload->settings.height,
               QUALITY_NAMES[workload->settings.quality], workload->frames, workload->rounds,
               digest_text(results->provenance.workload).text);
    write_note(markup, file, "Fill floor: %.*f ms. Peak memory: %.0f MiB",
               decimals_for(results->fill_floor_ms), results->fill_floor_ms, results->peak_rss_mb);
    if (results->interrupted) {
        write_note(markup, file, "Interrupted in round %zu: each case shows the rounds it finished",
                   results->rounds.count);
    }
}

void write_skipped(const Results *results, Markup markup, FILE *file) {
    bool first = true;
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        if (case_ran(result)) {
            continue;
        }
        if (first) {
            write_heading("Skipped", markup, file);
            first = false;
        }
        write_note(markup, file, "#%zu %s, %s: %s", i + 1,
                   strategy_label(&result->subject.strategy).text,
                   MOTION_NAMES[result->subject.camera], result->refusal.message);
    }
}

bool bench_write_text(const Results *results, FILE *file) {
    if (!write_preamble("citymark benchmark", &results->provenance, MARKUP_TEXT, file)) {
        return false;
    }
    write_conditions(results, MARKUP_TEXT, file);
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        MotionKind camera = result->subject.camera;
        if (result == result->baseline &&
            !(write_speed_table(results, camera, MARKUP_TEXT, file) &&
              write_detail_tables(results, camera, MARKUP_TEXT, file))) {
            return false;
        }
    }
    write_skipped(results, MARKUP_TEXT, file);
    return true;
}
