// The sun, or the moon, and the sky at a time of day. Colours are linear light.
#pragma once

#include "base/vec3.h"

#include <stdbool.h>

typedef struct Daylight {
    Vec3 to_light; // unit; the sun by day and the moon by night, never lower than a few degrees
    Vec3 to_sun;   // unit; below the horizon at night
    Vec3 light, ambient;
    Vec3 zenith, horizon, glow; // the glow is added to the sky around the sun
    double night;               // 0 by day, 1 when all lamps are on
} Daylight;

// The sun rises towards +x, and passes over -z or, if `mirrored`, over +z.
Daylight daylight_at(double hour, bool mirrored);
