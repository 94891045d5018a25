// First fit in a box of any size. Free cells are rows of bits, searched a word or a vector at a
// time. Where a size did not fit, neither it nor any larger size ever will, so each size resumes
// from the furthest place that it or a smaller one has reached, and a lot's cost is flat.
#include "base/numbers.h"
#include "layout/packing.h"

#include <string.h>

enum { WORD_BITS = 64, VECTOR_WORDS = 4, RESUME_LANES = 8, LARGE_DEPTH = 28 };

typedef struct Rows {
    // Every row ends in at least one taken cell, so the rows can be searched as one long line.
    uint64_t *free;
    size_t stride; // words in a row
    int depth;
    // For each depth and width of lot, the first word that may hold a fit.
    _Alignas(32) int32_t resume[MAX_LOT_CELLS][MAX_LOT_CELLS];
} Rows;

// Searches words from `word` up to `end`, and may look up to a vector beyond. Returns the first
// fit's place in the line of bits, or -1.
typedef int64_t (*FindFit)(const Rows *rows, size_t word, size_t end, int width, int depth);

// The cells of a word at which a rectangle of this size is free.
static uint64_t fits_in_word(const uint64_t *word, size_t stride, int width, int depth) {
    uint64_t fits = ~0ULL;
    // A wide rectangle is taken as slices, each of which lies within two words.
    for (; width > 0 && fits; width -= WORD_BITS, word++) {
        uint64_t low = word[0], high = word[1];
        for (size_t row = (size_t)depth - 1; row > 0 && low; row--) {
            low &= word[row * stride];
            high &= word[row * stride + 1];
        }
        for (int run = 1, slice = min_int(width, WORD_BITS); run < slice && low;) {
            int step = min_int(run, slice - run);
            low &= low >> step | high << (WORD_BITS - step);
            high &= high >> step;
            run += step;
        }
        fits &= low;
    }
    return fits;
}

static int64_t find_fit(const Rows *rows, size_t word, size_t end, int width, int depth) {
    for (; word < end; word++) {
        uint64_t fits = fits_in_word(&rows->free[word], rows->stride, width, depth);
        if (fits) {
            return (int64_t)word * WORD_BITS + __builtin_ctzll(fits);
        }
    }
    return -1;
}

static inline void take_cells(Rows *rows, size_t place, int width, int depth) {
    uint64_t *word = &rows->free[place / WORD_BITS];
    for (int from = (int)(place % WORD_BITS); width > 0; from = 0, word++) {
        int count = min_int(width, WORD_BITS - from);
        uint64_t kept = ~(~0ULL >> (WORD_BITS - count) << from);
        for (size_t row = 0, stride = rows->stride; row < (size_t)depth; row++) {
            word[row * stride] &= kept;
        }
        width -= count;
    }
}

// Sizes count from the smallest lot.
static inline void advance_resume(Rows *rows, int sizes, int width, int depth, int32_t word) {
    for (int group = 0; group < sizes; group += RESUME_LANES) {
        int32_t reached[RESUME_LANES];
        for (int lane = 0; lane < RESUME_LANES; lane++) {
            reached[lane] = group + lane >= width ? word : 0;
        }
        for (int deeper = depth; deeper < sizes; deeper++) {
            int32_t *resume = &rows->resume[deeper][group];
#pragma GCC unroll 1
            for (int lane = 0; lane < RESUME_LANES; lane++) {
                resume[lane] = max_int(resume[lane], reached[lane]);
            }
        }
    }
}

SPECIALISED bool pack(const Packing *packing, Rows *rows, FindFit find) {
    Range side = packing->options->lot;
    int road = packing->options->road;
    uint32_t row_bits = (uint32_t)rows->stride * WORD_BITS;
    for (uint64_t n = 0;; n++) {
        Lot lot = packing_draw(packing, n);
        int width = lot.width + road, depth = lot.depth + road;
        size_t start = (size_t)rows->resume[lot.depth - side.min][lot.width - side.min];
        size_t end = (size_t)max_int(rows->depth - depth + 1, 0) * rows->stride;
        int64_t place = find(rows, start, end, width, depth);
        if (place < 0) {
            return true;
        }
        take_cells(rows, (size_t)place, width, depth);
        advance_resume(rows, side.max - side.min + 1, lot.width - side.min, lot.depth - side.min,
                       (int32_t)(place / WORD_BITS));
        if (!packing_keep(packing, lot, (int)((uint32_t)place % row_bits),
                          (int)((uint32_t)place / row_bits))) {
            return false;
        }
    }
}

