// First fit in a small box. The free space is kept as its maximal rectangles, the gaps, of which
// there are a few dozen. The first fit is always at a gap's corner, so no cell is ever looked at.
#include "layout/packing.h"

// A gap is four bytes, from the lowest: its distances from the box's low x and low z sides, and
// from x = 255 and z = 255. One gap thus contains another if none of its bytes is greater, and the
// low half orders the corners as first fit does.
typedef uint32_t Gap;

enum { MAX_GAPS = 64, GAP_GROUP = 32, NO_CORNER = 0xFFFF };

typedef struct Gaps {
    _Alignas(32) Gap slots[MAX_GAPS];
    uint64_t live; // a bit for each slot that holds a gap
} Gaps;

// Those of the slots none of whose bytes is greater than the limit's.
typedef uint64_t (*FindWithin)(const Gaps *gaps, uint64_t slots, Gap limit);
// The least corner of the gaps that are this large.
typedef unsigned (*FindCorner)(const Gaps *gaps, int width, int depth);

static Gap make_gap(int x0, int z0, int x1, int z1) {
    return (Gap)x0 | (Gap)z0 << 8 | (Gap)(MAX_GAP_BOX - x1) << 16 | (Gap)(MAX_GAP_BOX - z1) << 24;
}

// Along x for axis 0, and along z for axis 1.
static int gap_length(Gap gap, int axis) {
    return MAX_GAP_BOX - (int)(gap >> 8 * axis & 0xFF) - (int)(gap >> (16 + 8 * axis) & 0xFF);
}

// Gives each byte 16 bits, so that one subtraction compares all four.
static uint64_t spread(Gap gap) {
    return (gap | (uint64_t)(gap >> 8) << 32) & 0x00FF00FF00FF00FFU;
}

static uint64_t find_within(const Gaps *gaps, uint64_t slots, Gap limit) {
    const uint64_t guards = 0x0100010001000100U;
    uint64_t limits = spread(limit) | guards;
    uint64_t found = 0;
    for (; slots; slots &= slots - 1) {
        int slot = __builtin_ctzll(slots);
        found |= (uint64_t)(((limits - spread(gaps->slots[slot])) & guards) == guards) << slot;
    }
    return found;
}

static unsigned find_corner(const Gaps *gaps, int width, int depth) {
    unsigned best = NO_CORNER;
    for (uint64_t rest = gaps->live; rest; rest &= rest - 1) {
        Gap gap = gaps->slots[__builtin_ctzll(rest)];
        bool too_small = ((gap_length(gap, 0) - width) | (gap_length(gap, 1) - depth)) < 0;
        unsigned corner = (gap | -(Gap)too_small) & NO_CORNER;
        best = corner < best ? corner : best;
    }
    return best;
}

// Replaces each gap that the rectangle overlaps by its parts on the rectangle's four sides. Which
// parts are kept cannot be predicted, so that is decided without branching.
SPECIALISED bool carve(Gaps *gaps, int x0, int z0, int x1, int z1, int smallest,
                       FindWithin within) {
    Gap sides = make_gap(x1, z1, x0, z0);
    uint64_t hit = within(gaps, gaps->live, sides - 0x01010101U), live = gaps->live, parts = 0;
    for (; hit; hit &= hit - 1) {
        Gap gap = gaps->slots[__builtin_ctzll(hit)];
        live ^= hit & -hit;
        if (live >> (MAX_GAPS - 4)) {
            return false;
        }
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            Gap byte = 0xFFU << 8 * side, part = (gap & ~byte) | (sides & byte);
            int slot = __builtin_ctzll(~live);
            uint64_t kept = (uint64_t)(gap_length(part, side % 2) >= smallest) << slot;
            gaps->slots[slot] = part;
            live |= kept;
            parts |= kept;
        }
    }
    // A part that lies within another gap is not maximal.
    for (uint64_t candidates = live; parts; parts &= parts - 1) {
        int slot = __builtin_ctzll(parts);
        uint64_t others = within(gaps, candidates, gaps->slots[slot]) & live & ~(1ULL << slot);
        live ^= (uint64_t)(others != 0) << slot;
    }
    gaps->live = live;
    return true;
}

SPECIALISED bool pack(const Packing *packing, FindCorner first_corner, FindWithin within) {
    Gaps gaps = {.live = 1};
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

static int slots_in_use(uint64_t slots) {
    return slots >> GAP_GROUP ? MAX_GAPS : GAP_GROUP;
}

AVX2 static uint64_t find_within_avx2(const Gaps *gaps, uint64_t slots, Gap limit) {
    __m256i limits = _mm256_set1_epi32((int)limit);
    uint64_t found = 0;
    for (int group = 0; group < slots_in_use(slots); group += GAP_GROUP) {
        for (int i = 0; i < GAP_GROUP; i += 8) {
            __m256i match = all_within(load_gaps(gaps, group + i), limits);
            found |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(match)) << (group + i);
        }
    }
    return found & slots;
}

AVX2 static unsigned find_corner_avx2(const Gaps *gaps, int width, int depth) {
    __m256i limits =
        _mm256_set1_epi32((int)make_gap(MAX_GAP_BOX - width, MAX_GAP_BOX - depth, 0, 0));
    __m256i best = _mm256_set1_epi32(-1);
    for (int group = 0; group < slots_in_use(gaps->live); group += GAP_GROUP) {
        __m256i live = _mm256_set1_epi32((int)(gaps->live >> group));
        for (int i = 0; i < GAP_GROUP; i += 8) {
            __m256i gap = load_gaps(gaps, group + i);
            __m256i holds = all_within(_mm256_adds_epu8(gap, _mm256_srli_epi32(gap, 16)), limits);
            __m256i bits = _mm256_slli_epi32(_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128), i);
            __m256i usable = _mm256_and_si256(_mm256_and_si256(live, bits), holds);
            __m256i unusable = _mm256_cmpeq_epi32(usable, _mm256_setzero_si256());
            best = _mm256_min_epu16(best, _mm256_or_si256(gap, unusable));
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
