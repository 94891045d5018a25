#include "bench/report/chart.h"

#include <math.h>

enum {
    TOP = 12,
    BOTTOM = 40,
    ROW_HEIGHT = 36,
    LABEL_RISE = 11, // above its bar
    CURVES_HEIGHT = 280,
    MOST_TICKS = 7, // that fit across a phone
};

void axis_include(Axis *axis, double value) {
    if (value > 0) {
        axis->low = axis->high > 0 ? fmin(axis->low, value) : value;
        axis->high = fmax(axis->high, value);
    }
}

double axis_place(const Axis *axis, double value) {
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
    double at = axis_place(axis, value);
    if (axis == &chart->x) {
        fprintf(chart->file,
                "<line class=grid x1=%.1f%% x2=%.1f%% y1=%.0f y2=%.0f /><text class=middle "
                "x=%.1f%% y=%.0f>",
                at, at, chart->y.from, chart->y.to, at, chart->y.from + 16);
    } else {
        fprintf(chart->file,
                "<line class=grid x2=100%% y1=%.1f y2=%.1f /><text class=end x=-8 y=%.1f>", at, at,
                at + 4);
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

static void begin(Chart *chart, const char *title, const char *style, int height) {
    chart->x.from = 0;
    chart->x.to = 100;
    chart->y.from = TOP + height;
    chart->y.to = TOP;
    fprintf(chart->file,
            "<div class=%s><svg height=%d role=img aria-label='%s'>\n"
            "<text class=middle x=50%% y=%.0f>%s</text>\n",
            style, TOP + height + BOTTOM, title, chart->y.from + 34, chart->x.title);
    write_axis(chart, &chart->x);
}

Chart chart_of_rows(FILE *file, const char *title, Axis x, int rows) {
    Chart chart = {file, .x = x};
    begin(&chart, title, "rows", rows * ROW_HEIGHT);
    return chart;
}

double chart_row(const Chart *chart, int row, int number, const char *label) {
    double y = TOP + (row + 0.7) * ROW_HEIGHT;
    fprintf(chart->file, "<text class=label y=%.0f>#%d %s</text>\n", y - LABEL_RISE, number, label);
    return y;
}

Chart chart_of_curves(FILE *file, const char *title, Axis x, Axis y) {
    Chart chart = {file, x, y};
    begin(&chart, title, "curves", CURVES_HEIGHT);
    write_axis(&chart, &chart.y);
    fprintf(file, "<text class=middle transform='translate(-44 %d) rotate(-90)'>%s</text>\n",
            TOP + CURVES_HEIGHT / 2, y.title);
    return chart;
}

void chart_level(const Chart *chart, double value, const char *label) {
    double y = axis_place(&chart->y, value);
    fprintf(
        chart->file,
        "<line class=rule x2=100%% y1=%.1f y2=%.1f /><text class=end x=100%% y=%.1f>%s</text>\n", y,
        y, y - 5, label);
}

void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint) {
    double left = axis_place(&chart->x, from);
    fprintf(chart->file,
            "<rect class=c%d x=%.2f%% y=%.0f width=%.2f%% height=13><title>%s</title></rect>\n",
            colour, left, y - 6, axis_place(&chart->x, to) - left, hint);
}

void chart_note(const Chart *chart, double y, const char *text) {
    fprintf(chart->file, "<text class='label end' x=100%% y=%.0f>%s</text>\n", y - LABEL_RISE,
            text);
}

void chart_begin_key(const Chart *chart) {
    fputs("</svg></div>\n<div class=key>", chart->file);
}

void chart_key(const Chart *chart, int colour, const char *name) {
    fprintf(chart->file, "<span><i class=c%d></i>%s</span>", colour % CHART_COLOURS, name);
}

void chart_end(const Chart *chart) {
    fputs("</div>\n", chart->file);
}
