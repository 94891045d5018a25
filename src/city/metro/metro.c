#include "city/metro/metro.h"

#include "city/districts.h"
#include "city/metro/buildings.h"
#include "city/metro/ground.h"
#include "city/metro/metro_sights.h"
#include "city/metro/parcels.h"
#include "city/metro/roads.h"

static bool metro_tile_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    return districts_tile_lots(source, metro_place_district, tile_x, tile_z, lots);
}

static bool metro_run_lots(const CitySource *source, const LotRuns *runs, size_t index,
                           LotList *lots) {
    return districts_run_lots(source, metro_place_district, runs, index, lots);
}

static void make_building(const CitySource *source, PlacedLot placed, Building *building) {
    metro_building(&source->options, placed, building);
}

static SourceLimits metro_limits(const CitySource *source) {
    Range floors = source->options.floors;
    return (SourceLimits){clamp_int(METRO_FLOORS, floors.min, floors.max), source->options.lot.max,
                          0};
}

// Downtown's ragged rim, and the block of a landmark, lie within this of where they are meant to.
enum { STRAY_CELLS = 60 };

// The most storeys that a centre gives to any of these cells; 0 if they are beyond its downtown.
static int downtown_floors(const Centre *centre, CellRect cells) {
    MapCell nearest = {clamp_int(centre->at.x, cells.x, cells.x + cells.width),
                       clamp_int(centre->at.z, cells.z, cells.z + cells.depth)};
    int distance = cell_distance(nearest, centre->at) - STRAY_CELLS;
    return distance > centre->core * 5 / 4   ? 0
           : distance < centre->core * 3 / 5 ? max_int(centre->floors, skyline_floors(centre, 0))
                                             : skyline_floors(centre, distance);
}

static BuiltUp metro_extent(const CitySource *source, TileSquare square) {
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
        floors = 0; // the square meets no share of the map but those of its corners
        for (int i = 0; i < (metro.columns * metro.rows > 1 ? 4 : 1); i++) {
            Centre centre = metro_centre_of(
                &metro, (MapCell){near.x + i % 2 * near.width, near.z + i / 2 * near.depth});
            floors = max_int(floors, downtown_floors(&centre, cells));
        }
    }
    int crown = floors > 0 ? TOWER_CROWN : LOW_CROWN;
    floors = clamp_int(max_int(floors, MOST_LOW_FLOORS), options->floors.min, options->floors.max);
    return (BuiltUp){.top = (float)(floors * CELL_METRES + crown),
                     .overhang = (float)(options->lot.max * CELL_METRES)};
}

// What each zone is like on the whole, with the usual options.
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
                       {MATERIAL_STUCCO, .tint = {246, 222, 182}},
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
                       {MATERIAL_BUFF, .tint = {228, 200, 168}},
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
                     {MATERIAL_SIDING, .tint = {236, 224, 204}},
                     {MATERIAL_PANTILE, .tint = {146, 100, 84}}},
    [ZONE_FRINGE] = {0.07F,
                     2.3F,
                     110,
                     0.7F,
                     {MATERIAL_SIDING, .tint = {236, 224, 204}},
                     {MATERIAL_PANTILE, .tint = {146, 100, 84}}},
    [ZONE_PARK] = {.green = 0.9F},
    [ZONE_FIELD] = {.green = 0.96F},
    [ZONE_WOOD] = {.green = 0.96F},
};

static float river_share(const Metro *metro, CellRect cells) {
    enum { COLUMNS = 4 };
    int wet = 0;
    for (int river = river_near(metro, cells.z); river <= river_near(metro, cells.z + cells.depth);
         river += ROWS_A_RIVER) {
        for (int i = 0; i < COLUMNS; i++) {
            int x = cells.x + cells.width * (2 * i + 1) / (2 * COLUMNS);
            int middle = river_middle_cm(metro, river, x * CELL_CM) / CELL_CM;
            wet += max_int(min_int(middle + metro->river_half, cells.z + cells.depth) -
                               max_int(middle - metro->river_half, cells.z),
                           0);
        }
    }
    return (float)wet / (float)(COLUMNS * cells.depth);
}

static SquareSummary metro_summary(const CitySource *source, TileSquare square) {
    const CityOptions *options = &source->options;
    CellRect cells = square_cells(options, square);
    SquareSummary summary = {.built = metro_extent(source, square)};
    if (cells.width == 0 || cells.depth == 0) {
        return summary;
    }
    Metro metro = metro_of(options);
    summary.water = river_share(&metro, cells);
    int across = square.side == 1 ? 2 : square.side == 2 ? 3 : 4;
    float share = (1 - summary.water) / (float)(across * across);
    for (int n = 0; n < across * across; n++) {
        Zone zone = metro_zone(
            &metro, (MapCell){cells.x + cells.width * (n % across * 2 + 1) / (2 * across),
                              cells.z + cells.depth * (n / across * 2 + 1) / (2 * across)});
        summary.green += share * CHARACTERS[zone].green;
        if (!zone_is_open(zone) && !options->empty) {
            float area = share * (float)square_land(options, square) * CHARACTERS[zone].coverage;
            double floors =
                clamp_real(CHARACTERS[zone].floors, options->floors.min, options->floors.max);
            summary.built =
                built_up_sum(summary.built, (BuiltUp){.count = area / CHARACTERS[zone].footprint,
                                                      .area = area,
                                                      .volume = area * (float)floors * CELL_METRES,
                                                      .walls = CHARACTERS[zone].walls,
                                                      .roofs = CHARACTERS[zone].roofs});
        }
    }
    return summary;
}

// Of several rivers, the one nearest to the eye.
static Surroundings metro_surroundings(const CitySource *source, PointXZ eye) {
    Metro metro = metro_of(&source->options);
    int river = river_near(&metro, (int)clamp_real(eye.z / CELL_METRES, 0, MAX_MAP_CELLS));
    return (Surroundings){
        .river_ends = {river_middle_cm(&metro, river, 0) / 100.0,
                       river_middle_cm(&metro, river, source->options.width * CELL_CM) / 100.0},
        .river_half_width = metro.river_half * CELL_METRES};
}

const SourceRules METRO_RULES = {
    .tile_lots = metro_tile_lots,
    .make_building = make_building,
    .plan_runs = districts_plan_runs,
    .run_lots = metro_run_lots,
    .limits = metro_limits,
    .extent = metro_extent,
    .summary = metro_summary,
    .ground = metro_ground,
    .cover = metro_land_cover,
    .spot = metro_spot,
    .surroundings = metro_surroundings,
    .roads = metro_roads,
    .sights = metro_sights,
};
