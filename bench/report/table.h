// A grid of text that can be written for a terminal, as HTML or as CSV.
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <stdio.h>

typedef enum Markup { MARKUP_TEXT, MARKUP_HTML, MARKUP_CSV } Markup;

// Zero is a valid empty table. Cells are added row by row, and the first row is the header.
typedef struct Table {
    int text_columns; // this many on the left are words; the rest are aligned as numbers
    size_t columns;
    ARRAY(char *) cells;
    bool out_of_memory;
} Table;

// Adds a cell for each name in a comma list. Until a row ends, they make up the header.
void table_names(Table *table, const char *names);

PRINTF_LIKE(2, 3) void table_cell(Table *table, const char *format, ...);

// A whole number with its thousands marked. A cell has "-" for NaN.
typedef struct Digits {
    char text[32];
} Digits;

Digits count_text(double count);
void table_count(Table *table, double count);

// A measurement with about three figures, or "-" for NaN.
void table_real(Table *table, double value);

// Pads the row with empty cells.
void table_end_row(Table *table);

// Writes the table and frees it. False when memory ran out at any point.
bool table_finish(Table *table, Markup markup, FILE *file);

// Writes text so that it stays text.
void write_escaped(const char *text, Markup markup, FILE *file);

// Two levels of heading, a paragraph that only a page has room for, and one that a terminal gets
// wrapped to 100 columns.
void write_title(const char *text, Markup markup, FILE *file);
void write_heading(const char *text, Markup markup, FILE *file);
void write_explanation(const char *text, Markup markup, FILE *file);
PRINTF_LIKE(3, 4) void write_note(Markup markup, FILE *file, const char *format, ...);

// The decimals that give a measurement about three figures, for "%.*f".
int decimals_for(double value);
