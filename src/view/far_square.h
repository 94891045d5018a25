// A square of tiles beyond the near city, and the form that it is drawn in.
#pragma once

#include "layout/summary.h"

typedef enum FarForm {
    FORM_BOXES,   // its buildings' proxies
    FORM_SKYLINE, // the same, of the bulky landmarks that the source finds with nothing laid out
    FORM_COVER,   // the parks and water between them
    FORM_PATCH,   // the mean of both, for each texel
    FORM_SUMMARY, // the same, from the source's summaries, with nothing laid out
    FORM_LIGHT,   // the lamplight on it, near or far
} FarForm;

// All that decides a far mesh.
typedef struct FarSquare {
    TileSquare square;
    FarForm form;
    int texels;       // along a side of a patch or a summary, or blocks of light; a power of two
    int landmark_top; // metres: taller buildings have boxes, and the rest are in the patch
    int storey_limit; // as building_proxy takes it
    uint64_t revision;
} FarSquare;

enum { MOST_PATCH_TEXELS = 256, MOST_LIGHT_BLOCKS = 64, NO_LANDMARKS = 100000 };
