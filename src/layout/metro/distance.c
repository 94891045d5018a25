#include "layout/metro/answers.h"

#include "layout/metro/parcels.h"

#include <math.h>

// Downtown's ragged rim, and the block of a landmark, lie within this of where they are meant to.
enum { STRAY_CELLS = 60 };

// The most storeys that a centre gives to any of these cells; 0 if they are beyond its downtown.
static int downtown_floors(const Centre *centre, CellRect cells) {
    CityCell nearest = {clamp_int(centre->at.x, cells.x, cells.x + cells.width),
                        clamp_int(centre->at.z, cells.z, cells.z + cells.depth)};
    int distance = cell_distance(nearest, centre->at) - STRAY_CELLS;
    return distance > centre->core * 5 / 4   ? 0
           : distance < centre->core * 3 / 5 ? max_int(centre->floors, skyline_floors(centre, 0))
                                             : skyline_floors(centre, distance);
}

BuiltUp metro_extent(const CitySource *source, TileSquare square) {
    enum { TOWER_CROWN = 68, LOW_CROWN = 36 }; // metres; the tallest that the designs ask for
    const CityOptions *options = &source->options;
    CellRect cells = square_cells(options, square);
    if (options->empty || cells.width == 0 || cells.depth == 0) {
        return (BuiltUp){0};
    }
    Metro metro = metro_of(options);
    CellRect near = rect_grown(cells, STRAY_CELLS);
    int floors = METRO_FLOORS;
    if (near.width * metro.columns < options->width && near.depth * metro.rows < options->depth) {
        floors = 0; // the square meets no share of the city but those of its corners
        for (int i = 0; i < (metro.columns * metro.rows > 1 ? 4 : 1); i++) {
            Centre centre = metro_centre_of(
                &metro, (CityCell){near.x + i % 2 * near.width, near.z + i / 2 * near.depth});
            floors = max_int(floors, downtown_floors(&centre, cells));
        }
    }
    int crown = floors > 0 ? TOWER_CROWN : LOW_CROWN;
    floors = clamp_int(max_int(floors, MOST_LOW_FLOORS), options->floors.min, options->floors.max);
    return (BuiltUp){.top = (float)(floors * CELL_METRES + crown),
                     .overhang = (float)(options->lot.max * CELL_METRES)};
}

// What each zone is like on the whole, with the usual options. Its walls are all that shows from
// the side, and so take in its pitched roofs.
static const struct {
    float coverage, floors, footprint, green; // `footprint` in square metres
    TintedMaterial walls, roofs;
} CHARACTERS[ZONE_COUNT] = {
    [ZONE_DOWNTOWN] = {0.52F,
                       17,
                       900,
                       0,
                       {MATERIAL_SPANDREL, .tint = {190, 198, 206}},
                       {MATERIAL_ROOFING, .tint = {200, 204, 208}}},
    [ZONE_OLD_TOWN] = {0.39F,
                       4.5F,
                       110,
                       0.16F,
                       {MATERIAL_STUCCO, .tint = {232, 200, 164}},
                       {MATERIAL_PANTILE, .tint = {184, 108, 80}}},
    [ZONE_MID_RISE] = {0.44F,
                       7,
                       260,
                       0.15F,
                       {MATERIAL_STUCCO, .tint = {226, 196, 170}},
                       {MATERIAL_SLATE, .tint = {140, 126, 124}}},
    [ZONE_TERRACES] = {0.28F,
                       3,
                       105,
                       0.33F,
                       {MATERIAL_BUFF, .tint = {204, 178, 152}},
                       {MATERIAL_SLATE, .tint = {126, 106, 102}}},
    [ZONE_INDUSTRY] = {0.34F,
                       3,
                       1600,
                       0,
                       {MATERIAL_CORRUGATED, .tint = {200, 204, 208}},
                       {MATERIAL_ZINC, .tint = {150, 154, 160}}},
    [ZONE_SUBURB] = {0.12F,
                     2.3F,
                     110,
                     0.64F,
                     {MATERIAL_SIDING, .tint = {204, 186, 170}},
                     {MATERIAL_PANTILE, .tint = {146, 100, 84}}},
    [ZONE_FRINGE] = {0.07F,
                     2.3F,
                     110,
                     0.7F,
                     {MATERIAL_SIDING, .tint = {204, 186, 170}},
                     {MATERIAL_PANTILE, .tint = {146, 100, 84}}},
    [ZONE_PARK] = {.green = 0.9F},
    [ZONE_FIELD] = {.green = 0.96F},
    [ZONE_WOOD] = {.green = 0.96F},
};

// The share of some cells that is river, from this many cuts across them.
static float river_share(const Metro *metro, CellRect cells, int cuts) {
    int wet = 0;
    for (int river = river_near(metro, cells.z); river <= river_near(metro, cells.z + cells.depth);
         river += ROWS_A_RIVER) {
        Range course = river_course(metro, river);
        for (int i = 0; cells.z < course.max && cells.z + cells.depth > course.min && i < cuts;
             i++) {
            int x = cells.x + cells.width * (2 * i + 1) / (2 * cuts);
            int middle = river_middle_cm(metro, river, x * CELL_CM) / CELL_CM;
            wet += max_int(min_int(middle + metro->river_half, cells.z + cells.depth) -
                               max_int(middle - metro->river_half, cells.z),
                           0);
        }
    }
    return (float)wet / (float)(cuts * cells.depth);
}

