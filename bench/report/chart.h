// Charts as inline SVG, coloured by the classes in page.css. Titles are written as they are,
// and all other text is escaped.
// Places across are percentages, so a chart fits any width and its text keeps its size.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct Axis {
    const char *title;
    double low, high; // of the data; the chart widens them to round numbers
    bool logarithmic;
    double from, to; // set by the chart: per cent across, or pixels down
} Axis;

// Zero is an axis that has seen no value. A logarithmic one ignores those that are not positive.
void axis_include(Axis *axis, double value);
double axis_place(const Axis *axis, double value);

typedef struct Chart {
    FILE *file;
    Axis x, y;
} Chart;

enum { CHART_COLOURS = 8 };

// A chart of labelled rows along one axis. chart_row returns the y of the row's bar.
Chart chart_of_rows(FILE *file, const char *title, Axis x, int rows);
double chart_row(const Chart *chart, int row, const char *label);

// A chart with two axes.
Chart chart_of_curves(FILE *file, const char *title, Axis x, Axis y);

// A dashed line across, at a value of the y axis.
void chart_level(const Chart *chart, double value, const char *label);

// Shades the stretch of x between two values, and names it. `index` counts them from the left.
void chart_band(const Chart *chart, double from, double to, int colour, int index,
                const char *name);

// `colour` numbers a series. The hint is shown under the pointer, and the note at the row's end.
void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint);
void chart_note(const Chart *chart, double y, const char *text);

// A line through points, which starts afresh from zero.
typedef struct Curve {
    int colour;
    bool begun;
    double x, y; // the last point's place
} Curve;

void chart_point(const Chart *chart, Curve *curve, double x, double y, const char *hint);

// A cross along the top, where a curve has no value. The curve breaks there.
void chart_gap(const Chart *chart, Curve *curve, double x, const char *hint);

void chart_end(const Chart *chart);

// The key to the colours of the charts above it.
void key_begin(FILE *file);
void key_add(FILE *file, int colour, const char *name);
void key_end(FILE *file);
