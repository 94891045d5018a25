#include "app/command_words.h"

#include "base/text.h"

#include <stdarg.h>

void words_free(CommandWords *words) {
    for (size_t i = 0; i < words->list.count; i++) {
        free(words->list.items[i]);
    }
    array_free(&words->list);
    words->out_of_memory = false;
}

PRINTF_LIKE(2, 0) static void add_word(CommandWords *words, const char *format, va_list values) {
    char *word;
    if (array_reserve(&words->list, 2) && vasprintf(&word, format, values) >= 0) {
        words->list.items[words->list.count++] = word;
        words->list.items[words->list.count] = NULL;
    } else {
        words->out_of_memory = true;
    }
}

void words_add(CommandWords *words, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_word(words, format, values);
    va_end(values);
}

void words_option(CommandWords *words, const char *name, const char *format, ...) {
    words_add(words, "--%s", name);
    va_list values;
    va_start(values, format);
    add_word(words, format, values);
    va_end(values);
}

void words_drop(CommandWords *words, const char *name) {
    for (size_t i = 0; i + 1 < words->list.count; i++) {
        char **word = &words->list.items[i];
        if (strncmp(*word, "--", 2) == 0 && strcmp(*word + 2, name) == 0) {
            free(word[0]);
            free(word[1]);
            words->list.count -= 2;
            memmove((void *)word, (void *)(word + 2), (words->list.count - i + 1) * sizeof *word);
            return;
        }
    }
}

void words_print(const CommandWords *words, FILE *file) {
    for (size_t i = 0; i < words->list.count; i++) {
        write_shell_word(words->list.items[i], file);
        fputc(i + 1 < words->list.count ? ' ' : '\n', file);
    }
    fflush(file);
}
