#include "layout/layouts.h"

#include "building/massing.h"
#include "layout/district_group.h"
#include "layout/grid/site.h"
#include "layout/lot_layout.h"

static bool grid_tile_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    return districts_tile_lots(source, place_district, tile_x, tile_z, lots);
}

static bool grid_run_lots(const CitySource *source, const LotRuns *runs, size_t index,
                          LotList *lots) {
    return districts_run_lots(source, place_district, runs, index, lots);
}

static void grid_building(const CitySource *source, PlacedLot placed, Building *building) {
    generate_building(&source->options, placed.lot, building);
    building->order = placed.order;
}

static SourceLimits grid_limits(const CitySource *source) {
    return (SourceLimits){source->options.floors.max, source->options.lot.max,
                          .road = source->options.road,
                          .pavement_cm = grid_pavement_cm(&source->options)};
}

static BuiltUp grid_extent(const CitySource *source, TileSquare square) {
    (void)square;
    const CityOptions *options = &source->options;
    if (!districts_have_lots(options)) {
        return (BuiltUp){0};
    }
    return (BuiltUp){.top = (float)(building_top_cm(options->floors.max) + 1) / 100,
                     .overhang = (float)(options->lot.max * CELL_METRES)};
}

// First fit stops at the first lot that does not fit, so the larger the lots, the more of a
// district is left.
static SquareSummary grid_summary(const CitySource *source, TileSquare square) {
    const CityOptions *options = &source->options;
    DistrictGrid grid = district_grid(options);
    double in_districts = (double)grid.side * grid.side / grid.pitch / grid.pitch;
    SquareSummary summary = {.built = grid_extent(source, square),
                             .green = (float)in_districts,
                             .greenery = untinted(MATERIAL_GRASS)};
    if (districts_have_lots(options)) {
        double filled = max_real(0.96 - 0.8 * options->lot.max / grid.side, 0.4);
        double side = (options->lot.min + options->lot.max) / 2.0;
        double plot = (side + options->road) * CELL_METRES;
        double count = square_land(options, square) * in_districts * filled / (plot * plot);
        // Wings and courts leave part of a large lot open.
        double area = count * side * side * CELL_METRES * CELL_METRES * (side > 4 ? 0.85 : 1);
        summary.built.count = (float)count;
        summary.built.area = (float)area;
        summary.built.volume =
            (float)(area * 0.9 * CELL_METRES * (options->floors.min + options->floors.max) / 2);
        summary.built.walls = (TintedMaterial){MATERIAL_CONCRETE, .tint = {214, 206, 196}};
        summary.built.roofs = (TintedMaterial){MATERIAL_ROOFING, .tint = {226, 218, 204}};
        summary.green *= (float)(0.55 * (1 - filled));
    }
    return summary;
}

static bool add_avenue(void *roads, int i, int j, AvenueStretch stretch) {
    (void)i, (void)j;
    return array_push((RoadList *)roads, avenue_road(stretch));
}

static bool grid_roads(const CitySource *source, CellRect cells, RoadList *roads) {
    return visit_avenues(&source->options, cells, add_avenue, roads);
}

const SourceRules GRID_RULES = {
    .tile_lots = grid_tile_lots,
    .make_building = grid_building,
    .ignores_keys = true,
    .plan_runs = districts_plan_runs,
    .run_lots = grid_run_lots,
    .limits = grid_limits,
    .extent = grid_extent,
    .summary = grid_summary,
    .plan_site = plan_grid_site,
    .layers = GRID_LAYERS,
    .street_grid = districts_street_grid,
    .roads = grid_roads,
};
