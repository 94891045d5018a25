// The sun, or the moon, and the sky under it. Colours are linear light.
#pragma once

#include "base/vec3.h"
#include "frame/sun.h"

typedef struct Daylight {
    Vec3 to_light; // unit; the sun by day and the moon by night, never on the horizon
    Vec3 to_sun;   // unit; below the horizon at night
    Vec3 light, ambient;
    Vec3 zenith, horizon, glow; // the glow is added to the sky around the sun
    double night;               // 0 by day, 1 when all lamps are on
} Daylight;

Daylight daylight_under(Sun sun);

// The linear light that shaders/light.glsl shows as this sRGB value, from 0 to 1.
float light_shown_as(float srgb);
