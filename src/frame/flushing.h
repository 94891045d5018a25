// When a software renderer is handed the work so far. The benchmark's peers follow the same rule.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// llvmpipe's threads rasterise nothing until a flush, and so idle while this one does the vertices.
// Small instalments start them sooner, but each has a price, which a heavy frame would pay often.
static inline bool flush_is_due(uint64_t triangles_so_far, uint64_t next_triangles) {
    const uint64_t instalment = triangles_so_far < 1 << 16 ? 1 << 13 : 1 << 15;
    return triangles_so_far % instalment + next_triangles >= instalment;
}
