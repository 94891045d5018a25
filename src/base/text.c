#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

// strtod alone would take "nan", and "0x8" as 8.
const char *scan_decimal(const char *text, double *value) {
    char digits[64];
    size_t length = strspn(text, "0123456789+-.eE");
    if (length == 0 || length >= sizeof digits) {
        return NULL;
    }
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    char *end;
    *value = strtod(digits, &end);
    return *end ? NULL : text + length;
}

int read_decimals(const char *text, const char *separators, double *values, int capacity) {
    for (int i = 0; i < capacity; i++) {
        text = scan_decimal(skip_spaces(text), &values[i]);
        if (!text) {
            return 0;
        }
        text = skip_spaces(text);
        if (!*text) {
            return i + 1;
        }
        if (!strchr(separators, *text++)) {
            return 0;
        }
    }
    return 0;
}

void write_shell_word(const char *word, FILE *file) {
    // Outside an option, an = could make the word an assignment.
    const char *marks = *word == '-' ? "-_.,:/%+@=" : "-_.,:/%+@";
    const char *plain = word;
    while (isalnum((unsigned char)*plain) || (*plain && strchr(marks, *plain))) {
        plain++;
    }
    if (*word && !*plain) {
        fputs(word, file);
        return;
    }
    fputc('\'', file);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\'", file);
        }
        fputc(*word, file);
    }
    fputc('\'', file);
}
