// A command line that is being put together, to be printed, parsed or run.
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <stdio.h>

// Zero is empty. Once it has a word, `list.items` ends with NULL, as argv does.
typedef struct CommandWords {
    ARRAY(char *) list;
    bool out_of_memory; // some words are missing
} CommandWords;

void words_free(CommandWords *words);

PRINTF_LIKE(2, 3) void words_add(CommandWords *words, const char *format, ...);

// Adds --NAME VALUE.
PRINTF_LIKE(3, 4) void words_option(CommandWords *words, const char *name, const char *format, ...);

// Takes out the first --NAME and its value, if it is there.
void words_drop(CommandWords *words, const char *name);

// One line that a POSIX shell reads back as these words.
void words_print(const CommandWords *words, FILE *file);

static inline const char *const *words_argv(const CommandWords *words) {
    return (const char *const *)words->list.items;
}
