#include "layout/metro/parcels.h"

#include "base/numbers.h"
#include "building/random.h"
#include "layout/lot_layout.h"

typedef struct Sharing {
    const Metro *metro;
    const CityBlock *block;
    RandomStream random;
    Parcels *parcels;
} Sharing;

static int roll_in(Sharing *sharing, Range range) {
    return roll(&sharing->random, range.min, range.max);
}

// A building's side, as near to the wanted as --lot and the room allow; 0 if they allow none.
static int fitted(const Sharing *sharing, int wanted, int room) {
    Range lot = sharing->metro->options->lot;
    int side = min_int(clamp_int(wanted, lot.min, lot.max), room);
    return side >= lot.min ? side : 0;
}

static void add_parcel(Sharing *sharing, CellRect plot, FrontSpan span, int floors,
                       BuildingBrief brief) {
    CellRect lot = rect_from_front(plot, brief.front, span);
    if (lot.width <= 0 || lot.depth <= 0 || sharing->parcels->count == MAX_PARCELS) {
        return;
    }
    Range range = sharing->metro->options->floors;
    unsigned key = (unsigned)brief.kind | (unsigned)brief.front << 4 |
                   (unsigned)brief.free_standing << 6 | (unsigned)sharing->block->palette << 8;
    Lot placed = {lot.x, lot.z, (uint8_t)lot.width, (uint8_t)lot.depth,
                  (uint8_t)clamp_int(floors, range.min, range.max)};
    sharing->parcels->items[sharing->parcels->count++] = (Parcel){{placed, 0, key & 0xFFFF}, plot};
}

// In the middle of the plot's front, `back` cells from it.
static void add_centred(Sharing *sharing, CellRect plot, Range size, int back, int floors,
                        BuildingBrief brief) {
    int length = front_length(plot, brief.front);
    int width = fitted(sharing, size.min, length);
    int depth = fitted(sharing, size.max, front_depth(plot, brief.front) - back);
    int first = (length - width + roll(&sharing->random, 0, 1)) / 2;
    brief.free_standing = true;
    add_parcel(sharing, plot, (FrontSpan){first, first + width, back, back + depth}, floors, brief);
}

// The next of the widths that share a length, leaving no end too narrow to use.
static int next_width(Sharing *sharing, Range widths, int left) {
    int width = min_int(roll_in(sharing, widths), left);
    if (left - width >= widths.min) {
        return width;
    }
    return left >= 2 * widths.min ? left - widths.min : left;
}

typedef struct Terrace {
    BuildingKind kind;
    Range frontage, floors;
    int depth;
    int stray; // storeys by which a house may differ from its street
} Terrace;

static void add_terrace(Sharing *sharing, const Terrace *terrace, CellRect strip, Facing front,
                        bool has_corners) {
    int length = front_length(strip, front), depth = front_depth(strip, front);
    int usual = roll_in(sharing, terrace->floors);
    for (int u = 0, width; u < length; u += width) {
        width = fitted(sharing, next_width(sharing, terrace->frontage, length - u), length - u);
        if (width == 0) {
            return;
        }
        int floors = usual + roll(&sharing->random, 0, terrace->stray);
        bool at_corner = has_corners && (u == 0 || u + width == length);
        add_parcel(sharing, strip, (FrontSpan){u, u + width, 0, depth}, floors,
                   (BuildingBrief){terrace->kind, front, at_corner, 0});
    }
}

