// The frames of `render`. Each depends on its number alone, so a film can be made in any pieces.
#pragma once

#include "app/arguments.h"
#include "app/camera_log.h"
#include "app/recorder.h"
#include "app/titles.h"

typedef struct Frames {
    int first, end;
} Frames;

typedef struct Film {
    const Arguments *arguments;
    Frames frames;
    FrameRate rate;
    Framing framing;
    double shutter;          // the share of a frame's time that is blurred into it
    const int *cutaway_cell; // as in Step
    const Destination *destination;
    Titles *titles;
    CameraLog *cameras; // may be NULL
} Film;

bool film_record(const Film *film, const EngineDesc *parts, Recorder *recorder, Error *error);