// As if this share of some land were all like one place.
static SquareSummary sample_zone(Metro *metro, CityCell place, float land, float share) {
    static const TintedMaterial CROPS = {MATERIAL_FIELD, .tint = {160, 192, 212}};
    const CityOptions *options = metro->options;
    metro_focus(metro, place);
    Zone zone = metro_zone(metro, place);
    SquareSummary summary = {
        .land = land,
        .green = share * CHARACTERS[zone].green,
        .greenery = zone == ZONE_FIELD
                        ? CROPS
                        : untinted(zone == ZONE_WOOD ? MATERIAL_HEDGE : MATERIAL_GRASS)};
    if (!zone_is_open(zone) && !options->empty) {
        float area = share * land * CHARACTERS[zone].coverage;
        double floors =
            clamp_real(CHARACTERS[zone].floors, options->floors.min, options->floors.max);
        summary.built = (BuiltUp){.count = area / CHARACTERS[zone].footprint,
                                  .area = area,
                                  .volume = area * (float)floors * CELL_METRES,
                                  .walls = CHARACTERS[zone].walls,
                                  .roofs = CHARACTERS[zone].roofs};
    }
    return summary;
}

SquareSummary metro_summary(const CitySource *source, TileSquare square) {
    CellRect cells = square_cells(&source->options, square);
    SquareSummary summary = {.built = metro_extent(source, square)};
    if (cells.width == 0 || cells.depth == 0) {
        return summary;
    }
    Metro metro = metro_of(&source->options);
    summary.water = river_share(&metro, cells, 4);
    int across = square.side == 1 ? 2 : square.side == 2 ? 3 : 4;
    float land = (float)square_land(&source->options, square), greenest = -1;
    for (int n = 0; n < across * across; n++) {
        CityCell place = {cells.x + cells.width * (n % across * 2 + 1) / (2 * across),
                          cells.z + cells.depth * (n / across * 2 + 1) / (2 * across)};
        SquareSummary sample =
            sample_zone(&metro, place, land, (1 - summary.water) / (float)(across * across));
        summary.green += sample.green;
        summary.greenery = sample.green > greenest ? sample.greenery : summary.greenery;
        greenest = fmaxf(greenest, sample.green);
        summary.built =
            sample.built.count > 0 ? built_up_sum(summary.built, sample.built) : summary.built;
    }
    return summary;
}

void metro_sketch(const CitySource *source, TileSquare tile, int across, SquareSummary *parts) {
    const CityOptions *options = &source->options;
    Metro metro = metro_of(options);
    int side = TILE_CELLS / across;
    float land = (float)(side * side * CELL_METRES * CELL_METRES);
    for (int z = 0; z < across; z++) {
        for (int x = 0; x < across; x++, parts++) {
            CellRect cells = {min_int(tile.x * TILE_CELLS + x * side, options->width - 1),
                              min_int(tile.z * TILE_CELLS + z * side, options->depth - 1), side,
                              side};
            float water = river_share(&metro, cells, 2);
            *parts = sample_zone(&metro, rect_middle(cells), land, 1 - water);
            parts->water = water;
        }
    }
}

typedef struct SkylineSearch {
    Metro metro;
    CellRect cells;
    Zone lowest;
    LotList *lots;
} SkylineSearch;

static bool add_tall_lots(void *context, const District *district, const CityBlock *block) {
    SkylineSearch *search = context;
    if (district->use != DISTRICT_TOWN || block->zone > search->lowest) {
        return true;
    }
    Parcels parcels;
    block_parcels(&search->metro, block, &parcels);
    for (int i = 0; i < parcels.count; i++) {
        PlacedLot placed = parcels.items[i].placed;
        if (rect_holds(search->cells, (CityCell){placed.lot.x, placed.lot.z}) &&
            !array_push(search->lots, placed)) {
            return false;
        }
    }
    return true;
}

// Only downtowns have towers, and only the rings round them have flats.
bool metro_skyline(const CitySource *source, CellRect cells, int top, LotList *lots) {
    bool flats = top < MOST_LOW_FLOORS * CELL_METRES;
    SkylineSearch search = {metro_of(&source->options),
                            .lowest = flats ? ZONE_MID_RISE : ZONE_DOWNTOWN, .lots = lots};
    const Metro *metro = &search.metro;
    int last_x = cells.x + cells.width - 1, last_z = cells.z + cells.depth - 1;
    CityCell first = metro_share_of(metro, (CityCell){cells.x, cells.z});
    CityCell last = metro_share_of(metro, (CityCell){last_x, last_z});
    for (int row = first.z; row <= last.z; row++) {
        for (int column = first.x; column <= last.x; column++) {
            Centre centre = metro_centre(metro, column, row);
            int reach = centre.core * (flats ? 7 : 5) / 4;
            int x = max_int(cells.x, centre.at.x - reach),
                z = max_int(cells.z, centre.at.z - reach);
            search.cells = (CellRect){x, z, min_int(last_x, centre.at.x + reach) + 1 - x,
                                      min_int(last_z, centre.at.z + reach) + 1 - z};
            if (search.cells.width > 0 && search.cells.depth > 0) {
                metro_focus(&search.metro, centre.at);
                if (!metro_visit_blocks(metro, search.cells, add_tall_lots, &search)) {
                    return false;
                }
            }
        }
    }
    return true;
}
