#include "map/reader/names.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

// Accents, and the vowel points of Hebrew and Arabic. The marks of other scripts spell the word.
static bool is_optional_mark(int32_t code) {
    return code < 0x700;
}

// Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them.
static const char *plain_spelling(int32_t code) {
    static const struct {
        int32_t code;
        const char *plain;
    } LETTERS[] = {{U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
                   {U'ħ', "h"},  {U'ı', "i"}, {U'ł', "l"}, {U'œ', "oe"}};
    for (size_t i = 0; i < COUNT_OF(LETTERS); i++) {
        if (LETTERS[i].code == code) {
            return LETTERS[i].plain;
        }
    }
    return NULL;
}

typedef struct KeyWriter {
    NameKey key;
    size_t length;
    bool after_gap;
} KeyWriter;

static bool is_digit(int32_t code) {
    return code >= '0' && code <= '9';
}

static void write_character(KeyWriter *writer, int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    bool mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
    if (category > UTF8PROC_CATEGORY_NO || (mark && is_optional_mark(code))) {
        writer->after_gap = true;
        return;
    }
    char *end = writer->key.text + writer->length;
    if (writer->after_gap && is_digit(code) && writer->length > 0 && is_digit(end[-1])) {
        *end++ = ' ';
    }
    const char *plain = plain_spelling(code);
    end += plain ? snprintf(end, strlen(plain) + 1, "%s", plain)
                 : utf8proc_encode_char(code, (utf8proc_uint8_t *)end);
    writer->length = (size_t)(end - writer->key.text);
    writer->after_gap = false;
}

NameKey fold_name(const char *name) {
    enum { MOST_PARTS = 18, ROOM = 5 * MOST_PARTS }; // of one character, and their bytes
    KeyWriter writer = {.length = 0};
    while (*name && writer.length + ROOM < sizeof writer.key.text) {
        int32_t parts[MOST_PARTS];
        utf8proc_ssize_t count = utf8proc_decompose_char(
            (int32_t)utf8_next(&name), parts, MOST_PARTS,
            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, NULL);
        for (int i = 0; i < count && i < MOST_PARTS; i++) {
            write_character(&writer, parts[i]);
        }
    }
    return writer.key;
}
