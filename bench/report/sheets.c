#include "bench/report/sheets.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "bench/pictures.h"
#include "bench/report/reports.h"

typedef struct Sheet {
    const char *title, *explanation;
    void (*add_header)(Table *table, const Results *results, Markup markup); // or else these
    const char *columns;
    void (*add_cells)(Table *table, const Results *results, const CaseResult *result);
} Sheet;

static void add_speed_header(Table *table, const Results *results, Markup markup) {
    table_names(table, "draws,triangles,ms");
    table_names(table, results->blank ? "" : fill_heading(markup));
    table_names(table, "speed-up,95% interval");
}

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
    if (!results->blank) {
        table_real(table, median / results->fill_layer_ms);
    }
    add_speedup(table, result);
}

static void add_changes(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    static const Measure COUNTS[] = {MEASURE_BUFFER_SWITCHES,  MEASURE_UNIFORM_UPDATES,
                                     MEASURE_RANGE_BINDS,      MEASURE_TEXTURE_BINDS,
                                     MEASURE_PROGRAM_SWITCHES, MEASURE_TRIANGLES_DRAWN};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        table_count(table, result->summaries[COUNTS[i]].median);
    }
}

static void add_spread(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    const Summary *frame = &result->summaries[MEASURE_FRAME];
    table_real(table, frame->p95);
    table_real(table, frame->p99);
    table_real(table, frame->max);
    table_real(table, result->first_frame_ms);
    table_real(table, one_percent_low(result));
    table_real(table, counted_mib(&result->device));
    table_real(table, (double)result->device.estimated_bytes / MIB);
}

static void add_stages_header(Table *table, const Results *results, Markup markup) {
    (void)results, (void)markup;
    for (int measure = 0; measure <= MEASURE_GPU; measure++) {
        table_names(table, measure_name(measure));
    }
}

static void add_stages(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    for (int measure = 0; measure <= MEASURE_GPU; measure++) {
        table_real(table, result->summaries[measure].mean);
    }
}

static void add_passes_header(Table *table, const Results *results, Markup markup) {
    (void)results, (void)markup;
    for (int pass = 0; pass < GPU_PASS_COUNT; pass++) {
        table_names(table, GPU_PASS_NAMES[pass]);
    }
}

