// An option is a row of a table. The same row parses it and writes its help, its entry in the
// man page and its completion.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct Option Option;

// Stores the value in `field`. The error need only say what would be valid, as in "use 1 or 2":
// the caller adds the option's name and the text.
typedef bool (*ValueParser)(const Option *option, const char *text, void *field, Error *error);

struct Option {
    const char *name;  // without its dashes; NULL ends a table
    const char *value; // as help shows it, such as "N" or "F.csv"; NULL for a switch
    const char *help;  // a phrase, with the default in brackets at its end
    ValueParser parse;
    size_t offset; // of the field, in the struct that the table fills
    double min, max;
    const char *const *words;
    size_t word_count;
    char letter; // a short form, if any
};

// A value with neither limits nor words is the name of a file or folder.
static inline bool option_takes_name(const Option *option) {
    return option->value && option->max == 0 && !option->words;
}

#define FIELD(Struct, member) .offset = offsetof(Struct, member)
#define WORDS(names) .words = (names), .word_count = COUNT_OF(names)

enum { MAX_LIST = 64 };

typedef struct IntList {
    int count;
    int items[MAX_LIST];
} IntList;

static inline int first_or(const IntList *list, int fallback) {
    return list->count > 0 ? list->items[0] : fallback;
}

// Each is named with the type of its field. Numbers lie from the option's min to its max.
bool parse_switch(const Option *, const char *, void *field, Error *);  // bool
bool parse_file(const Option *, const char *, void *field, Error *);    // const char *
bool parse_int(const Option *, const char *, void *field, Error *);     // int
bool parse_real(const Option *, const char *, void *field, Error *);    // double
bool parse_percent(const Option *, const char *, void *field, Error *); // double: 10% or 10 is 10
bool parse_ints(const Option *, const char *, void *field, Error *);    // IntList, from 1,2,3
bool parse_cell(const Option *, const char *, void *field, Error *);    // int[2], from X,Z
bool parse_word(const Option *, const char *, void *field, Error *);    // an enum or int
bool parse_words(const Option *, const char *, void *field, Error *);   // IntList, without repeats

// Text that names no file and fills no field: ask arguments_given for it.
bool parse_phrase(const Option *, const char *, void *field, Error *);
#define FREE_TEXT parse_phrase, .max = 1

// For parsers of other shapes: reads numbers within the option's limits, with any one of
// `separators` between them. Returns how many, or 0 if the text is anything else or holds more.
int read_reals(const Option *option, const char *text, const char *separators, double *values,
               int capacity);
int read_ints(const Option *option, const char *text, const char *separators, int *values,
              int capacity);

// Fails with "use WHAT from MIN to MAX".
bool fail_limits(const Option *option, const char *what, Error *error);