#ifdef HAVE_AVX2_PATH
AVX2 static __m256i load_words(const uint64_t *word) {
    return _mm256_loadu_si256((const __m256i *)word);
}

// As fits_in_word, for four words and up to a word's width, looking only at every `skip`-th row
// from the last.
AVX2 static __m256i fits_in_vector(const uint64_t *word, size_t stride, int width, int depth,
                                   int skip) {
    __m256i low = load_words(word), high = load_words(word + 1);
    size_t jump = (size_t)skip * stride;
    for (ptrdiff_t at = (depth - 1) * (ptrdiff_t)stride; at > 0; at -= (ptrdiff_t)jump) {
        low = _mm256_and_si256(low, load_words(word + at));
        high = _mm256_and_si256(high, load_words(word + at + 1));
    }
    for (int run = 1; run < width;) {
        int step = min_int(run, width - run);
        __m256i shifted = _mm256_or_si256(_mm256_srli_epi64(low, step),
                                          _mm256_slli_epi64(high, WORD_BITS - step));
        low = _mm256_and_si256(low, shifted);
        high = _mm256_and_si256(high, _mm256_srli_epi64(high, step));
        run += step;
    }
    return low;
}

// The first set bit of a vector of words, as a place in the line of bits, or -1.
AVX2 static int64_t first_place(__m256i fits, size_t word) {
    if (_mm256_testz_si256(fits, fits)) {
        return -1;
    }
    uint8_t bytes[sizeof fits];
    _mm256_storeu_si256((__m256i *)bytes, fits);
    int none = _mm256_movemask_epi8(_mm256_cmpeq_epi8(fits, _mm256_setzero_si256()));
    int byte = __builtin_ctz(~(unsigned)none);
    return (int64_t)word * WORD_BITS + 8 * byte + __builtin_ctz(bytes[byte]);
}

// For a large lot, a few of its rows rule out most places.
AVX2 static int64_t find_large_fit(const Rows *rows, size_t word, size_t end, int width,
                                   int depth) {
    int64_t place = -1;
    for (int slice = min_int(width, WORD_BITS); word < end && place < 0; word += VECTOR_WORDS) {
        const uint64_t *words = &rows->free[word];
        __m256i fits = fits_in_vector(words, rows->stride, slice, depth, depth / 3 + 1);
        if (!_mm256_testz_si256(fits, fits)) {
            place = first_place(fits_in_vector(words, rows->stride, slice, depth, 1), word);
        }
        if (place >= 0 && width > slice) {
            place = find_fit(rows, word, word + VECTOR_WORDS, width, depth);
        }
    }
    return place;
}

AVX2 static int64_t find_fit_avx2(const Rows *rows, size_t word, size_t end, int width, int depth) {
    if (width > WORD_BITS || depth > LARGE_DEPTH) {
        return find_large_fit(rows, word, end, width, depth);
    }
    int64_t place = -1;
    for (; word < end && place < 0; word += VECTOR_WORDS) {
        place = first_place(fits_in_vector(&rows->free[word], rows->stride, width, depth, 1), word);
    }
    return place;
}

AVX2 static bool pack_avx2(const Packing *packing, Rows *rows) {
    return pack(packing, rows, find_fit_avx2);
}
#endif

static bool pack_portably(const Packing *packing, Rows *rows) {
    return pack(packing, rows, find_fit);
}

bool pack_by_rows(const Packing *packing) {
    size_t whole_words = (size_t)packing->width / WORD_BITS;
    Rows rows = {.stride = whole_words + 1, .depth = packing->depth};
    size_t words = rows.stride * (size_t)rows.depth + VECTOR_WORDS + 2; // a search looks ahead
    rows.free = calloc(words, sizeof *rows.free);
    if (!rows.free) {
        return false;
    }
    for (size_t z = 0; z < (size_t)rows.depth; z++) {
        uint64_t *row = &rows.free[z * rows.stride];
        memset(row, 0xFF, whole_words * sizeof *row);
        row[whole_words] = (1ULL << packing->width % WORD_BITS) - 1;
    }
#ifdef HAVE_AVX2_PATH
    bool packed = packing->vectors ? pack_avx2(packing, &rows) : pack_portably(packing, &rows);
#else
    bool packed = pack_portably(packing, &rows);
#endif
    free(rows.free);
    return packed;
}
