#include "frame/daylight.h"

#include "base/array.h"
#include "base/numbers.h"
#include "kit/colour.h"

typedef struct Mood {
    double sun_height; // the sine of the sun's elevation
    Vec3 light, ambient, zenith, horizon, glow;
} Mood;

// Direct light is zero at the horizon, so that the change from sun to moon does not show.
// clang-format off
static const Mood MOODS[] = {
    {-0.30, {0.035, 0.048, 0.085}, {0.022, 0.029, 0.052}, {0.002, 0.004, 0.014}, {0.022, 0.024, 0.042}, {0.00, 0.00, 0.00}},
    {-0.10, {0.010, 0.014, 0.026}, {0.075, 0.088, 0.160}, {0.012, 0.026, 0.095}, {0.130, 0.110, 0.180}, {0.42, 0.13, 0.03}},
    { 0.00, {0.000, 0.000, 0.000}, {0.220, 0.205, 0.290}, {0.045, 0.090, 0.260}, {0.440, 0.310, 0.320}, {1.10, 0.36, 0.06}},
    { 0.10, {2.100, 1.020, 0.420}, {0.270, 0.280, 0.390}, {0.075, 0.170, 0.440}, {0.680, 0.550, 0.500}, {1.10, 0.50, 0.12}},
    { 0.35, {1.900, 1.560, 1.120}, {0.300, 0.360, 0.500}, {0.085, 0.230, 0.660}, {0.620, 0.730, 0.880}, {0.50, 0.38, 0.20}},
    { 0.80, {1.700, 1.560, 1.340}, {0.310, 0.380, 0.520}, {0.085, 0.240, 0.720}, {0.600, 0.740, 0.940}, {0.30, 0.27, 0.20}},
};
// clang-format on

static Vec3 direction(double bearing, double height) {
    double level = sqrt(1 - height * height);
    return (Vec3){level * cos(bearing), height, level * sin(bearing)};
}

Daylight daylight_under(Sun sun) {
    double height = sun.height, bearing = sun.bearing;
    size_t next = 1;
    while (next + 1 < COUNT_OF(MOODS) && MOODS[next].sun_height < height) {
        next++;
    }
    const Mood *from = &MOODS[next - 1];
    const Mood *to = &MOODS[next];
    double share =
        clamp_real((height - from->sun_height) / (to->sun_height - from->sun_height), 0, 1);
    return (Daylight){
        .to_light = height > 0 ? direction(bearing, max_real(height, sun.lowest_light))
                               : direction(-2.2, 0.6),
        .to_sun = direction(bearing, height),
        .light = vec3_lerp(from->light, to->light, share),
        .ambient = vec3_lerp(from->ambient, to->ambient, share),
        .zenith = vec3_lerp(from->zenith, to->zenith, share),
        .horizon = vec3_lerp(from->horizon, to->horizon, share),
        .glow = vec3_lerp(from->glow, to->glow, share),
        .night = 1 - smoothstep(-0.1, 0.08, height),
    };
}

// The tone curve is a ratio of quadratics, so its inverse is a quadratic's root.
float light_shown_as(float srgb) {
    float shown = (float)srgb_to_linear(srgb);
    float a = 1.04F - shown, b = 0.08F - 0.42F * shown, c = -0.1F * shown;
    return (sqrtf(b * b - 4 * a * c) - b) / (2 * a);
}
