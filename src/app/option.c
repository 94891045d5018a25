#include "app/option.h"

#include "base/suggest.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

int read_reals(const Option *option, const char *text, const char *separators, double *values,
               int capacity) {
    int count = read_decimals(text, separators, values, capacity);
    for (int i = 0; i < count; i++) {
        if (values[i] < option->min || values[i] > option->max) {
            return 0;
        }
    }
    return count;
}

int read_ints(const Option *option, const char *text, const char *separators, int *values,
              int capacity) {
    assert(capacity <= MAX_LIST);
    double reals[MAX_LIST];
    int count = read_reals(option, text, separators, reals, capacity);
    for (int i = 0; i < count; i++) {
        if (reals[i] != floor(reals[i])) {
            return 0;
        }
        values[i] = (int)reals[i];
    }
    return count;
}

bool fail_limits(const Option *option, const char *what, Error *error) {
    return fail(error, STATUS_BAD_INPUT, "use %s from %.10g to %.10g", what, option->min,
                option->max);
}

bool parse_switch(const Option *option, const char *text, void *field, Error *error) {
    (void)option, (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool parse_phrase(const Option *option, const char *text, void *field, Error *error) {
    (void)field;
    return *skip_spaces(text) || fail(error, STATUS_BAD_INPUT, "the %s is empty", option->value);
}

bool parse_file(const Option *option, const char *text, void *field, Error *error) {
    if (!*text || strncmp(text, "--", 2) == 0) { // the name was forgotten
        return fail(error, STATUS_BAD_INPUT, "give a name, as in --%s %s", option->name,
                    option->value);
    }
    *(const char **)field = text;
    return true;
}

bool parse_int(const Option *option, const char *text, void *field, Error *error) {
    return read_ints(option, text, "", field, 1) || fail_limits(option, "a whole number", error);
}

bool parse_real(const Option *option, const char *text, void *field, Error *error) {
    return read_reals(option, text, "", field, 1) || fail_limits(option, "a number", error);
}

bool parse_percent(const Option *option, const char *text, void *field, Error *error) {
    double *percent = field;
    const char *end = scan_decimal(skip_spaces(text), percent);
    bool number = end && !*skip_spaces(end + (*end == '%'));
    return (number && *percent >= option->min && *percent <= option->max) ||
           fail_limits(option, "a percentage", error);
}

bool parse_ints(const Option *option, const char *text, void *field, Error *error) {
    IntList *list = field;
    list->count = read_ints(option, text, ",", list->items, MAX_LIST);
    char what[64];
    snprintf(what, sizeof what, "a comma list of up to %d whole numbers", MAX_LIST);
    return list->count > 0 || fail_limits(option, what, error);
}

bool parse_cell(const Option *option, const char *text, void *field, Error *error) {
    return read_ints(option, text, ",", field, 2) == 2 ||
           fail_limits(option, "X,Z, in cells", error);
}

static bool find_word(const Option *option, const char *text, size_t length, int *index,
                      Error *error) {
    const char *start = skip_spaces(text);
    for (size_t i = 0; i < option->word_count; i++) {
        size_t size = strlen(option->words[i]);
        if (strncasecmp(start, option->words[i], size) == 0 &&
            skip_spaces(start + size) == text + length) {
            *index = (int)i;
            return true;
        }
    }
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)length, text);
    return fail(error, STATUS_BAD_INPUT, "%s",
                suggest_advice(typed, option->words, option->word_count).text);
}

bool parse_word(const Option *option, const char *text, void *field, Error *error) {
    return find_word(option, text, strlen(text), field, error);
}

bool parse_words(const Option *option, const char *text, void *field, Error *error) {
    IntList *list = field;
    list->count = 0;
    do {
        size_t length = strcspn(text, ",");
        int word;
        if (!find_word(option, text, length, &word, error)) {
            return false;
        }
        bool repeated = false;
        for (int i = 0; i < list->count; i++) {
            repeated |= list->items[i] == word;
        }
        if (!repeated) {
            list->items[list->count++] = word;
        }
        text += length;
    } while (*text++);
    return true;
}
