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

// The ending of an English noun that is counted.
#define PLURAL(count) ((count) == 1 ? "" : "s")

// Quoted if need be, so that a POSIX shell reads it back as one word.
void write_shell_word(const char *word, FILE *file);