// Terraces along all four streets, round a courtyard.
static void add_perimeter(Sharing *sharing, const Terrace *terrace) {
    enum { LEAST_YARD = 2 };
    CellRect site = sharing->block->site;
    int depth = fitted(sharing, terrace->depth, min_int(site.width, site.depth));
    if (depth < min_int(3, sharing->metro->options->lot.max)) {
        return;
    }
    int between = site.depth - 2 * depth;
    for (Facing front = FACING_POS_Z; front <= FACING_NEG_Z; front++) {
        if (front == FACING_POS_Z || between >= LEAST_YARD) {
            CellRect strip = rect_from_front(site, front, (FrontSpan){0, site.width, 0, depth});
            add_terrace(sharing, terrace, strip, front, true);
        }
    }
    for (Facing front = FACING_POS_X; front <= FACING_NEG_X; front++) {
        if (between >= terrace->frontage.min && site.width >= 2 * depth + LEAST_YARD) {
            FrontSpan span = {depth, site.depth - depth, 0, depth};
            add_terrace(sharing, terrace, rect_from_front(site, front, span), front, false);
        }
    }
}

static void add_house(Sharing *sharing, CellRect plot, Facing front) {
    static const uint8_t FLOORS[] = {1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3};
    int room = front_length(plot, front) - 2, back = roll(&sharing->random, 1, 2);
    int width = roll(&sharing->random, 3, max_int(room, 3));
    bool has_wing = width >= 4 && front_depth(plot, front) - back >= 8;
    int depth = has_wing && roll_chance(&sharing->random, 35) ? 5 : 3;
    int floors = FLOORS[roll(&sharing->random, 0, COUNT_OF(FLOORS) - 1)];
    if (room >= 2 && (sharing->block->zone != ZONE_FRINGE || roll_chance(&sharing->random, 55))) {
        add_centred(sharing, plot, (Range){width, depth}, back, floors,
                    (BuildingBrief){.kind = KIND_HOUSE, .front = front});
    }
}

static void add_shed(Sharing *sharing, CellRect plot, Facing front) {
    int back = min_int(roll(&sharing->random, 3, 6), front_depth(plot, front) / 3);
    int width = front_length(plot, front) - roll(&sharing->random, 2, 4);
    int depth = front_depth(plot, front) - back - roll(&sharing->random, 0, 3);
    int floors = roll(&sharing->random, 2, 3);
    if (min_int(width, depth) >= 3) {
        add_centred(sharing, plot, (Range){width, depth}, back, floors,
                    (BuildingBrief){.kind = KIND_SHED, .front = front});
    }
}

// Plots that face the site's longer streets, back to back if there is room for two of this depth.
static void add_plots(Sharing *sharing, Range widths, int least_depth,
                      void (*build)(Sharing *sharing, CellRect plot, Facing front)) {
    CellRect site = sharing->block->site;
    Facing first = site.width >= site.depth ? FACING_POS_Z : FACING_POS_X;
    int length = front_length(site, first), across = front_depth(site, first);
    int rows = min_int(across / least_depth, 2);
    for (int row = 0; row < rows; row++) {
        Facing front = (Facing)((int)first + row);
        int depth = rows == 1 ? across : (across + row) / 2;
        for (int u = 0, width; u < length; u += width) {
            width = next_width(sharing, widths, length - u);
            build(sharing, rect_from_front(site, front, (FrontSpan){u, u + width, 0, depth}),
                  front);
        }
    }
}

static void add_tower(Sharing *sharing, const Centre *centre, CellRect plot, Facing front) {
    int floors = skyline_floors(centre, cell_distance(rect_middle(plot), centre->at));
    floors = floors * roll(&sharing->random, 42, 100) / 100;
    add_centred(sharing, plot, (Range){MAX_LOT_CELLS, MAX_LOT_CELLS}, 0,
                min_int(floors, 5 * min_int(plot.width, plot.depth)),
                (BuildingBrief){.kind = KIND_TOWER, .front = front});
}

