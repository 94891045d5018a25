// Characters of UTF-8 text, whatever the locale.
#pragma once

#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Steps over one character, which must not be the final zero. A broken one is the replacement.
static inline uint32_t utf8_next(const char **text) {
    unsigned char first = (unsigned char)*(*text)++;
    int wanted = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0), found = 0;
    uint32_t code = first & (0x7FU >> wanted);
    for (; first >= 0x80 && ((unsigned char)**text & 0xC0) == 0x80; found++) {
        code = code << 6 | ((unsigned char)*(*text)++ & 0x3FU);
    }
    return first < 0x80 || (wanted > 0 && found == wanted) ? code : REPLACEMENT_CHARACTER;
}

// Writes one character, of up to four bytes, and returns its end.
static inline char *utf8_put(char *to, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)((more ? 0xFF80U >> more : 0) | code >> 6 * more);
    while (more-- > 0) {
        *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return to;
}
