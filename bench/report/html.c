// A benchmark run as one page that needs no script and no other file.
#include "base/hash.h"
#include "bench/pictures.h"
#include "bench/report/chart.h"
#include "bench/report/image.h"
#include "bench/report/reports.h"
#include "bench/report/scale.h"
#include "bench/report/score_card.h"
#include "bench/report/sheets.h"

enum { MOST_DOTS = 300 };

static const char INTRODUCTION[] =
    "One scene is drawn in several ways, and each numbered case is timed. A draw is one call that "
    "hands triangles to the graphics driver. It has a price however few it hands over, which is "
    "why engines batch many things into one. The cases take turns, so a machine's slow minutes "
    "fall on all alike. Ranges in brackets are 95% confidence intervals.";

static const char *const STAGE_KEY[STAGE_COUNT + 1] = {
    [STAGE_LAYOUT] = "layout: placing lots",      [STAGE_PLAN] = "plan: walls and rooms",
    [STAGE_MESH] = "mesh: making triangles",      [STAGE_UPLOAD] = "upload: sending them",
    [STAGE_CULL] = "cull: choosing what to draw", [STAGE_FAR] = "far: the distant city",
    [STAGE_SUBMIT] = "submit: the draw calls",    [STAGE_COUNT] = "waiting for the device",
};

static const char *const CAMERA_MEANINGS[MOTION_COUNT] = {
    [MOTION_TOUR] = "flies a tour of the city",
    [MOTION_STREET] = "moves along a street at eye level",
    [MOTION_AERIAL] = "circles low over the roofs",
    [MOTION_OVERVIEW] = "circles far enough out to see the whole map",
    [MOTION_FIXED] = "stands still",
    [MOTION_PATH] = "follows the path that was given",
};

// One kind of chart with a row for each case.
typedef struct RowChart {
    const char *title;
    const char *explanation; // NULL for one that follows its group's title
    const char *axis;
    bool logarithmic;
    void (*fit)(Axis *axis, const CaseResult *result);
    void (*draw)(const Chart *chart, double y, const CaseResult *result);
    const char *const *key;
    int key_count;
} RowChart;

static void fit_median(Axis *axis, const CaseResult *result) {
    axis_include(axis, result->summaries[MEASURE_FRAME].median);
}

static void draw_median(const Chart *chart, double y, const CaseResult *result) {
    double median = result->summaries[MEASURE_FRAME].median;
    char text[64];
    snprintf(text, sizeof text, "%.*f ms", decimals_for(median), median);
    chart_bar(chart, y, 0, median, result == result->fastest ? 2 : 0, text);
    chart_note(chart, y, text);
}

static void fit_mean(Axis *axis, const CaseResult *result) {
    axis_include(axis, result->summaries[MEASURE_FRAME].mean);
}

// Means, because they add up to the frame and medians do not.
static void draw_stages(const Chart *chart, double y, const CaseResult *result) {
    double frame = result->summaries[MEASURE_FRAME].mean;
    double start = 0;
    for (int stage = 0; stage <= STAGE_COUNT; stage++) {
        double ms = stage < STAGE_COUNT ? result->summaries[stage].mean : fmax(frame - start, 0);
        char hint[64];
        snprintf(hint, sizeof hint, "%s: %.*f ms",
                 stage < STAGE_COUNT ? STAGE_NAMES[stage] : "wait", decimals_for(ms), ms);
        chart_bar(chart, y, start, start + ms, stage, hint);
        start += ms;
    }
}

static void fit_samples(Axis *axis, const CaseResult *result) {
    for (size_t i = 0; i < result->samples.count; i++) {
        axis_include(axis, result->samples.items[i].values[MEASURE_FRAME]);
    }
}

