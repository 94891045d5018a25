#include "frame/appearing.h"

#include "base/numbers.h"

#include <stdint.h>

static double travel_seconds(Animate animate, double height) {
    return animate == ANIMATE_RISE ? height / RISE_SPEED : DROP_SECONDS;
}

Appearing appearing_at(const DrawSettings *settings, double city_age, double tallest_metres) {
    double end = UINT8_MAX * APPEAR_DELAY + travel_seconds(settings->animate, tallest_metres);
    if (city_age >= end) {
        return (Appearing){.animate = ANIMATE_NONE};
    }
    return (Appearing){settings->animate, settings->ease, city_age};
}

// The share of the way that is still to go.
static double remaining(Ease ease, double progress) {
    if (ease == EASE_LINEAR) {
        return 1 - progress;
    }
    if (ease == EASE_SMOOTH) {
        return 1 - smoothstep(0, 1, progress);
    }
    // A fall that lands at 0.4 of the time, then bounces a quarter and a sixteenth as high.
    double t = progress / 0.4;
    return max_real(max_real(1 - t * t, (t - 1) * (2 - t)), max_real((t - 2) * (2.5 - t), 0));
}

bool appearing_lift(const Appearing *appearing, int order, double height, double *lift) {
    *lift = 0;
    if (appearing->animate == ANIMATE_NONE) {
        return true;
    }
    double progress =
        (appearing->age - order * APPEAR_DELAY) / travel_seconds(appearing->animate, height);
    double distance = appearing->animate == ANIMATE_RISE ? -height : DROP_HEIGHT;
    *lift = distance * remaining(appearing->ease, clamp_real(progress, 0, 1));
    return progress > 0;
}
