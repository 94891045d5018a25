#include "camera/swing.h"

#include <math.h>
#include <stdbool.h>

// The angle is sampled at fixed times round the moment asked for, so that all moments agree.
enum { SAMPLES_A_SECOND = 32, REACH = 80, SAMPLES = 2 * REACH + 1 };
static const double EASE_SECONDS = 0.35;

typedef struct AngleSamples {
    double time[SAMPLES], angle[SAMPLES]; // without jumps of a whole turn
    double rate;                          // the most that is allowed
} AngleSamples;

static void take_samples(const Swing *swing, double middle, AngleSamples *samples) {
    double previous = 0;
    double unwrapped = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double time = (middle + i - REACH) / SAMPLES_A_SECOND;
        samples->time[i] = clamp_real(time, swing->start, swing->end);
        double angle = swing->angle(swing->context, samples->time[i]);
        unwrapped += remainder(angle - previous, 2 * PI);
        samples->angle[i] = unwrapped;
        previous = angle;
    }
    double span = swing->end - swing->start;
    double needed = fabs(samples->angle[SAMPLES - 1] - samples->angle[0]) / span;
    bool seen_whole = span < (REACH - 1.0) / SAMPLES_A_SECOND;
    samples->rate = max_real(MAX_TURN_RATE, seen_whole ? needed : 0);
}

// As near to `angle` as can be reached from both ends in time.
static double within_reach(const AngleSamples *samples, double angle, double seconds) {
    for (int end = 0; end < SAMPLES; end += SAMPLES - 1) {
        double reach = samples->rate * fabs(seconds - samples->time[end]);
        angle = clamp_real(angle, samples->angle[end] - reach, samples->angle[end] + reach);
    }
    return angle;
}

// Midway between the nearest curves above and below the samples that keep to the rate.
static double limited(const AngleSamples *samples, int at) {
    double below = INFINITY;
    double above = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        double reach = samples->rate * fabs(samples->time[i] - samples->time[at]);
        below = min_real(below, samples->angle[i] + reach);
        above = max_real(above, samples->angle[i] - reach);
    }
    return within_reach(samples, (below + above) / 2, samples->time[at]);
}

double swing_angle(const Swing *swing, double seconds) {
    double middle = round(seconds * SAMPLES_A_SECOND);
    AngleSamples samples;
    take_samples(swing, middle, &samples);
    // A running mean eases into the swing and out of it.
    double weights = 0, mean = 0, strayed = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double weight = EASE_SECONDS - fabs((middle + i - REACH) / SAMPLES_A_SECOND - seconds);
        if (weight > 0) {
            double angle = limited(&samples, i);
            weights += weight;
            mean += weight * angle;
            strayed += weight * fabs(angle - samples.angle[i]);
        }
    }
    double exact = swing->angle(swing->context, seconds);
    if (strayed == 0) {
        return exact;
    }
    exact = samples.angle[REACH] + remainder(exact - samples.angle[REACH], 2 * PI);
    double share = smoothstep(0, radians(0.3), strayed / weights);
    return within_reach(&samples, lerp(exact, mean / weights, share), seconds);
}
