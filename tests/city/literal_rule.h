// Placement word for word as it is defined: every lot scans its district from the corner.
// It is the tests' oracle and the benchmark's baseline, and shares only `mix` and `pick`.
#pragma once

#include "base/hash.h"
#include "base/numbers.h"
#include "layout/lot_layout.h"

#include <string.h>

typedef struct LiteralDistrict {
    int width, depth;
    uint8_t *built; // a byte for each cell
} LiteralDistrict;

static inline bool literal_is_clear(const LiteralDistrict *district, int x0, int z0, int x1,
                                    int z1) {
    for (int z = z0; z < z1; z++) {
        for (int x = x0; x < x1; x++) {
            if (district->built[(size_t)z * (size_t)district->width + (size_t)x]) {
                return false;
            }
        }
    }
    return true;
}

static inline bool literal_first_fit(const LiteralDistrict *district, int road, Lot *lot) {
    for (int z = road; z + lot->depth + road <= district->depth; z++) {
        for (int x = road; x + lot->width + road <= district->width; x++) {
            if (literal_is_clear(district, x - road, z - road, x + lot->width + road,
                                 z + lot->depth + road)) {
                lot->x = x;
                lot->z = z;
                return true;
            }
        }
    }
    return false;
}

// Appends the lots of district (i, j). False when memory runs out.
static inline bool literal_place_district(const CityOptions *options, int i, int j, LotList *lots) {
    int side = options->district ? options->district : max_int(options->width, options->depth);
    int x0 = i * (side + options->avenue), z0 = j * (side + options->avenue);
    LiteralDistrict district = {min_int(side, options->width - x0),
                                min_int(side, options->depth - z0), NULL};
    district.built = calloc((size_t)district.width, (size_t)district.depth);
    uint64_t stream = mix(options->seed, ((uint64_t)j << 32) + (uint64_t)i);
    bool kept = district.built != NULL;
    for (uint64_t n = 0; kept; n++) {
        uint64_t r = mix(stream, n);
        Lot lot = {.width = (uint8_t)pick(r, options->lot.min, options->lot.max),
                   .floors = (uint8_t)pick(r >> 21, options->floors.min, options->floors.max),
                   .depth = (uint8_t)pick(r >> 42, options->lot.min, options->lot.max)};
        if (!literal_first_fit(&district, options->road, &lot)) {
            break;
        }
        for (int z = lot.z; z < lot.z + lot.depth; z++) {
            memset(&district.built[z * district.width + lot.x], 1, lot.width);
        }
        lot.x += x0;
        lot.z += z0;
        kept = array_push(lots, (PlacedLot){.lot = lot});
    }
    free(district.built);
    return kept;
}

static inline bool same_lot(Lot a, Lot b) {
    return a.x == b.x && a.z == b.z && a.width == b.width && a.depth == b.depth &&
           a.floors == b.floors;
}

static inline bool same_lots(const LotList *a, const LotList *b) {
    bool same = a->count == b->count;
    for (size_t n = 0; same && n < a->count; n++) {
        same = same_lot(a->items[n].lot, b->items[n].lot);
    }
    return same;
}
