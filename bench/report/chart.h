// Charts as inline SVG, coloured by the classes in page.css. Text passed in is written as it is.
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
double chart_row(const Chart *chart, int row, int number, const char *label);

// A chart with two axes.
Chart chart_of_curves(FILE *file, const char *title, Axis x, Axis y);

// A dashed line across, at a value of the y axis.
void chart_level(const Chart *chart, double value, const char *label);

// `colour` numbers a series. The hint is shown under the pointer, and the note at the row's end.
void chart_bar(const Chart *chart, double y, double from, double to, int colour, const char *hint);
void chart_note(const Chart *chart, double y, const char *text);

// These three end every chart: the key to its colours may have any number of entries.
void chart_begin_key(const Chart *chart);
void chart_key(const Chart *chart, int colour, const char *name);
void chart_end(const Chart *chart);
