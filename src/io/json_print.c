#include "io/json_print.h"

#include <assert.h>

void printer_flush(JsonPrinter *printer, int length) {
    assert(length >= 0 && (size_t)length < sizeof printer->text);
    printer->size += (size_t)length;
    if (printer->file) {
        fwrite(printer->text, 1, (size_t)length, printer->file);
    }
}

void print_string(JsonPrinter *printer, const char *text) {
    print(printer, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            print(printer, "\\u%04x", (unsigned)*text);
        } else {
            printer->text[0] = *text;
            printer_flush(printer, 1);
        }
    }
    print(printer, "\"");
}
