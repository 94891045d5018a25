// The values of tags, as mappers write them. No function here depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A whole text that is a number as JSON or XML writes one.
bool read_decimal(const char *text, size_t length, double *value);

// Metres, from `12`, `12.13 m`, `12,5`, `40 ft`, `11'4"` or the greatest of `237;16`.
// 0 if it is unreadable, not positive or over `limit`.
double read_length(const char *text, double limit);

// The same, but a bare number is feet.
double read_feet(const char *text, double limit);

// From `3`, `2.5`, `53 (75)` or the greatest of `2;3`. 0 as above.
double read_count(const char *text, double limit);

// Degrees clockwise from north, from 1 to 360, from a number or `NNE`. 0 if unreadable.
int read_direction(const char *text);

// COLOUR_GIVEN | 0xRRGGBB, from a CSS name or hex. 0 if unreadable.
uint32_t read_colour(const char *text);

// Whether `word` is one of `words`, which have a space before and after each. In any letter case.
bool one_of(const char *word, const char *words);

// Copies as much as fits, with a final zero. What is not printable UTF-8 becomes '?'.
void copy_printable(char *to, size_t size, const char *from, size_t length);
