// Help for a mistyped word.
#pragma once

#include <stddef.h>

// Bytes inserted, dropped, changed or swapped with a neighbour, among the first 32 of each.
int edit_distance(const char *a, int a_length, const char *b, int b_length);

// The valid word that `typed` most resembles, whatever its letter case, or NULL if none is close.
const char *suggest(const char *typed, const char *const *words, size_t count);

typedef struct Advice {
    char text[320];
} Advice;

// The end of a message, such as "did you mean 'runs'? Use none, runs or full".
Advice suggest_advice(const char *typed, const char *const *words, size_t count);
