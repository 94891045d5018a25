// JSON that is too large to build as a tree, printed or only measured.
#pragma once

#include <stdint.h>
#include <stdio.h>

typedef struct JsonPrinter {
    FILE *file;     // NULL to measure; its owner checks it for errors
    uint64_t size;  // so far
    char text[512]; // of one print
} JsonPrinter;

void printer_flush(JsonPrinter *printer, int length);

// As printf, for text that is short.
#define print(printer, ...)                                                                        \
    printer_flush(printer, snprintf((printer)->text, sizeof(printer)->text, __VA_ARGS__))

// UTF-8 as a JSON string.
void print_string(JsonPrinter *printer, const char *text);

// What comes before the item at this position of a list.
static inline const char *comma(uint64_t position) {
    return position > 0 ? "," : "";
}
