// How a frame is drawn. Any of it may change from one frame to the next.
#pragma once

#include "base/date.h"
#include "frame/strategy.h"

#include <stddef.h>

typedef enum Quality {
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
    QUALITY_AUTO,
    QUALITY_COUNT
} Quality;
typedef enum Shade { SHADE_LIT, SHADE_MASK, SHADE_BATCH, SHADE_WIRE, SHADE_COUNT } Shade;
typedef enum Animate { ANIMATE_NONE, ANIMATE_RISE, ANIMATE_DROP, ANIMATE_COUNT } Animate;
typedef enum Ease { EASE_SMOOTH, EASE_LINEAR, EASE_BOUNCE, EASE_COUNT } Ease;

// What a frame's pixels hold: 8 bits of colour, 16 bits of it, or what shaders/light.glsl says of
// GEOMETRY.
typedef enum Channels { CHANNELS_DISPLAY, CHANNELS_DEEP, CHANNELS_GEOMETRY } Channels;

enum { NO_CUTAWAY = -1 };
enum { MAX_RESOLUTION = 8192, MAX_RESOLUTION_IN_PARTS = 32768 };

#define MIN_SCALE 0.25
#define USUAL_TRAFFIC 0.5 // where there is any unless it is asked for

typedef struct DrawSettings {
    Strategy strategy;
    int width, height; // pixels
    double scale;      // the city is drawn at this share of them, and enlarged: MIN_SCALE to 1
    Quality quality;
    bool forward; // shade as triangles are drawn, even where deferring would do
    Shade shade;
    Channels channels;
    bool before, highlight; // the user's changes are left out, or tinted
    double haze;            // as a multiple of the usual
    double hour;            // time of day, from 0 up to 24
    Date date;              // none for the place's usual one
    TimeZone zone;          // whose clocks show `hour`; none for solar time
    double traffic;         // its density, from 0 to 1
    double traffic_time;    // seconds, which decide where each vehicle is
    int cutaway;            // the highest storey shown, or NO_CUTAWAY
    Animate animate;
    Ease ease;
    size_t max_memory; // bytes; 0 takes a share of the machine's memory
} DrawSettings;

// There is one pipeline, and a quality is a setting of its switches.
typedef struct QualitySwitches {
    bool shadows;
    bool fine_shading; // rooms behind windows, stains, and crowns frayed into leaves
    bool effects;      // see render/effects.h
    bool multisampled; // with anisotropic filtering, and finer detail to make use of both
} QualitySwitches;

// Auto has none, until the renderer decides it.
extern const QualitySwitches QUALITIES[QUALITY_COUNT];

extern const char *const QUALITY_NAMES[QUALITY_COUNT];
extern const char *const SHADE_NAMES[SHADE_COUNT];
extern const char *const ANIMATE_NAMES[ANIMATE_COUNT];
extern const char *const EASE_NAMES[EASE_COUNT];

// Masks and geometry take one sample a pixel, as a mean of theirs would mean nothing.
static inline bool draws_colours(const DrawSettings *settings) {
    return settings->shade != SHADE_MASK && settings->channels != CHANNELS_GEOMETRY;
}

DrawSettings draw_settings_default(void);

// How many pixels are drawn for a side of the picture that is this long.
int scaled_pixels(const DrawSettings *settings, int pixels);

// `max_memory` as far as the machine and the address-space limit allow, or else a share of them.
size_t memory_budget(const DrawSettings *settings);
