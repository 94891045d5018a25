#include "bench/report/chart.h"

#include "base/numbers.h"
#include "bench/report/table.h"

#include <math.h>

enum {
    TOP = 8,
    BOTTOM = 40,
    ROW_HEIGHT = 29,
    BAR_HEIGHT = 9,
    LABEL_RISE = 8, // above the middle of its bar
    CURVES_HEIGHT = 240,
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
    bool thousands = value >= 1000;
    fprintf(chart->file, "%g%s</text>\n", thousands ? value / 1000 : value, thousands ? "k" : "");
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
    int last = max_int(first_round_number_from(axis->high), first + 1);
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

double chart_row(const Chart *chart, int row, const char *label) {
    double y = TOP + (row + 0.75) * ROW_HEIGHT;
    fprintf(chart->file, "<text class=label y=%.0f>", y - LABEL_RISE);
    write_escaped(label, MARKUP_HTML, chart->file);
    fputs("</text>\n", chart->file);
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

void chart_band(const Chart *chart, double from, double to, int colour, int index,
                const char *name) {
    double left = axis_place(&chart->x, from);
    double right = axis_place(&chart->x, to);
    fprintf(chart->file, "<rect class='band c%d' x=%.1f%% y=%d width=%.1f%% height=%d />",
            colour % CHART_COLOURS, left, TOP, right - left, CURVES_HEIGHT);
    if (index) {
        fprintf(chart->file, "<line class=rule x1=%.1f%% x2=%.1f%% y1=%d y2=%d />", left, left, TOP,
                TOP + CURVES_HEIGHT);
    }
    // Above it, on two lines in turn, as a name may be wider than its band.
    fprintf(chart->file, "<text class='label middle' x=%.1f%% y=%d>", (left + right) / 2,
            TOP - 5 - 13 * (index % 2));
    write_escaped(name, MARKUP_HTML, chart->file);
    fputs("</text>\n", chart->file);
}

static void end_with_hint(const Chart *chart, const char *element, const char *hint) {
    fputs("<title>", chart->file);
    write_escaped(hint, MARKUP_HTML, chart->file);
    fprintf(chart->file, "</title></%s>\n", element);
}

void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint) {
    double left = axis_place(&chart->x, from);
    fprintf(chart->file, "<rect class=c%d x=%.2f%% y=%.0f width=%.2f%% height=%d>",
            colour % CHART_COLOURS, left, y - BAR_HEIGHT / 2.0, axis_place(&chart->x, to) - left,
            BAR_HEIGHT);
    end_with_hint(chart, "rect", hint);
}

void chart_note(const Chart *chart, double y, const char *text) {
    fprintf(chart->file, "<text class='label end' x=100%% y=%.0f>", y - LABEL_RISE);
    write_escaped(text, MARKUP_HTML, chart->file);
    fputs("</text>\n", chart->file);
}

void chart_point(const Chart *chart, Curve *curve, double x, double y, const char *hint) {
    int colour = curve->colour % CHART_COLOURS;
    Curve next = {curve->colour, true, axis_place(&chart->x, x), axis_place(&chart->y, y)};
    if (curve->begun) {
        fprintf(chart->file, "<line class='curve c%d' x1=%.1f%% y1=%.1f x2=%.1f%% y2=%.1f />",
                colour, curve->x, curve->y, next.x, next.y);
    }
    fprintf(chart->file, "<circle class=c%d cx=%.1f%% cy=%.1f r=3.5>", colour, next.x, next.y);
    end_with_hint(chart, "circle", hint);
    *curve = next;
}

void chart_gap(const Chart *chart, Curve *curve, double x, const char *hint) {
    int colour = curve->colour % CHART_COLOURS;
    fprintf(chart->file, "<text class='middle cross c%d' x=%.1f%% y=%.0f>✕", colour,
            axis_place(&chart->x, x), chart->y.to + 5 + 12 * colour);
    end_with_hint(chart, "text", hint);
    curve->begun = false;
}

void chart_end(const Chart *chart) {
    fputs("</svg></div>\n", chart->file);
}

void key_begin(FILE *file) {
    fputs("<div class=key>", file);
}

void key_add(FILE *file, int colour, const char *name) {
    fprintf(file, "<span><i class=c%d></i>", colour % CHART_COLOURS);
    write_escaped(name, MARKUP_HTML, file);
    fputs("</span>", file);
}

void key_end(FILE *file) {
    fputs("</div>\n", file);
}