static void add_passes(Table *table, const Results *results, const CaseResult *result) {
    (void)results;
    for (int pass = 0; pass < GPU_PASS_COUNT; pass++) {
        table_real(table, mean_pass_ms(&result->device, pass));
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
    table_names(table, failed_match(result) ? "FAILED"
                       : result->blank      ? "blank"
                       : checked            ? "ok"
                                            : "alone");
}

static const Sheet SPEED = {
    "The median frame",
    "The speed-up is against the first case. Its interval says how sure that is, and “within "
    "noise” that there may be none.",
    add_speed_header, .add_cells = add_speed};
static const Sheet CHANGES = {
    "State changes, and the triangles drawn, in the median frame",
    "The calls between draws that switch buffers, set a shader's constants, bind a range of a "
    "uniform buffer, choose a texture, and choose a shader. The device counts the triangles that "
    "it draws, after any culling of its own.",
    .columns = "buffers,uniforms,ranges,textures,programs,drawn", add_changes};
static const Sheet SPREAD = {
    "Slow frames and memory",
    "95% of the frames were faster than p95, and 99% than p99. The first frame starts from empty "
    "caches. The 1% low is the rate of the slowest hundredth. GPU MiB counts the bytes of the "
    "meshes. What a driver adds for each buffer cannot be counted, so the last column assumes it.",
    .columns = "p95 ms,p99 ms,max ms,first ms,1% low fps,GPU MiB,+ estimated", add_spread};
static const Sheet STAGES = {
    "Stages, in mean ms a frame",
    "The stages of the chart above. “gpu” is the device's own timer, where it can be trusted.",
    add_stages_header, .add_cells = add_stages};
static const Sheet PASSES = {
    "Passes on the device, in mean ms a frame",
    "The device's own timers: shadow maps, buildings in full and as boxes, the ground, deferred "
    "shading, the distant city, sky and land, and resolving the samples.",
    add_passes_header, .add_cells = add_passes};
static const Sheet REBUILT = {
    "Rebuilt in the mean frame",
    "A new city is made for the frame, as far as it is seen: districts are divided into lots, and "
    "their buildings and ground become meshes. On a map the footprints stay as they were read, and "
    "the ground, which takes no seed, keeps its meshes. Wall lines and the shapes of boxes are "
    "kept where the seed changes no "
    "height. Every building is dressed and meshed anew.",
    .columns = "districts,lots,meshes,uploaded MiB", add_rebuilt};
static const Sheet PICTURES = {
    "Differing pixels, at the worst pose",
    "A strategy must not win by drawing less. With the same triangles no pixel may differ, and "
    "with "
    "another merge level one in a thousand. A case that is “alone” has none to be compared with.",
    .columns = "same merge,other merge,check", add_pictures};

unsigned shown_switches(const Results *results, const CaseResult *first) {
    unsigned varying = varying_switches(results, first);
    unsigned basic = (1U << BASIC_SWITCHES) - 1;
    return varying >> BASIC_SWITCHES
               ? varying
               : basic & ~((unsigned)(results->provenance.model.objects > 0) << SWITCH_MERGE);
}

static bool write_sheet(const Sheet *sheet, const Results *results, const CaseResult *first,
                        Markup markup, FILE *file) {
    write_heading(sheet->title, markup, file);
    write_explanation(sheet->explanation, markup, file);
    unsigned switches = shown_switches(results, first);
    Table table = {.text_columns = 1 + __builtin_popcount(switches)};
    table_names(&table, "#");
    table_switches(&table, NULL, switches);
    if (sheet->add_header) {
        sheet->add_header(&table, results, markup);
    } else {
        table_names(&table, sheet->columns);
    }
    table_end_row(&table);
    for (const CaseResult *result = first; result; result = next_in_group(results, result)) {
        table_cell(&table, "%d", case_number(results, result));
        table_switches(&table, &result->subject.strategy, switches);
        sheet->add_cells(&table, results, result);
        table_end_row(&table);
    }
    return table_finish(&table, markup, file);
}

bool write_speed_table(const Results *results, const CaseResult *first, Markup markup, FILE *file) {
    const Strategy *strategy = &first->subject.strategy;
    unsigned common = switches_named(strategy) & ~shown_switches(results, first);
    bool written = write_sheet(&SPEED, results, first, markup, file);
    if (!results->blank) {
        write_explanation(FILL_EXPLANATION, markup, file);
    }
    if (common) {
        write_note(markup, file, "All of them: %s", switches_label(strategy, common).text);
    }
    return written;
}

bool write_detail_tables(const Results *results, const CaseResult *first, Markup markup,
                         FILE *file) {
    const Sheet *const sheets[] = {
        &CHANGES,
        &SPREAD,
        &STAGES,
        first->device.pass_frames && !results->blank ? &PASSES : NULL,
        case_regen(&results->workload, &first->subject).kind != REGEN_OFF ? &REBUILT : NULL,
        results->blank ? NULL : &PICTURES,
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        if (sheets[i] && !write_sheet(sheets[i], results, first, markup, file)) {
            return false;
        }
    }
    return true;
}

static Label rounds_text(const Results *results) {
    size_t fewest = results->rounds.count;
    size_t most = 0;
    for (const CaseResult *first = NULL; (first = next_group(results, first));) {
        size_t rounds = first->samples.count / (size_t)results->workload.frames;
        fewest = min_size(fewest, rounds);
        most = max_size(most, rounds);
    }
    Label label;
    if (fewest < most) {
        snprintf(label.text, sizeof label.text, "rounds %zu to %zu", fewest, most);
    } else {
        snprintf(label.text, sizeof label.text, "rounds %zu", most);
    }
    return label;
}

bool write_conditions(const char *introduction, const Results *results, Markup markup, FILE *file) {
    bool written = write_provenance(introduction, &results->provenance, markup, file);
    const Workload *workload = &results->workload;
    const DrawSettings *settings = &workload->settings;
    const CityOptions *city = city_options(workload->city);
    if (results->provenance.model.objects > 0) {
        write_note(markup, file, "Model: %dx%d, digest %s", city->width, city->depth,
                   digest_text(results->census.digest).text);
    } else if (fixed_suite(results) == SUITE_NONE) {
        write_note(markup, file, "City: %dx%d cells, seed %u, %llu building%s, digest %s",
                   city->width, city->depth, city->seed,
                   (unsigned long long)results->census.buildings, PLURAL(results->census.buildings),
                   digest_text(results->census.digest).text);
    }
    write_note(markup, file, "Frames: %dx%d, scale %g, quality %s, %d a round, %s, workload %s",
               settings->width, settings->height, settings->scale,
               fixed_suite(results) == SUITE_SCORE ? "by trial" : QUALITY_NAMES[settings->quality],
               workload->frames, rounds_text(results).text,
               digest_text(results->provenance.workload).text);
    if (settings->traffic > 0) {
        write_note(markup, file, "Traffic: %g", settings->traffic);
    }
    if (settings->date.year) {
        write_note(markup, file, "Date: %s", date_text(settings->date).text);
    }
    if (settings->forward) {
        write_note(markup, file,
                   "Shading: forward in every case, as deferred shading reads no "
                   "texture while it draws");
    }
    if (!results->blank) {
        write_note(markup, file, "Fill floor: %.*f ms alone, %.*f ms among many layers",
                   decimals_for(results->fill_floor_ms), results->fill_floor_ms,
                   decimals_for(results->fill_layer_ms), results->fill_layer_ms);
    }
    if (!results->blank && results->software) {
        write_note(markup, file,
                   "The device is a software renderer: it fills pixels on the same processor, and "
                   "its work on vertices counts as submitting.");
    }
    write_note(markup, file, "Peak memory: %.0f MiB", results->peak_rss_mb);
    if (results->interrupted) {
        write_note(markup, file, "Interrupted: each case shows the rounds it finished");
    }
    return written;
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
        write_note(markup, file, "#%zu %s: %s", i + 1, case_label(&result->subject).text,
                   result->refusal.message);
    }
}
