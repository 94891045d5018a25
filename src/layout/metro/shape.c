#include "layout/metro/shape.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <math.h>

enum {
    ONE = 1024,            // of noise and waves
    CENTRE_SPACING = 1300, // the most that a map has between centres, about
};

typedef enum NoiseStream {
    STREAM_RIVER,
    STREAM_CENTRE,
    STREAM_EDGE,
    STREAM_BELT,
    STREAM_WOOD,
    STREAM_BLEND,
    STREAM_WORKS,
    STREAM_PARK,
    STREAM_METRO = 1 << 20,
} NoiseStream;

Metro metro_of(const CityOptions *options) {
    int side = min_int(options->width, options->depth);
    return (Metro){
        .options = options,
        .stream = mix(options->seed, STREAM_METRO),
        .columns = options->width / CENTRE_SPACING | 1,
        .rows = options->depth / CENTRE_SPACING | 1,
        .core = clamp_int(side * 3 / 20, 10, 160),
        .river_half = side < 80 ? 0 : min_int(min_int(9 + side / 120, 34), side / 20),
        .wavelength = clamp_int(side * 9 / 10, 60, 900),
    };
}

static uint64_t bits_at(const Metro *metro, NoiseStream stream, int a, int b) {
    return mix(metro->stream + stream, corner_id(a, b));
}

static int eased(int share) {
    return share * share / ONE * (3 * ONE - 2 * share) / ONE;
}

// Value noise from 0 to ONE, with hills about `scale` cells across. Inlined, it divides by
// constants.
__attribute__((always_inline)) static inline int noise(const Metro *metro, NoiseStream stream,
                                                       CityCell place, int scale) {
    int x = max_int(place.x, 0) * ONE / scale, z = max_int(place.z, 0) * ONE / scale;
    int along_x = eased(x % ONE), along_z = eased(z % ONE), sum = 0;
    for (int i = 0; i < 4; i++) {
        int weight = (i % 2 ? along_x : ONE - along_x) * (i / 2 ? along_z : ONE - along_z) / ONE;
        sum += weight * (int)(bits_at(metro, stream, x / ONE + i % 2, z / ONE + i / 2) % ONE);
    }
    return sum / ONE;
}

// Two parabolas that pass for a sine, in centimetres. Doubles hold these numbers exactly, and
// divide several times as fast as 64-bit integers.
static int wave_cm(int x, int length, int amplitude, uint64_t phase) {
    int at = (x + pick(phase, 0, length - 1)) % length;
    int half = 2 * at < length ? 2 * at : 2 * at - length;
    int height =
        (int)((double)amplitude * CELL_CM * 4 * half * (length - half) / (length * length));
    return 2 * at < length ? height : -height;
}

static int share_of(int length, int index, int count) {
    return (2 * index + 1) * length / (2 * count);
}

static int river_line(const Metro *metro, int river) {
    return share_of(metro->options->depth, river, metro->rows) + metro->core / 2;
}

// The amplitudes of a river's three waves add up to less than a fifth of its wavelength.
Range river_course(const Metro *metro, int river) {
    int line = river_line(metro, river), reach = metro->wavelength / 5 + 1 + metro->river_half;
    return (Range){line - reach, line + reach};
}

static int knot_cm(const Metro *metro, int river, int knot) {
    uint64_t phases = bits_at(metro, STREAM_RIVER, river, 0);
    int x = knot * KNOT_CELLS, length = metro->wavelength;
    int meander = metro->options->depth >= 1500 ? length / 9 : 0;
    return river_line(metro, river) * CELL_CM + wave_cm(x, length, length / 14, phases) +
           wave_cm(x, length * 41 / 100, length / 80, phases >> 21) +
           wave_cm(x, length * 33 / 10, meander, phases >> 42);
}

int river_near(const Metro *metro, int z) {
    int middle = metro->rows / 2, most = middle / ROWS_A_RIVER;
    int row = clamp_int(z, 0, metro->options->depth - 1) * metro->rows / metro->options->depth;
    int steps = min_int((abs(row - middle) + 1) / ROWS_A_RIVER, most);
    return middle + (row < middle ? -steps : steps) * ROWS_A_RIVER;
}

int river_middle_cm(const Metro *metro, int river, int x_cm) {
    enum { STEP = KNOT_CELLS * CELL_CM };
    int from = knot_cm(metro, river, x_cm / STEP), part = x_cm % STEP;
    return part == 0 ? from : from + (knot_cm(metro, river, x_cm / STEP + 1) - from) * part / STEP;
}