// Two rows of towers with alleys between, or a landmark alone.
static void add_towers(Sharing *sharing) {
    enum { LEAST_SIDE = 5 };
    const CityBlock *block = sharing->block;
    CellRect site = block->site;
    Centre centre = metro_centre_of(sharing->metro, rect_middle(block->lot));
    if (block->landmark != NO_LANDMARK) {
        add_centred(sharing, site, (Range){MAX_LOT_CELLS, MAX_LOT_CELLS}, 0,
                    centre_landmark(&centre, block->landmark).floors,
                    (BuildingBrief){.kind = (BuildingKind)(KIND_TALLEST + block->landmark),
                                    .front = FACING_POS_Z});
        return;
    }
    int rows = site.depth >= 16 ? 2 : min_int(site.depth, site.width) >= LEAST_SIDE;
    int first_depth = rows == 2 ? site.depth / 2 + roll(&sharing->random, -2, 1) : site.depth;
    for (int row = 0; row < rows; row++) {
        Facing front = row == 0 ? FACING_POS_Z : FACING_NEG_Z;
        int depth = row == 0 ? first_depth : site.depth - first_depth - 1;
        Range widths = roll_chance(&sharing->random, 25) ? (Range){14, 22} : (Range){8, 13};
        for (int u = 0, width; u < site.width; u += width) {
            width = next_width(sharing, widths, site.width + 1 - u);
            add_tower(sharing, &centre,
                      rect_from_front(site, front, (FrontSpan){u, u + width - 1, 0, depth}), front);
        }
    }
}

static void add_square(Sharing *sharing) {
    CellRect site = sharing->block->site;
    bool church = sharing->block->zone != ZONE_MID_RISE && roll_chance(&sharing->random, 75);
    Facing front = (site.width >= site.depth) == church ? FACING_NEG_X : FACING_POS_Z;
    int room = front_depth(site, front), depth = min_int(church ? 13 : 7, room - 2);
    if (min_int(site.width, site.depth) >= 8) {
        add_centred(sharing, site, (Range){church ? 5 : 13, depth}, (room - depth + 1) / 2,
                    church ? CHURCH_FLOORS : 4,
                    (BuildingBrief){.kind = church ? KIND_CHURCH : KIND_HALL, .front = front});
    }
}

void block_parcels(const Metro *metro, const CityBlock *block, Parcels *parcels) {
    static const Terrace TERRACES[] = {
        [ZONE_OLD_TOWN] = {KIND_OLD_HOUSE, {2, 4}, {3, 4}, 4, 1},
        [ZONE_MID_RISE] = {KIND_FLATS, {4, 8}, {5, MOST_LOW_FLOORS - 3}, 5, 2},
        [ZONE_TERRACES] = {KIND_ROW_HOUSE, {3, 5}, {2, 3}, 3, 0},
    };
    Sharing sharing = {metro, block, {block->random}, parcels};
    parcels->count = 0;
    if (metro->options->empty || block->site.width <= 0 || block->site.depth <= 0) {
        return;
    }
    if (block->square) {
        add_square(&sharing);
    } else if (block->zone == ZONE_DOWNTOWN) {
        add_towers(&sharing);
    } else if (block->zone <= ZONE_TERRACES) {
        add_perimeter(&sharing, &TERRACES[block->zone]);
    } else if (block->zone == ZONE_INDUSTRY) {
        add_plots(&sharing, (Range){11, 24}, 12, add_shed);
    } else if (block->zone <= ZONE_FRINGE) {
        add_plots(&sharing, (Range){5, 8}, 7, add_house);
    }
}

bool metro_place_district(const CityOptions *options, int i, int j, LotList *lots) {
    Metro metro = metro_of(options);
    int pitch = district_grid(options).pitch;
    metro_focus(&metro, (CityCell){i * pitch + pitch / 2, j * pitch + pitch / 2});
    District district = metro_district(&metro, i, j);
    size_t first = lots->count;
    for (int n = 0; district.use == DISTRICT_TOWN && n < district.rows * district.columns; n++) {
        CityBlock block =
            district_block(&metro, &district, n % district.columns, n / district.columns);
        Parcels parcels;
        block_parcels(&metro, &block, &parcels);
        if (!array_reserve(lots, (size_t)parcels.count)) {
            return false;
        }
        for (int k = 0; k < parcels.count; k++) {
            lots->items[lots->count++] = parcels.items[k].placed;
        }
    }
    number_lots(lots, first);
    return true;
}
