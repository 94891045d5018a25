#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// In any letter case, as suits a file's extension.
static inline bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

static inline const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r"); // a script saved on Windows ends its lines with \r
}

// Returns the end of a decimal number, or NULL.
const char *scan_decimal(const char *text, double *value);

// Reads decimal numbers with any one of `separators` between them. Returns how many, or 0 if the
// text is anything else or holds more.
int read_decimals(const char *text, const char *separators, double *values, int capacity);

// The ending of an English noun that is counted.
#define PLURAL(count) ((count) == 1 ? "" : "s")

// Quoted if need be, so that a POSIX shell reads it back as one word.
void write_shell_word(const char *word, FILE *file);