Range river_middles_cm(const Metro *metro, int river, int x0_cm, int x1_cm) {
    enum { STEP = KNOT_CELLS * CELL_CM };
    int last = river_middle_cm(metro, river, x1_cm);
    Range range = {last, last};
    for (int x = x0_cm; x < x1_cm; x = (x / STEP + 1) * STEP) {
        int z = river_middle_cm(metro, river, x);
        range = (Range){min_int(range.min, z), max_int(range.max, z)};
    }
    return range;
}

Bridges metro_bridges(const Metro *metro) {
    enum { USUAL_PITCH = 104, USUAL_WIDTH = 4, MOST_WIDTH = 12 };
    const CityOptions *options = metro->options;
    if (options->avenue == 0 || options->district == 0 || options->district >= options->width) {
        return (Bridges){min_int(USUAL_PITCH - USUAL_WIDTH, options->width / 2), USUAL_PITCH,
                         USUAL_WIDTH};
    }
    int width = min_int(options->avenue, MOST_WIDTH);
    return (Bridges){options->district + (options->avenue - width) / 2,
                     options->district + options->avenue, width};
}

int bridge_height_cm(const Metro *metro, int from_middle_cm) {
    int64_t span = (int64_t)(metro->river_half + PROMENADE_CELLS) * CELL_CM, at = from_middle_cm;
    int64_t rise = min_int((int)span / 11, 700);
    return max_int((int)(rise - rise * at * at / (span * span)), 0);
}

// A place this far south of a centre's river bank, or north if `offset` is negative. A centre with
// no river has a line in its place.
static CityCell beside_river(const Metro *metro, int row, int line, int x, int offset) {
    if (metro->river_half > 0 && (row - metro->rows / 2) % ROWS_A_RIVER == 0) {
        line = knot_cm(metro, row, max_int(x, 0) / KNOT_CELLS) / CELL_CM +
               (offset < 0 ? -metro->river_half : metro->river_half);
    }
    return (CityCell){x, line + offset};
}

// Downtown and the old town share the north bank, a park faces them, and the works lie downstream.
Centre metro_centre(const Metro *metro, int column, int row) {
    const CityOptions *options = metro->options;
    uint64_t random = bits_at(metro, STREAM_CENTRE, column, row), more = mix(random, 0);
    bool is_main = column == metro->columns / 2 && row == metro->rows / 2;
    int core = is_main ? metro->core : metro->core * pick(random, 42, 72) / 100;
    int stray = is_main ? core / 4 : core, side = random >> 63 ? 1 : -1;
    int x = share_of(options->width, column, metro->columns) + pick(random >> 21, -stray, stray);
    int line = share_of(options->depth, row, metro->rows) + core / 2 +
               (is_main ? 0 : pick(random >> 42, -stray, stray));
    int least =
        min_int(metro->core * 7 / 10, 46); // keeps the tallest tower's block out of the river
    return (Centre){
        .at = beside_river(metro, row, line, x, -max_int(core * 55 / 100, least)),
        .old_town = beside_river(metro, row, line, x + side * core * 3 / 2, -core * 2 / 5),
        .park = beside_river(metro, row, line, x - side * core / 3, core * 2 / 5),
        .industry = beside_river(metro, row, line, x - side * core * 27 / 10, core / 8),
        .core = core,
        .floors = is_main ? pick(more, 72, METRO_FLOORS) : core * pick(more, 30, 55) / 100 + 6,
        .random = more >> 21,
    };
}

CityCell metro_share_of(const Metro *metro, CityCell place) {
    int width = metro->options->width, depth = metro->options->depth;
    return (CityCell){clamp_int(place.x, 0, width - 1) * metro->columns / width,
                      clamp_int(place.z, 0, depth - 1) * metro->rows / depth};
}

static bool in_focus(const Metro *metro, CityCell place) {
    return (unsigned)(place.x - metro->focus.x) < (unsigned)metro->focus.width &&
           (unsigned)(place.z - metro->focus.z) < (unsigned)metro->focus.depth;
}

Centre metro_centre_of(const Metro *metro, CityCell place) {
    if (in_focus(metro, place)) {
        return metro->focused;
    }
    CityCell share = metro_share_of(metro, place);
    return metro_centre(metro, share.x, share.z);
}

static int share_start(int length, int index, int count) {
    return (index * length + count - 1) / count;
}

void metro_focus(Metro *metro, CityCell place) {
    if (in_focus(metro, place)) {
        return;
    }
    int width = metro->options->width, depth = metro->options->depth;
    CityCell share = metro_share_of(metro, place);
    int x = share_start(width, share.x, metro->columns),
        z = share_start(depth, share.z, metro->rows);
    metro->focus = (CellRect){x, z, share_start(width, share.x + 1, metro->columns) - x,
                              share_start(depth, share.z + 1, metro->rows) - z};
    metro->focused = metro_centre(metro, share.x, share.z);
}

