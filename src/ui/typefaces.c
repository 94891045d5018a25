#include "ui/label.h"

#include "base/embedded.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

extern const EmbeddedFile EMBEDDED_FONTS[];

enum { MAX_FONT_BYTES = 256 << 20 };

static uint64_t big_endian(const uint8_t *bytes) {
    return (uint64_t)bytes[0] << 24 | (uint64_t)bytes[1] << 16 | (uint64_t)bytes[2] << 8 | bytes[3];
}

// stb_truetype takes every offset on trust, so a file that is cut short or damaged must not reach
// it. Each table carries a checksum, which in `head` leaves out one word.
static bool tables_are_whole(const uint8_t *bytes, size_t size, uint64_t start) {
    enum { HEADER = 12, RECORD = 16 };
    if (start + HEADER > size) {
        return false;
    }
    uint64_t count = big_endian(bytes + start + 4) >> 16;
    bool whole = start + HEADER + count * RECORD <= size;
    for (uint64_t i = 0; whole && i < count; i++) {
        const uint8_t *record = bytes + start + HEADER + i * RECORD;
        uint64_t first = big_endian(record + 8), length = big_endian(record + 12);
        uint32_t sum = 0;
        whole = first + length <= size;
        for (uint64_t at = 0; whole && at < length; at++) {
            sum += (uint32_t)bytes[first + at] << (24 - 8 * (at % 4));
        }
        whole &= sum == big_endian(record + 4) || memcmp(record, "head", 4) == 0;
    }
    return whole;
}

static bool read_font(Typefaces *typefaces, const char *path, Error *error) {
    enum { STEP = 1 << 20 };
    FILE *file = fopen(path, "rb");
    bool room = true;
    while (file && !feof(file) && !ferror(file) && typefaces->file.count <= MAX_FONT_BYTES &&
           (room = array_reserve(&typefaces->file, STEP))) {
        typefaces->file.count +=
            fread(typefaces->file.items + typefaces->file.count, 1, STEP, file);
    }
    bool read = (file && !ferror(file)) ||
                fail(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    if (file) {
        fclose(file);
    }
    return read && (room || fail_memory(error));
}

static bool open_file(Typefaces *typefaces, const char *path, Error *error) {
    enum { SHORTEST = 16 };
    if (!read_font(typefaces, path, error)) {
        return false;
    }
    const uint8_t *bytes = typefaces->file.items;
    size_t size = typefaces->file.count;
    int start = size >= SHORTEST ? stbtt_GetFontOffsetForIndex(bytes, 0) : -1;
    if (start < 0) {
        return fail(error, STATUS_BAD_INPUT, "%s is no .ttf, .otf or .ttc font", path);
    }
    if (!tables_are_whole(bytes, size, (uint64_t)start)) {
        return fail(error, STATUS_BAD_INPUT, "%s is cut short or damaged", path);
    }
    return stbtt_InitFont(&typefaces->faces[typefaces->count++], bytes, start) ||
           fail(error, STATUS_BAD_INPUT, "%s has no TrueType or CFF outlines for Unicode", path);
}

bool typefaces_open(Typefaces *typefaces, const char *path, Error *error) {
    *typefaces = (Typefaces){0};
    if (path && !open_file(typefaces, path, error)) {
        return false;
    }
    stbtt_InitFont(&typefaces->faces[typefaces->count++], EMBEDDED_FONTS->bytes, 0);
    return true;
}

void typefaces_free(Typefaces *typefaces) {
    array_free(&typefaces->file);
}

uint32_t typefaces_lack(const Typefaces *typefaces, const char *text) {
    while (*text) {
        uint32_t character = utf8_next(&text);
        bool found = character <= ' ';
        for (int i = 0; i < typefaces->count; i++) {
            found |= stbtt_FindGlyphIndex(&typefaces->faces[i], (int)character) != 0;
        }
        if (!found) {
            return character;
        }
    }
    return 0;
}
