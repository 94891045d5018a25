// For the small measuring programs, where any failure ends the program with a message.
#pragma once

#include "base/suggest.h"
#include "io/city_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static inline void need(bool done, const Error *error) {
    if (!done) {
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, error->message);
        exit((int)error->status);
    }
}

static inline void need_memory(bool done) {
    Error error;
    need(done || fail_memory(&error), &error);
}

static inline int word_argument(const char *word, const char *const *words, int count) {
    int index = 0;
    while (index < count && strcmp(words[index], word) != 0) {
        index++;
    }
    Error error;
    need(index < count || fail(&error, STATUS_BAD_INPUT, "'%s': %s", word,
                               suggest_advice(word, words, (size_t)count).text),
         &error);
    return index;
}

static inline int count_argument(const char *text) {
    char *end = NULL;
    long count = strtol(text, &end, 10);
    Error error;
    need((*text && !*end && count >= 0 && count <= INT32_MAX) ||
             fail(&error, STATUS_BAD_INPUT, "'%s': use a whole number", text),
         &error);
    return (int)count;
}

static inline City *square_city(int size) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    Error error;
    City *city = city_create(&options, &error);
    need(city, &error);
    return city;
}

// A size of the default city, or else a city file or a map.
static inline City *city_argument(const char *text) {
    if (strspn(text, "0123456789") == strlen(text)) {
        return square_city(count_argument(text));
    }
    Error error;
    City *city = city_file_load(text, &error);
    need(city, &error);
    return city;
}
