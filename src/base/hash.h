// Random numbers and digests, in integers only, so that they are the same on every machine.
#pragma once

#include <stddef.h>
#include <stdint.h>

// SplitMix64: the n-th number of a stream. Also folds a value into a running digest.
static inline uint64_t mix(uint64_t stream, uint64_t n) {
    uint64_t v = stream + (n + 1) * 0x9E3779B97F4A7C15U;
    v = (v ^ (v >> 30)) * 0xBF58476D1CE4E5B9U;
    v = (v ^ (v >> 27)) * 0x94D049BB133111EBU;
    return v ^ (v >> 31);
}

// A number from min to max inclusive, taken from the low 21 bits.
static inline int pick(uint64_t bits, int min, int max) {
    return min + (int)(((bits & 0x1FFFFF) * (uint64_t)(max - min + 1)) >> 21);
}

static inline uint64_t hash_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        // The analyser takes all but the first byte of a number for unset.
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
    return mix(digest, size);
}
