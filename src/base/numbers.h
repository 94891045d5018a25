// Small arithmetic that C lacks.
#pragma once

#include <stddef.h>

#define PI 3.14159265358979323846

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

// Unlike fmin and fmax these compile to one instruction, as they make no promise about NaN.
static inline double min_real(double a, double b) {
    return a < b ? a : b;
}

static inline double max_real(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_real(double value, double low, double high) {
    return min_real(max_real(value, low), high);
}

static inline double lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline double smoothstep(double from, double to, double value) {
    double t = clamp_real((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline double radians(double degrees) {
    return degrees * (PI / 180);
}

// Narrows `shares` of a step to where a measure that goes evenly from `from` to `to` lies from
// `low` to `high`. Where it never does, the second share ends up below the first.
static inline void keep_between(double from, double to, double low, double high, double shares[2]) {
    if (from != to && low <= high) {
        double a = (low - from) / (to - from), b = (high - from) / (to - from);
        shares[0] = max_real(shares[0], min_real(a, b));
        shares[1] = min_real(shares[1], max_real(a, b));
    } else if (from < low || from > high) {
        shares[1] = -1;
    }
}
