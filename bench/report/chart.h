// Charts as inline SVG, coloured by the classes in page.css. Text passed in is written as it is.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct Axis {
    const char *title;
    double low, high; // of the data; the chart widens them to round numbers
    bool logarithmic;
    double from, to; // in pixels, set by the chart
} Axis;

// Zero is an axis that has seen no value. A logarithmic one ignores those that are not positive.
void axis_include(Axis *axis, double value);
double axis_pixel(const Axis *axis, double value);

typedef struct Chart {
    FILE *file;
    Axis x, y;
} Chart;

enum { CHART_ROW_PIXELS = 26 };

// A chart of labelled rows along one axis. chart_row returns the y of the row's middle.
Chart chart_of_rows(FILE *file, const char *title, Axis x, int rows);
double chart_row(const Chart *chart, int row, int number, const char *label);

// A chart with two axes.
Chart chart_of_curves(FILE *file, const char *title, Axis x, Axis y);

// A dashed line at a value of one of the chart's two axes.
void chart_rule(const Chart *chart, const Axis *axis, double value, const char *label);

// `colour` numbers a series. The hint is shown under the pointer.
void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint);
void chart_note(const Chart *chart, double y, double value, const char *text);

// Ends the chart, with a key to the colours from 0 up if there are names.
void chart_end(const Chart *chart, const char *const *names, int count);
