// Plans as text: a storey is 2 * depth + 1 rows of 2 * width + 1 characters.
#pragma once

#include "building/plan.h"

#include <stdio.h>

enum { MAX_PLAN_ROW = 2 * MAX_LOT_CELLS + 1 };

// Writes one row, full length, and a zero.
void plan_row_format(const Plan *plan, int storey, int row, char text[MAX_PLAN_ROW + 1]);

// The width in cells that a row of UTF-8 text needs.
size_t plan_row_width(const char *text);

// Fills one row of a plan that has been reset and is wide enough. A short row is padded. The
// message names the column, counting from 1, and what would be valid there.
bool plan_row_parse(Plan *plan, int storey, int row, const char *text, Error *error);

// The column, counting from 1, of the row's first window or door that is on a post and so is
// ignored; 0 if there is none.
int plan_row_stray_opening(int row, const char *text, char *opening);

// Every storey from the ground up, each under a heading such as "storey 0".
void plan_text_write(FILE *file, const Plan *plan);

// Draws the storeys of a building's parts side by side, a colour a room, unturned, under a title
// that names it. False when memory runs out.
typedef struct Interior Interior;
bool plan_svg_write(FILE *file, const Interior *parts, size_t count, const char *id, Error *error);
