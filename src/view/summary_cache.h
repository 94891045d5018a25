// The summaries that recent frames asked for. A frame wants hundreds, the next one nearly the same,
// and a metro's are dear.
#pragma once

#include "base/hash.h"
#include "city/city.h"

enum { CACHED_SUMMARIES = 4096 };

// Zero is a valid start.
typedef struct SummaryCache {
    uint64_t version; // of the city
    struct {
        uint64_t key;
        SquareSummary summary;
    } slots[CACHED_SUMMARIES];
} SummaryCache;

// Before each frame. What was known of another city, or before an edit, is then not found.
static inline void summary_cache_follow(SummaryCache *cache, const City *city) {
    cache->version = city_version(city);
}

static inline SquareSummary cached_summary(SummaryCache *cache, const City *city,
                                           TileSquare square) {
    uint64_t key = mix(cache->version + (uint64_t)square.side, corner_id(square.x, square.z));
    size_t slot = key % CACHED_SUMMARIES;
    if (cache->slots[slot].key != key) {
        cache->slots[slot].key = key;
        cache->slots[slot].summary = city_square_summary(city, square);
    }
    return cache->slots[slot].summary;
}
