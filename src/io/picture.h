// Finished pictures on their way to a file, a band of rows at a time, from the top.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef struct PictureDesc {
    int width, height;
    const char *credit; // for the metadata; may be NULL
    bool panorama;      // it is equirectangular, and tagged so
} PictureDesc;

typedef struct RowRange {
    int first, end;
} RowRange;

// A pixel of an EXR file. Those of other pictures are four bytes of sRGB, the last unused.
typedef struct LinearPixel {
    float rgba[4];
    float depth, normal[3];
    uint32_t id;
} LinearPixel;

// The file's owner checks it for errors. After a start that succeeds, `finish` frees the state.
typedef struct PictureWriter {
    const char *library; // that it needs; the functions are NULL in a build without it
    void *(*start)(FILE *file, const PictureDesc *desc, Error *error);
    bool (*write)(void *state, void *pixels, RowRange rows, Error *error); // may spoil the pixels
    bool (*finish)(void *state, bool complete, Error *error);
} PictureWriter;

// The first is quicker than the second, but takes all rows at once.
extern const PictureWriter WHOLE_PNG_WRITER, BANDED_PNG_WRITER, EXR_WRITER;
