// Text that is drawn into a picture by the processor, at any size: white, on a soft shadow.
#pragma once

#include "base/error.h"
#include "ui/font.h"

enum { MAX_LABEL_BYTES = 1000, MAX_LABEL_LINES = 8 };

// A character comes from the first face that has it.
typedef struct Typefaces {
    stbtt_fontinfo faces[2];
    int count;
    ARRAY(uint8_t) file;
} Typefaces;

// A TrueType or OpenType file, unless `path` is NULL, and then the built-in face. Free them after
// a failure too.
bool typefaces_open(Typefaces *typefaces, const char *path, Error *error);
void typefaces_free(Typefaces *typefaces);

// The first character of the text that no face can show, or 0.
uint32_t typefaces_lack(const Typefaces *typefaces, const char *text);

// In pixels. Text is wrapped at spaces, and made smaller where it would still not fit.
typedef struct LabelStyle {
    double cap_height, most_width, most_height;
    bool centred;
} LabelStyle;

// Zero is an empty label. Its size includes the shadow.
typedef struct TextLabel {
    int width, height;
    double zoom; // a very large one is enlarged from its images,
    int columns, rows;
    ARRAY(uint8_t) ink, shadow;
} TextLabel;

// The text is UTF-8, and may have line breaks. False when memory runs out.
bool label_set(TextLabel *label, const Typefaces *typefaces, const char *text, LabelStyle style);
void label_free(TextLabel *label);

// How much of a pixel each covers, from 0 to 1. Rows count from the top.
typedef struct LabelPixel {
    float ink, shadow;
} LabelPixel;

LabelPixel label_pixel(const TextLabel *label, int x, int y);
