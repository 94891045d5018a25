#include "camera/spline.h"

#include "base/numbers.h"

// Fritsch and Carlson's condition.
double spline_slope(const SplineKeys *keys, int key) {
    const double *time = keys->time + key - 1;
    const double *value = keys->value + key - 1;
    double before = time[1] - time[0];
    double after = time[2] - time[1];
    if ((value[1] - value[0]) * (value[2] - value[1]) <= 0) {
        return 0;
    }
    double in = (value[1] - value[0]) / before;
    double out = (value[2] - value[1]) / after;
    double slope = lerp(in, out, before / (before + after));
    return copysign(min_real(fabs(slope), 3 * min_real(fabs(in), fabs(out))), in);
}

double hermite(const SplineKeys *keys, double leaving, double arriving, double seconds) {
    double span = keys->time[2] - keys->time[1];
    double t = (seconds - keys->time[1]) / span;
    return lerp(keys->value[1], keys->value[2], smoothstep(0, 1, t)) +
           t * (1 - t) * (leaving * span * (1 - t) - arriving * span * t);
}

double monotone_spline(const SplineKeys *keys, double seconds) {
    return hermite(keys, spline_slope(keys, 1), spline_slope(keys, 2), seconds);
}

Vec3 b_spline(const Vec3 points[4], double share) {
    // De Boor's algorithm. Blending equal coordinates leaves them exact.
    Vec3 a = vec3_lerp(points[0], points[1], (share + 2) / 3);
    Vec3 b = vec3_lerp(points[1], points[2], (share + 1) / 3);
    Vec3 c = vec3_lerp(points[2], points[3], share / 3);
    return vec3_lerp(vec3_lerp(a, b, (share + 1) / 2), vec3_lerp(b, c, share / 2), share);
}
