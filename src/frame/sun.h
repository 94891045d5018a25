// Where the sun stands. East is +x and north is -z.
#pragma once

#include "base/lon_lat.h"
#include "frame/settings.h"

typedef struct Sun {
    double bearing;      // radians from +x towards +z
    double height;       // the sine of its elevation
    double lowest_light; // its light comes from no lower, or shadows would have no end
} Sun;

// `location` is NULL for a generated city. That has an invented sun, unless the settings give a
// date. Refraction is left out.
Sun sun_at(const DrawSettings *settings, const LonLat *location);

// The day that a place has when none is given: a spring day.
Date usual_date(const LonLat *location);
