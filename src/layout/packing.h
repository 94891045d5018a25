// First fit as a packing problem, private to placement. With the road on its far sides added to
// each lot, and the road on its near sides taken from the district, the rule becomes: put each
// rectangle at the first place in a box where it overlaps no other.
#pragma once

#include "base/hash.h"
#include "layout/lot_layout.h"

#if defined(__x86_64__) && !defined(CITYMARK_PORTABLE)
#include <immintrin.h>
#define HAVE_AVX2_PATH
#define AVX2 __attribute__((target("avx2,bmi,bmi2"), flatten))
#endif

// Marks a loop that is compiled once for each set of kernels passed to it.
#define SPECIALISED static inline __attribute__((always_inline))

typedef struct Packing {
    const CityOptions *options;
    uint64_t stream;
    int x, z;         // the box's corner in the city
    int width, depth; // the box's size
    bool vectors;
    LotList *lots;
} Packing;

// Lot n of the district, not yet placed.
static inline Lot packing_draw(const Packing *packing, uint64_t n) {
    uint64_t bits = mix(packing->stream, n);
    Range side = packing->options->lot, floors = packing->options->floors;
    return (Lot){
        .width = (uint8_t)pick(bits, side.min, side.max),
        .floors = (uint8_t)pick(bits >> 21, floors.min, floors.max),
        .depth = (uint8_t)pick(bits >> 42, side.min, side.max),
    };
}

static inline bool packing_keep(const Packing *packing, Lot lot, int x, int z) {
    lot.x = packing->x + x;
    lot.z = packing->z + z;
    return array_push(packing->lots, (PlacedLot){.lot = lot});
}

// For boxes of up to MAX_GAP_BOX cells a side. Gives up, returning false, when the free space
// breaks into too many pieces or memory runs out.
enum { MAX_GAP_BOX = 255 };
bool pack_by_gaps(const Packing *packing);

// For any box. False when memory runs out.
bool pack_by_rows(const Packing *packing);
