// A band of one picture, from the parts that the engine draws of it. A pixel may be the mean of
// several: over the time that the shutter is open, of a larger picture, or of a panorama's faces.
#pragma once

#include "app/framing.h"
#include "io/building_ids.h"

typedef struct PixelSum PixelSum;

// The caller sets the first three, and the next two for each band.
typedef struct Exposure {
    Engine *engine;
    const EngineDesc *parts;
    const Framing *framing;

    RowRange rows;
    void *pixels; // of those rows, which hold nothing of use until they are developed

    PixelSum *sums;
    void *plate; // a part, as it came from the device
} Exposure;

// Adds a moment.
bool exposure_add(Exposure *exposure, const Step *step, Error *error);

// For linear pixels: takes their depth, normal and building at one moment and their middles.
bool exposure_survey(Exposure *exposure, const Step *step, BuildingIds *ids, Error *error);

// Writes the mean of the moments, and starts afresh.
void exposure_develop(Exposure *exposure);

void exposure_free(Exposure *exposure);

// How many moments blur a move between two cameras without showing its steps. `ground` is the
// height below them.
int moments_between(const Camera *from, const Camera *to, double ground, int height);
