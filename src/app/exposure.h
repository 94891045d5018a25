// One picture of a film, as the mean of several drawings: over the time that the shutter is open,
// and over the pixels of a larger picture, which is drawn in parts of the picture's own size.
#pragma once

#include "engine/engine.h"

enum { MAX_SUPERSAMPLE = 4 };

// Zero `sums` and `drawn`; the rest is the caller's to set.
typedef struct Exposure {
    Engine *engine;
    Renderer *renderer;
    int supersample; // a side
    uint32_t *sums;  // for each channel of each pixel
    uint32_t drawn;  // moments in the sums
} Exposure;

// Adds a moment. `rgba` is a picture of the step's size, and holds nothing of use until the end.
bool exposure_add(Exposure *exposure, Step step, uint8_t *rgba, Error *error);

// Writes the mean of the moments, and starts afresh.
void exposure_develop(Exposure *exposure, int width, int height, uint8_t *rgba);

void exposure_free(Exposure *exposure);

// How many moments blur a move between two cameras without showing its steps. `ground` is the
// height below them.
int moments_between(const Camera *from, const Camera *to, double ground, int height);