static void draw_samples(const Chart *chart, double y, const CaseResult *result) {
    const Summary *frame = &result->summaries[MEASURE_FRAME];
    size_t stride = result->samples.count / MOST_DOTS + 1;
    fprintf(chart->file, "<line class=grid x2=100%% y1=%.0f y2=%.0f /><g class=dots>", y, y);
    for (size_t i = 0; i < result->samples.count; i++) {
        double ms = result->samples.items[i].values[MEASURE_FRAME];
        if (i % stride == 0 || ms >= frame->p99) {
            fprintf(chart->file, "<circle cx=%.1f%% cy=%.0f r=2.5 />", axis_place(&chart->x, ms),
                    y + pick(mix(0, i), -3, 3));
        }
    }
    double median = axis_place(&chart->x, frame->median);
    fprintf(chart->file, "</g><line class=mark x1=%.1f%% x2=%.1f%% y1=%.0f y2=%.0f />\n", median,
            median, y - 6, y + 6);
}

static const RowChart MEDIANS = {"Frame time by strategy", NULL,
                                 "ms for the median frame; the fastest is green", .fit = fit_median,
                                 draw_median};
static const RowChart STAGES = {
    "Stage breakdown",
    "Where the processor spends a frame. What is left, it waits for the device.",
    "ms for the mean frame",
    .fit = fit_mean,
    draw_stages,
    STAGE_KEY,
    STAGE_COUNT + 1};
static const RowChart DISTRIBUTION = {
    "Distribution",
    "A dot for each frame, and a line at the median. Dots far to the right are stutters.",
    "ms, on a logarithmic scale",
    true,
    .fit = fit_samples,
    .draw = draw_samples};

static void write_chart(const RowChart *kind, const Results *results, const CaseResult *first,
                        FILE *file) {
    Axis axis = {kind->axis, .logarithmic = kind->logarithmic};
    int rows = 0;
    for (const CaseResult *result = first; result; result = next_in_group(results, result)) {
        kind->fit(&axis, result);
        rows++;
    }
    if (kind->explanation) {
        write_heading(kind->title, MARKUP_HTML, file);
        write_explanation(kind->explanation, MARKUP_HTML, file);
    }
    Chart chart = chart_of_rows(file, kind->title, axis, rows);
    unsigned switches = shown_switches(results, first);
    int row = 0;
    for (const CaseResult *result = first; result; result = next_in_group(results, result)) {
        char label[sizeof(Label) + 16];
        snprintf(label, sizeof label, "#%d %s", case_number(results, result),
                 switches_label(&result->subject.strategy, switches).text);
        kind->draw(&chart, chart_row(&chart, row++, label), result);
    }
    chart_end(&chart);
    key_begin(file);
    for (int i = 0; i < kind->key_count; i++) {
        key_add(file, i, kind->key[i]);
    }
    key_end(file);
}

// The switch that made this step stands out.
static void write_switches(const CaseResult *result, unsigned switches, FILE *file) {
    const Strategy *strategy = &result->subject.strategy;
    unsigned changed =
        result->previous ? switches_differing(strategy, &result->previous->subject.strategy) : 0;
    fputs("<ul>", file);
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        if (switches >> which & 1) {
            fprintf(file, "<li%s><code>--%s %s</code>: %s",
                    changed >> which & 1 ? " class=new" : "", SWITCHES[which].name,
                    switch_text(strategy, which).text, switch_meaning(strategy, which).text);
        }
    }
    fputs("</ul>\n", file);
}

static void write_card(const Results *results, const CaseResult *result, FILE *file) {
    const Summary *summaries = result->summaries;
    double ms = summaries[MEASURE_FRAME].median;
    fputs("<section class=case>", file);
    if (result->draws_picture.rgb && !result->blank) {
        write_image(result->draws_picture, "The city with a colour for each draw", file);
    }
    fprintf(file, "<div><h4>#%d: %.*f ms a frame%s</h4>\n<p>%s draws and %s triangles",
            case_number(results, result), decimals_for(ms), ms,
            result == result->fastest ? ", the fastest" : "",
            count_text(summaries[MEASURE_DRAWS].median).text,
            count_text(summaries[MEASURE_TRIANGLES].median).text);
    if (result->previous) {
        fprintf(file, "; %s", pace_text(results, result->step, result->previous).text);
    }
    fputs(".</p>\n", file);
    write_switches(result,
                   shown_switches(results, result->baseline) |
                       switches_named(&result->subject.strategy),
                   file);
    fputs("</div></section>\n", file);
}

