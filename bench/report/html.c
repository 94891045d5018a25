// A benchmark run as one page that needs no script and no other file.
#include "base/hash.h"
#include "bench/pictures.h"
#include "bench/report/chart.h"
#include "bench/report/reports.h"

#include <stb_image_write.h>

enum { JPEG_QUALITY = 85, MOST_DOTS = 2000 };

// One kind of chart with a row for each case.
typedef struct RowChart {
    const char *title, *axis;
    bool logarithmic, marks_floor;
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
    int length = snprintf(text, sizeof text, "%.*f ms", decimals_for(median), median);
    if (!within_noise(result->speedup)) {
        snprintf(text + length, sizeof text - (size_t)length, ", %.*f×",
                 decimals_for(result->speedup.ratio), result->speedup.ratio);
    }
    chart_bar(chart, y, 0, median, 0, text);
    chart_note(chart, y, median, text);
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
    fputs("<path class=dots d='", chart->file);
    for (size_t i = 0; i < result->samples.count; i++) {
        double ms = result->samples.items[i].values[MEASURE_FRAME];
        if (i % stride == 0 || ms >= frame->p99) {
            fprintf(chart->file, "M%.1f %.0fh0", axis_pixel(&chart->x, ms),
                    y + pick(mix(0, i), -7, 7));
        }
    }
    fprintf(chart->file, "'/><path class=marks d='M%.1f %.0fv22'/>\n",
            axis_pixel(&chart->x, frame->median), y - 11);
}

static void write_chart(const RowChart *kind, const Results *results, MotionKind camera,
                        FILE *file) {
    Axis axis = {kind->axis, .logarithmic = kind->logarithmic};
    int rows = 0;
    for (const CaseResult *result = NULL; (result = next_case(results, camera, result)); rows++) {
        kind->fit(&axis, result);
    }
    if (kind->marks_floor) {
        axis_include(&axis, results->fill_floor_ms);
    }
    Chart chart = chart_of_rows(file, kind->title, axis, rows);
    int row = 0;
    for (const CaseResult *result = NULL; (result = next_case(results, camera, result)); row++) {
        Label label = strategy_label(&result->subject.strategy);
        kind->draw(&chart, chart_row(&chart, row, case_number(results, result), label.text),
                   result);
    }
    if (kind->marks_floor) {
        chart_rule(&chart, &chart.x, results->fill_floor_ms, "fill floor");
    }
    chart_end(&chart, kind->key, kind->key_count);
}

static void write_charts(const Results *results, MotionKind camera, FILE *file) {
    const char *stages[STAGE_COUNT + 1] = {[STAGE_COUNT] = "waiting for the device"};
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        stages[stage] = STAGE_NAMES[stage];
    }
    const RowChart charts[] = {
        {"Frame time by strategy", "median ms a frame, with the speed-up unless it is within noise",
         .marks_floor = true, .fit = fit_median, .draw = draw_median},
        {"Stage breakdown", "mean ms a frame", .fit = fit_mean, .draw = draw_stages, .key = stages,
         .key_count = STAGE_COUNT + 1},
        {"Distribution", "ms, on a logarithmic scale: a dot a frame, and a line at the median",
         .logarithmic = true, .fit = fit_samples, .draw = draw_samples},
    };
    for (size_t i = 0; i < COUNT_OF(charts); i++) {
        write_chart(&charts[i], results, camera, file);
    }
}

typedef struct Base64 {
    FILE *file;
    unsigned bits;
    int bit_count;
} Base64;

static void write_base64(void *context, void *bytes, int size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Base64 *encoder = context;
    for (int i = 0; i < size; i++) {
        encoder->bits = (encoder->bits & 0xFF) << 8 | ((const uint8_t *)bytes)[i];
        for (encoder->bit_count += 8; encoder->bit_count >= 6;) {
            encoder->bit_count -= 6;
            fputc(DIGITS[encoder->bits >> encoder->bit_count & 63], encoder->file);
        }
    }
}

// The caller writes the caption's text and closes the figure.
static void begin_figure(RgbImage image, FILE *file) {
    fputs("<figure><img alt='A frame of the city' src='data:image/jpeg;base64,", file);
    Base64 encoder = {.file = file};
    stbi_write_jpg_to_func(write_base64, &encoder, image.width, image.height, 3, image.rgb,
                           JPEG_QUALITY);
    while (encoder.bit_count) {
        write_base64(&encoder, (uint8_t[]){0}, 1); // decoders ignore what follows a JPEG's end
    }
    fputs("'><figcaption>", file);
}

static void write_picture(const Results *results, const CaseResult *result, FILE *file) {
    begin_figure(case_picture(results, result, 0), file);
    fprintf(file, "#%d %s", case_number(results, result),
            strategy_label(&result->subject.strategy).text);
    const char *separator = "; identical in";
    for (const CaseResult *other = result;
         (other = next_case(results, result->subject.camera, other));) {
        if (other->pictures == result->pictures) {
            fprintf(file, "%s #%d", separator, case_number(results, other));
            separator = ",";
        }
    }
    fputs("</figcaption></figure>\n", file);
}

static bool write_difference(const Results *results, const CaseResult *result, FILE *file) {
    const Match *match = failed_match(result);
    uint8_t *rgb = difference_picture(results, result, match);
    if (!rgb) {
        return false;
    }
    const DrawSettings *settings = &results->workload.settings;
    begin_figure((RgbImage){rgb, settings->width, settings->height}, file);
    fprintf(file, "In red, the %zu pixels where #%d differs from #%d</figcaption></figure>\n",
            match->differing, case_number(results, result), case_number(results, match->reference));
    free(rgb);
    return true;
}

static bool write_pictures(const Results *results, MotionKind camera, FILE *file) {
    fputs("<h3>Pictures</h3>\n<div class=pictures>\n", file);
    for (const CaseResult *result = NULL; (result = next_case(results, camera, result));) {
        if (!result->shares_pictures) {
            write_picture(results, result, file);
        }
        if (failed_match(result) && !write_difference(results, result, file)) {
            return false;
        }
    }
    fputs("</div>\n", file);
    return true;
}

static bool write_camera(const Results *results, MotionKind camera, FILE *file) {
    if (!write_speed_table(results, camera, MARKUP_HTML, file)) {
        return false;
    }
    write_charts(results, camera, file);
    return write_detail_tables(results, camera, MARKUP_HTML, file) &&
           write_pictures(results, camera, file);
}

static void write_alarms(const Results *results, FILE *file) {
    for (size_t i = 0; i < results->cases.count; i++) {
        if (failed_match(&results->cases.items[i])) {
            fprintf(file, "<p class=alarm>Case %zu failed the picture check.</p>\n", i + 1);
        }
    }
}

bool bench_write_html(const Results *results, FILE *file) {
    if (!write_preamble("citymark benchmark", &results->provenance, MARKUP_HTML, file)) {
        return false;
    }
    write_conditions(results, MARKUP_HTML, file);
    write_alarms(results, file);
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        MotionKind camera = result->subject.camera;
        if (result == result->baseline) {
            fprintf(file, "<h2>Camera %s</h2>\n", MOTION_NAMES[camera]);
            if (!write_camera(results, camera, file)) {
                return false;
            }
        }
    }
    write_skipped(results, MARKUP_HTML, file);
    html_end(file);
    return true;
}
