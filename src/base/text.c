#include "base/text.h"

#include <ctype.h>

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