static void write_picture(const Results *results, const CaseResult *result, FILE *file) {
    fputs("<figure>", file);
    write_image(case_picture(results, result, 0), "A frame of the city", file);
    fprintf(file, "<figcaption>#%d %s", case_number(results, result),
            case_label(&result->subject).text);
    const char *separator = "; identical in";
    const CaseResult *end = results->cases.items + results->cases.count;
    for (const CaseResult *other = result + 1; other < end && !other->subject.trial; other++) {
        if (case_ran(other) && other->pictures == result->pictures) {
            fprintf(file, "%s #%d", separator, case_number(results, other));
            separator = ",";
        }
    }
    fputs("</figcaption></figure>\n", file);
}

static bool write_difference(const Results *results, const CaseResult *result, FILE *file) {
    const Match *match = failed_match(result);
    RgbImage image = case_picture(results, result, 0);
    uint8_t *rgb = difference_picture(results, result, match);
    if (!rgb) {
        return false;
    }
    image.rgb = rgb;
    fputs("<figure>", file);
    write_image(image, "The differing pixels", file);
    fprintf(file,
            "<figcaption>In red, the %zu pixels where #%d differs from #%d</figcaption></figure>\n",
            match->differing, case_number(results, result), case_number(results, match->reference));
    free(rgb);
    return true;
}

static bool write_pictures(const Results *results, FILE *file) {
    write_title("What the cases drew", MARKUP_HTML, file);
    fputs("<div class=pictures>\n", file);
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        bool typical = !result->subject.trial || result == result->baseline; // or there are dozens
        if (case_ran(result) && typical && !result->shares_pictures && !result->blank) {
            write_picture(results, result, file);
        }
        if (failed_match(result) && !write_difference(results, result, file)) {
            return false;
        }
    }
    fputs("</div>\n", file);
    return true;
}

static void write_cards(const Results *results, const CaseResult *first, FILE *file) {
    write_heading("The cases", MARKUP_HTML, file);
    write_note(MARKUP_HTML, file, "The camera %s. %sThe switch in bold is the one that changed.",
               CAMERA_MEANINGS[first->subject.camera],
               first->blank
                   ? ""
                   : "In the pictures, the buildings of each draw have a colour of their own. ");
    for (const CaseResult *result = first; result; result = next_in_group(results, result)) {
        write_card(results, result, file);
    }
}

static bool write_group(const Results *results, const CaseResult *first, FILE *file) {
    write_title(group_title(&first->subject).text, MARKUP_HTML, file);
    if (first != next_group(results, NULL)) { // whose chart opens the page
        write_chart(&MEDIANS, results, first, file);
    }
    if (!findings_finish(group_findings(results, first), MARKUP_HTML, file) ||
        !write_speed_table(results, first, MARKUP_HTML, file)) {
        return false;
    }
    write_cards(results, first, file);
    write_chart(&STAGES, results, first, file);
    write_chart(&DISTRIBUTION, results, first, file);
    return write_detail_tables(results, first, MARKUP_HTML, file);
}

static bool write_groups(const Results *results, FILE *file) {
    const CaseResult *first = next_group(results, NULL);
    if (first) {
        write_heading(group_title(&first->subject).text, MARKUP_HTML, file);
        write_chart(&MEDIANS, results, first, file);
    }
    bool written = write_conditions(INTRODUCTION, results, MARKUP_HTML, file) &&
                   write_costs(results, MARKUP_HTML, file);
    for (; written && first; first = next_group(results, first)) {
        written = write_group(results, first, file);
    }
    write_skipped(results, MARKUP_HTML, file);
    return written;
}

static bool write_body(const Results *results, FILE *file) {
    Suite suite = next_group(results, NULL) ? fixed_suite(results) : SUITE_NONE;
    return suite == SUITE_SCALE   ? write_scale(results, MARKUP_HTML, file)
           : suite == SUITE_SCORE ? write_score_page(results, file)
                                  : write_groups(results, file);
}

bool bench_write_html(const Results *results, FILE *file) {
    html_begin("citymark benchmark", file);
    bool drew = !results->blank && next_group(results, NULL);
    bool written = findings_finish(bench_verdict(results), MARKUP_HTML, file) &&
                   write_body(results, file) && (!drew || write_pictures(results, file));
    html_end(file);
    return written;
}
