// One step function for the viewer, `render`, `bench` and the tests. Time is an argument.
#pragma once

#include "city/city.h"
#include "frame/camera.h"
#include "frame/stats.h"
#include "render/renderer.h"

typedef struct Engine Engine;

// The engine borrows all three. It keeps its own meshes, and notices edits and reseeds by itself:
// to regenerate, call city_reseed before the step.
typedef struct EngineDesc {
    City *city;
    Renderer *renderer;
    Pool *pool;
} EngineDesc;

typedef struct Step {
    DrawSettings settings;
    Camera camera;
    double span;      // the picture's width in metres if it is orthographic, else 0
    PicturePart part; // of a larger picture, to draw in place of the whole
    double city_age;  // seconds since the city appeared, for the animation

    // 0 draws a settled frame, which depends on this Step and the city alone. Otherwise the frame
    // is live: building goes on beside it, it waits at most about this long for what has no
    // stand-in, and detail changes with hysteresis.
    double budget_ms;
    bool patient; // a live frame waits, within its budget, even for what has a stand-in

    // Rather than be refused for want of memory, draw the distance coarser: see FrameStats.
    bool may_coarsen;

    const Camera *frozen_cull; // cull and choose detail from here instead; may be NULL

    // Cut away only the building whose lot covers this cell (x, z); NULL cuts them all.
    const int *cutaway_cell;
} Step;

Engine *engine_create(const EngineDesc *desc, Error *error);
void engine_destroy(Engine *engine);

// Builds what the frame needs and submits it, without waiting for the device. A frame that cannot
// fit the memory budget is refused, with the estimate, before its meshes are built.
bool engine_step(Engine *engine, const Step *step, FrameStats *stats, Error *error);

// That the last step drew through.
Lens engine_lens(const Engine *engine);

// Whether the last step's picture changes with time alone.
bool engine_shows_motion(const Engine *engine);

// The bytes that a step would need at worst, from the options alone and in constant time.
size_t engine_estimate_bytes(const CityProfile *city, const DrawSettings *settings);
