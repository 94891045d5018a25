#include "bench/report/chart.h"

#include <math.h>

enum {
    WIDTH = 960,
    TOP = 22,
    BOTTOM = 44,
    ROW_LABELS = 240,
    ROW_NOTES = 130,
    CURVES_HEIGHT = 260,
    CURVE_MARGIN = 70,
    MOST_TICKS = 10,
};

void axis_include(Axis *axis, double value) {
    if (value > 0) {
        axis->low = axis->high > 0 ? fmin(axis->low, value) : value;
        axis->high = fmax(axis->high, value);
    }
}

double axis_pixel(const Axis *axis, double value) {
    double share = axis->logarithmic
                       ? log(fmax(value, axis->low) / axis->low) / log(axis->high / axis->low)
                       : value / axis->high;
    return axis->from + (axis->to - axis->from) * share;
}

// The n-th of ..., 0.5, 1, 2, 5, 10, ..., where the 0th is 1.
static double round_number(int n) {
    static const double DIGITS[] = {1, 2, 5};
    int decade = (int)floor(n / 3.0);
    return DIGITS[n - 3 * decade] * pow(10, decade);
}

static int first_round_number_from(double value) {
    int n = 3 * (int)floor(log10(value));
    while (round_number(n) < value * (1 - 1e-9)) {
        n++;
    }
    return n;
}

static void write_tick(const Chart *chart, const Axis *axis, double value) {
    double at = axis_pixel(axis, value);
    if (axis == &chart->x) {
        fprintf(chart->file,
                "<path class=grid d='M%.1f %.0fV%.0f'/><text class=middle x=%.1f y=%.0f>", at,
                chart->y.from, chart->y.to, at, chart->y.from + 16);
    } else {
        fprintf(chart->file, "<path class=grid d='M%.0f %.1fH%.0f'/><text class=end x=%.0f y=%.1f>",
                chart->x.from, at, chart->x.to, chart->x.from - 8, at + 4);
    }
    fprintf(chart->file, "%g</text>\n", value);
}

static void write_linear_axis(const Chart *chart, Axis *axis) {
    double step = round_number(first_round_number_from(axis->high / MOST_TICKS));
    int steps = (int)ceil(axis->high / step);
    axis->high = steps * step;
    for (int i = 0; i <= steps; i++) {
        write_tick(chart, axis, i * step);
    }
}

static void write_logarithmic_axis(const Chart *chart, Axis *axis) {
    int first = first_round_number_from(axis->low * 1.000001) - 1;
    int last = first_round_number_from(axis->high * 1.000001);
    axis->low = round_number(first);
    axis->high = round_number(last);
    for (int n = first; n <= last; n++) {
        if (last - first <= MOST_TICKS || n % 3 == 0) {
            write_tick(chart, axis, round_number(n));
        }
    }
}

static void write_axis(const Chart *chart, Axis *axis) {
    if (axis->high == 0) {
        axis_include(axis, 1);
    }
    (axis->logarithmic ? write_logarithmic_axis : write_linear_axis)(chart, axis);
}

static void begin(Chart *chart, const char *title, int left, int right, int height) {
    chart->x.from = left;
    chart->x.to = WIDTH - right;
    chart->y.from = TOP + height;
    chart->y.to = TOP;
    fprintf(chart->file,
            "<h3>%s</h3>\n<svg viewBox='0 0 %d %d' role=img aria-label='%s'>\n"
            "<text class=middle x=%.0f y=%.0f>%s</text>\n",
            title, WIDTH, TOP + height + BOTTOM, title, (chart->x.from + chart->x.to) / 2,
            chart->y.from + 36, chart->x.title);
    write_axis(chart, &chart->x);
}

Chart chart_of_rows(FILE *file, const char *title, Axis x, int rows) {
    Chart chart = {file, .x = x};
    begin(&chart, title, ROW_LABELS, ROW_NOTES, rows * CHART_ROW_PIXELS);
    return chart;
}

double chart_row(const Chart *chart, int row, int number, const char *label) {
    double y = TOP + (row + 0.5) * CHART_ROW_PIXELS;
    fprintf(chart->file,
            "<text class=end x=18 y=%.0f>%d</text><text class=strong x=26 y=%.0f>%s</text>\n",
            y + 4, number, y + 4, label);
    return y;
}

Chart chart_of_curves(FILE *file, const char *title, Axis x, Axis y) {
    Chart chart = {file, x, y};
    begin(&chart, title, CURVE_MARGIN, CURVE_MARGIN / 2, CURVES_HEIGHT);
    write_axis(&chart, &chart.y);
    fprintf(file, "<text class=middle transform='translate(14 %d) rotate(-90)'>%s</text>\n",
            TOP + CURVES_HEIGHT / 2, y.title);
    return chart;
}

void chart_rule(const Chart *chart, const Axis *axis, double value, const char *label) {
    double at = axis_pixel(axis, value);
    if (axis == &chart->x) {
        fprintf(chart->file,
                "<path class=rule d='M%.1f %.0fV%d'/><text class=middle x=%.1f y=%d>%s</text>\n",
                at, chart->y.from, TOP - 4, at, TOP - 8, label);
    } else {
        fprintf(chart->file,
                "<path class=rule d='M%.0f %.1fH%.0f'/><text x=%.0f y=%.1f>%s</text>\n",
                chart->x.from, at, chart->x.to, chart->x.from + 6, at - 5, label);
    }
}

void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint) {
    double left = axis_pixel(&chart->x, from);
    fprintf(chart->file,
            "<rect class=c%d x=%.1f y=%.0f width=%.1f height=16><title>%s</title></rect>\n", colour,
            left, y - 8, axis_pixel(&chart->x, to) - left, hint);
}

void chart_note(const Chart *chart, double y, double value, const char *text) {
    fprintf(chart->file, "<text class=note x=%.1f y=%.0f>%s</text>\n",
            axis_pixel(&chart->x, value) + 6, y + 4, text);
}

void chart_end(const Chart *chart, const char *const *names, int count) {
    fputs("</svg>\n<div class=key>", chart->file);
    for (int i = 0; i < count; i++) {
        fprintf(chart->file, "<span><i class=c%d></i>%s</span>", i, names[i]);
    }
    fputs("</div>\n", chart->file);
}
