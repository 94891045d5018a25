// A bounding volume hierarchy over numbered boxes. They are sorted along a Morton curve, and the
// tree over that order is implicit, as a binary heap is.
#pragma once

#include "base/bounds.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zero is valid and empty.
typedef struct Bvh {
    uint32_t *items; // in the leaves' order; the owner may renumber them
    Bounds *boxes;   // the root's is the second
    size_t count, leaves;
} Bvh;

// False when memory runs out.
bool bvh_build(Bvh *bvh, size_t count, Bounds (*box_of)(const void *context, size_t item),
               const void *context);
void bvh_free(Bvh *bvh);

// Visits the items of every leaf that is reached through wanted boxes.
typedef struct BvhSearch {
    bool (*wanted)(void *context, const Bounds *box);
    void (*visit)(void *context, uint32_t item);
    void *context;
} BvhSearch;
void bvh_search(const Bvh *bvh, const BvhSearch *search);
