// Sutherland-Hodgman clipping, for polygons with corners of any type.
#pragma once

#include <stddef.h>

// The point that is `share` of the way from one corner of the given polygon to the next.
typedef struct ClippedCorner {
    size_t from, to;
    double share; // 0 for a corner that is kept
} ClippedCorner;

// Keeps the part of a polygon where a measure, given at each corner, is not negative, and returns
// how many corners that has: at most one more if it is convex, and else half as many again. Where a
// concave polygon falls apart, its parts stay joined along the cut.
static inline size_t clip_polygon(const double *inside, size_t count, ClippedCorner *kept) {
    size_t made = 0;
    for (size_t from = 0; from < count; from++) {
        size_t to = from + 1 < count ? from + 1 : 0;
        if (inside[from] >= 0) {
            kept[made++] = (ClippedCorner){from, to, 0};
        }
        if (inside[from] * inside[to] < 0) {
            kept[made++] = (ClippedCorner){from, to, inside[from] / (inside[from] - inside[to])};
        }
    }
    return made;
}
