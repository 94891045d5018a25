// Ranges of whole numbers, and masks with a bit for each.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

// first <= i < end.
typedef struct Span {
    int first, end;
} Span;

static inline bool bit_at(uint64_t mask, int i) {
    return (unsigned)i < 64 && (mask >> i & 1);
}

static inline uint64_t span_mask(Span span) {
    assert(0 <= span.first && span.first < span.end && span.end <= 64);
    return UINT64_MAX >> (64 - (span.end - span.first)) << span.first;
}
