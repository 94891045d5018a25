// First fit in a small box. The free space is kept as its maximal rectangles, the gaps, of which
// there are a few dozen. The first fit is always at a gap's corner, so no cell is ever looked at.
#include "city/packing.h"

#include <string.h>

// A gap is four bytes, from the lowest: its distances from the box's low x and low z sides, and
// from x = 255 and z = 255. One gap thus contains another if none of its bytes is greater, and the
// low half orders the corners as first fit does.
typedef uint32_t Gap;

enum { MAX_GAPS = 64, GAP_GROUP = 32, NO_CORNER = 0xFFFF };
#define NO_GAP UINT32_MAX // too small for anything, so it matches nothing

typedef struct Gaps {
    _Alignas(32) Gap slots[MAX_GAPS];
    uint64_t live; // a bit for each slot that holds a gap
} Gaps;

// The slots none of whose bytes is greater than the limit's.
typedef uint64_t (*FindWithin)(const Gaps *gaps, Gap limit);
// The least corner of the gaps that are this large.
typedef unsigned (*FindCorner)(const Gaps *gaps, int width, int depth);

static Gap make_gap(int x0, int z0, int x1, int z1) {
    return (Gap)x0 | (Gap)z0 << 8 | (Gap)(MAX_GAP_BOX - x1) << 16 | (Gap)(MAX_GAP_BOX - z1) << 24;
}

static bool gap_holds(Gap gap, int width, int depth) {
    int spare_x = MAX_GAP_BOX - width - (int)((gap & 0xFF) + (gap >> 16 & 0xFF));
    int spare_z = MAX_GAP_BOX - depth - (int)((gap >> 8 & 0xFF) + (gap >> 24));
    return (spare_x | spare_z) >= 0;
}

// Gives each byte 16 bits, so that one subtraction compares all four.
static uint64_t spread(Gap gap) {
    return (gap | (uint64_t)(gap >> 8) << 32) & 0x00FF00FF00FF00FFU;
}

static uint64_t find_within(const Gaps *gaps, Gap limit) {
    const uint64_t guards = 0x0100010001000100U;
    uint64_t limits = spread(limit) | guards;
    uint64_t found = 0;
    for (uint64_t rest = gaps->live; rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        found |= (uint64_t)(((limits - spread(gaps->slots[slot])) & guards) == guards) << slot;
    }
    return found;
}

static unsigned find_corner(const Gaps *gaps, int width, int depth) {
    unsigned best = NO_CORNER;
    for (uint64_t rest = gaps->live; rest; rest &= rest - 1) {
        Gap gap = gaps->slots[__builtin_ctzll(rest)];
        unsigned corner = (gap | (gap_holds(gap, width, depth) - 1U)) & NO_CORNER;
        best = corner < best ? corner : best;
    }
    return best;
}

static void drop_gap(Gaps *gaps, int slot) {
    gaps->slots[slot] = NO_GAP;
    gaps->live &= ~(1ULL << slot);
}

// Replaces each gap that the rectangle overlaps by its parts on the rectangle's four sides.
SPECIALISED bool carve(Gaps *gaps, int x0, int z0, int x1, int z1, int smallest,
                       FindWithin within) {
    Gap sides = make_gap(x1, z1, x0, z0);
    Gap parts[4 * MAX_GAPS];
    int count = 0;
    for (uint64_t hit = within(gaps, sides - 0x01010101U); hit; hit &= hit - 1) {
        int slot = __builtin_ctzll(hit);
        Gap gap = gaps->slots[slot];
        drop_gap(gaps, slot);
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            Gap byte = 0xFFU << 8 * side;
            parts[count] = (gap & ~byte) | (sides & byte);
            count += gap_holds(parts[count], smallest, smallest);
        }
    }
    if (count > MAX_GAPS - __builtin_popcountll(gaps->live)) {
        return false;
    }
    uint64_t added = 0;
    for (int i = 0; i < count; i++) {
        int slot = __builtin_ctzll(~gaps->live);
        gaps->slots[slot] = parts[i];
        gaps->live |= 1ULL << slot;
        added |= 1ULL << slot;
    }
    // A part that lies within another gap is not maximal.
    uint64_t inner = 0;
    for (; added; added &= added - 1) {
        int slot = __builtin_ctzll(added);
        uint64_t others = within(gaps, gaps->slots[slot]) & ~inner & ~(1ULL << slot);
        inner |= (uint64_t)(others != 0) << slot;
    }
    for (; inner; inner &= inner - 1) {
        drop_gap(gaps, __builtin_ctzll(inner));
    }
    return true;
}