Landmark centre_landmark(const Centre *centre, int index) {
    static const struct {
        int x, z, floors; // percent of the radius, and of the tallest
    } PLACES[LANDMARKS] = {{0, 0, 100}, {-52, -14, 78}, {36, -46, 68}};
    int side = centre->old_town.x > centre->at.x ? 1 : -1;
    return (Landmark){{centre->at.x + side * centre->core * PLACES[index].x / 100,
                       centre->at.z + centre->core * PLACES[index].z / 100},
                      centre->floors * PLACES[index].floors / 100};
}

int skyline_floors(const Centre *centre, int distance) {
    enum { AT_THE_RIM = 13 };
    int inwards = max_int(100 - distance * 100 / centre->core, 0);
    return AT_THE_RIM + max_int(centre->floors - AT_THE_RIM, 0) * inwards * (inwards + 300) / 44000;
}

// The square root of an exact number is rounded alike everywhere.
int cell_distance(CityCell a, CityCell b) {
    int64_t x = a.x - b.x, z = a.z - b.z;
    return (int)sqrt((double)(x * x + z * z));
}

// In thousandths of the way from the city's middle to its edge, along a ragged, rounded square. It
// is exact only from `least` on.
static int outwardness(const Metro *metro, CityCell place, int least) {
    enum { RAGGEDNESS = ONE / 2 * 3 / 10 };
    int width = metro->options->width, depth = metro->options->depth;
    CityCell at = {abs(2 * place.x - width) * 1000 / width,
                   abs(2 * place.z - depth) * 1000 / depth};
    int smooth = (max_int(at.x, at.z) * 2 + cell_distance(at, (CityCell){0, 0}) * 3) / 5;
    int scale = clamp_int(min_int(width, depth) / 7, 20, 330);
    return smooth + RAGGEDNESS < least
               ? smooth
               : smooth + (noise(metro, STREAM_EDGE, place, scale) - ONE / 2) * 3 / 10;
}

static bool is_waterside(const Metro *metro, CityCell place) {
    int middle = knot_cm(metro, river_near(metro, place.z), max_int(place.x, 0) / KNOT_CELLS);
    return metro->river_half > 0 && abs(place.z - middle / CELL_CM) < metro->river_half + 70;
}

// `reach` is in percent of the nearest downtown's radius.
static Zone outer_zone(const Metro *metro, CityCell place, int reach) {
    enum { FRINGE = 850, COUNTRY = 930, WORKS = FRINGE - 60, FIRST_BELT = 340 };
    int out = outwardness(metro, place, WORKS);
    if (reach > FIRST_BELT) { // green belts part the towns of a large map
        int belt = 200 + noise(metro, STREAM_BELT, place, 380) + min_int(reach - FIRST_BELT, 170);
        out = max_int(out, belt);
    }
    if (out > COUNTRY) {
        return noise(metro, STREAM_WOOD, place, 70) > 580 ? ZONE_WOOD : ZONE_FIELD;
    }
    if (reach > FIRST_BELT && noise(metro, STREAM_WORKS, place, 150) > 770 &&
        (out > WORKS || is_waterside(metro, place))) {
        return ZONE_INDUSTRY;
    }
    if (noise(metro, STREAM_PARK, place, 40) > 860) {
        return ZONE_PARK;
    }
    return out > FRINGE ? ZONE_FRINGE : reach < 195 ? ZONE_TERRACES : ZONE_SUBURB;
}

Zone metro_zone(const Metro *metro, CityCell place) {
    Centre centre = metro_centre_of(metro, place);
    int blend = (noise(metro, STREAM_BLEND, place, 36) - ONE / 2) / 24;
    int reach = cell_distance(place, centre.at) * 100 / centre.core + blend;
    if (reach > 72 && cell_distance(place, centre.old_town) * 100 / centre.core + blend < 92) {
        return ZONE_OLD_TOWN;
    }
    if (cell_distance(place, centre.park) * 100 < centre.core * 48) {
        return ZONE_PARK;
    }
    if (reach < 150) {
        return reach < 100 ? ZONE_DOWNTOWN : ZONE_MID_RISE;
    }
    if (cell_distance(place, centre.industry) * 100 / centre.core + blend < 75) {
        return ZONE_INDUSTRY;
    }
    return outer_zone(metro, place, reach);
}
