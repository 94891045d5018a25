// Four numbers at a time, with the vector types of GCC and Clang: SSE2 on x86-64, NEON on ARM.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES))); // comparisons give 0 or -1

static inline Floats floats_all(float value) {
    return (Floats){value, value, value, value};
}

static inline Ints ints_all(int32_t value) {
    return (Ints){value, value, value, value};
}

static inline Ints ints_select(Ints where, Ints yes, Ints no) {
    return (yes & where) | (no & ~where);
}

#ifdef __SSE2__
#include <xmmintrin.h>

static inline Floats floats_min(Floats a, Floats b) {
    return _mm_min_ps(a, b);
}

static inline Floats floats_max(Floats a, Floats b) {
    return _mm_max_ps(a, b);
}

static inline bool ints_any(Ints mask) {
    return _mm_movemask_ps((Floats)mask) != 0;
}
#else
static inline Floats floats_min(Floats a, Floats b) {
    return (Floats)ints_select(a < b, (Ints)a, (Ints)b);
}

static inline Floats floats_max(Floats a, Floats b) {
    return (Floats)ints_select(a > b, (Ints)a, (Ints)b);
}

static inline bool ints_any(Ints mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}
#endif

// These three need no alignment.
static inline Floats floats_load(const float *from) {
    Floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline Ints ints_load(const uint32_t *from) {
    Ints lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void ints_store(void *to, Ints lanes) {
    memcpy(to, &lanes, sizeof lanes);
}