SPECIALISED bool pack(const Packing *packing, FindCorner first_corner, FindWithin within) {
    Gaps gaps = {.live = 1};
    memset(gaps.slots, 0xFF, sizeof gaps.slots);
    gaps.slots[0] = make_gap(0, 0, packing->width, packing->depth);
    int road = packing->options->road, smallest = packing->options->lot.min + road;
    for (uint64_t n = 0;; n++) {
        Lot lot = packing_draw(packing, n);
        int width = lot.width + road, depth = lot.depth + road;
        unsigned corner = first_corner(&gaps, width, depth);
        if (corner == NO_CORNER) {
            return true;
        }
        int x = (int)(corner & 0xFF), z = (int)(corner >> 8);
        if (!packing_keep(packing, lot, x, z) ||
            !carve(&gaps, x, z, x + width, z + depth, smallest, within)) {
            return false;
        }
    }
}

#ifdef HAVE_AVX2_PATH
AVX2 static __m256i load_gaps(const Gaps *gaps, int slot) {
    return _mm256_load_si256((const __m256i *)&gaps->slots[slot]);
}

AVX2 static __m256i all_within(__m256i bytes, __m256i limits) {
    return _mm256_cmpeq_epi32(_mm256_subs_epu8(bytes, limits), _mm256_setzero_si256());
}

static int slots_in_use(const Gaps *gaps) {
    return gaps->live >> GAP_GROUP ? MAX_GAPS : GAP_GROUP;
}

AVX2 static uint64_t find_within_avx2(const Gaps *gaps, Gap limit) {
    __m256i limits = _mm256_set1_epi32((int)limit);
    uint64_t found = 0;
    for (int group = 0; group < slots_in_use(gaps); group += GAP_GROUP) {
        for (int i = 0; i < GAP_GROUP; i += 8) {
            __m256i match = all_within(load_gaps(gaps, group + i), limits);
            found |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(match)) << (group + i);
        }
    }
    return found & gaps->live;
}

AVX2 static unsigned find_corner_avx2(const Gaps *gaps, int width, int depth) {
    __m256i limits =
        _mm256_set1_epi32((int)make_gap(MAX_GAP_BOX - width, MAX_GAP_BOX - depth, 0, 0));
    __m256i best = _mm256_set1_epi32(-1);
    for (int group = 0; group < slots_in_use(gaps); group += GAP_GROUP) {
        for (int i = 0; i < GAP_GROUP; i += 8) {
            __m256i gap = load_gaps(gaps, group + i);
            __m256i holds = all_within(_mm256_adds_epu8(gap, _mm256_srli_epi32(gap, 16)), limits);
            __m256i too_small = _mm256_xor_si256(holds, _mm256_set1_epi32(-1));
            best = _mm256_min_epu16(best, _mm256_or_si256(gap, too_small));
        }
    }
    __m128i half = _mm_min_epu16(_mm256_castsi256_si128(best), _mm256_extracti128_si256(best, 1));
    __m128i corners = _mm_or_si128(half, _mm_set1_epi32(~NO_CORNER));
    return (unsigned)_mm_cvtsi128_si32(_mm_minpos_epu16(corners)) & NO_CORNER;
}

AVX2 static bool pack_avx2(const Packing *packing) {
    return pack(packing, find_corner_avx2, find_within_avx2);
}
#endif

bool pack_by_gaps(const Packing *packing) {
#ifdef HAVE_AVX2_PATH
    if (packing->vectors) {
        return pack_avx2(packing);
    }
#endif
    return pack(packing, find_corner, find_within);
}
