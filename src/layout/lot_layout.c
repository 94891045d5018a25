#include "layout/lot_layout.h"

#include "base/numbers.h"
#include "layout/packing.h"

#include <stdatomic.h>

enum { ORDER_STEPS = 256 };

static atomic_bool vectors_allowed = true;

static bool use_vectors(void) {
#ifdef HAVE_AVX2_PATH
    return atomic_load_explicit(&vectors_allowed, memory_order_relaxed) &&
           __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

bool packing_allow_vectors(bool allowed) {
    vectors_allowed = allowed;
    return use_vectors();
}

DistrictGrid district_grid(const CityOptions *options) {
    int side = options->district ? options->district : max_int(options->width, options->depth);
    return (DistrictGrid){side, side + options->avenue};
}

bool districts_have_lots(const CityOptions *options) {
    int room = min_int(district_grid(options).side, min_int(options->width, options->depth));
    return !options->empty && room >= options->lot.min + 2 * options->road;
}

double lots_in_area(const CityOptions *options, double cells) {
    double plot = (options->lot.min + options->lot.max) / 2.0 + options->road;
    // A metro's buildings are mostly houses, whatever the largest may be.
    enum { METRO_PLOT = 8 };
    plot = options->layout == LAYOUT_METRO ? min_real(plot, METRO_PLOT) : plot;
    return districts_have_lots(options) ? cells / (plot * plot) : 0;
}

size_t district_bytes(const CityOptions *options) {
    int side = district_grid(options).side;
    double cells = (double)min_int(side, options->width) * min_int(side, options->depth);
    double lots = lots_in_area(options, cells);
    // A list that grows by halves, its sorted copy, and a bit for each cell.
    return lots > 0 ? (size_t)(lots * 2.5 * sizeof(PlacedLot) + cells / 8) : 0;
}

void number_lots(LotList *lots, size_t first) {
    size_t count = lots->count - first;
    uint64_t step = count > ORDER_STEPS ? ((uint64_t)ORDER_STEPS << 32) / count : 1ULL << 32;
    for (size_t n = 0; n < count; n++) {
        lots->items[first + n].order = (uint8_t)(n * step >> 32);
    }
}

// Gaps win while there are few of them, and their number grows with the lots that the box holds.
static bool suits_gaps(const Packing *packing) {
    enum { MOST_LOTS = 190 };
    Range lot = packing->options->lot;
    int mean_side = (lot.min + lot.max) / 2 + packing->options->road;
    return max_int(packing->width, packing->depth) <= MAX_GAP_BOX &&
           packing->width * packing->depth <= MOST_LOTS * mean_side * mean_side;
}

bool place_district(const CityOptions *options, int i, int j, LotList *lots) {
    DistrictGrid grid = district_grid(options);
    int x = i * grid.pitch, z = j * grid.pitch;
    Packing packing = {
        .options = options,
        .stream = mix(options->seed, (uint64_t)j << 32 | (uint64_t)i),
        .x = x + options->road,
        .z = z + options->road,
        .width = min_int(grid.side, options->width - x) - options->road,
        .depth = min_int(grid.side, options->depth - z) - options->road,
        .vectors = use_vectors(),
        .lots = lots,
    };
    if (min_int(packing.width, packing.depth) < options->lot.min + options->road) {
        return true;
    }
    size_t first = lots->count;
    if (!suits_gaps(&packing) || !pack_by_gaps(&packing)) {
        lots->count = first;
        if (!pack_by_rows(&packing)) {
            return false;
        }
    }
    number_lots(lots, first);
    return true;
}

CityProfile generated_profile(const CityOptions *options) {
    // Avenues and what first fit leaves over take about a quarter of a map.
    const double built_share = 0.75;
    // A tile can lie in four districts.
    double side = district_grid(options).side;
    double districts =
        clamp_real(options->width / side, 1, 2) * clamp_real(options->depth / side, 1, 2);
    return (CityProfile){
        .width = options->width,
        .depth = options->depth,
        .most_cells = MAX_CITY_CELLS,
        .buildings_a_cell = built_share * lots_in_area(options, 1),
        .usual_lot = (options->lot.min + options->lot.max + 1) / 2,
        .usual_floors = (options->floors.min + options->floors.max + 1) / 2,
        .rooms = options->rooms,
        .layout_bytes = (size_t)(districts * (double)district_bytes(options)),
    };
}
