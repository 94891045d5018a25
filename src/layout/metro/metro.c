#include "layout/layouts.h"

#include "building/seat.h"
#include "layout/district_group.h"
#include "layout/metro/answers.h"
#include "layout/metro/hills.h"
#include "layout/metro/landscape.h"
#include "layout/metro/parcels.h"

static bool metro_tile_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    return districts_tile_lots(source, metro_place_district, tile_x, tile_z, lots);
}

static bool metro_run_lots(const CitySource *source, const LotRuns *runs, size_t index,
                           LotList *lots) {
    return districts_run_lots(source, metro_place_district, runs, index, lots);
}

static void make_building(const CitySource *source, PlacedLot placed, Building *building) {
    metro_building(&source->options, placed, building);
    building_seat(building, source->terrain);
}

static SourceLimits metro_limits(const CitySource *source) {
    Range floors = source->options.floors;
    return (SourceLimits){clamp_int(METRO_FLOORS, floors.min, floors.max), source->options.lot.max,
                          .road = source->options.road, .pavement_cm = 0};
}

// Of several rivers, the one nearest to the eye.
static Surroundings metro_surroundings(const CitySource *source, PointXZ eye) {
    Metro metro = metro_of(&source->options);
    int river = river_near(&metro, (int)clamp_real(eye.z / CELL_METRES, 0, MAX_CITY_CELLS));
    return (Surroundings){
        .river_ends = {river_middle_cm(&metro, river, 0) / 100.0,
                       river_middle_cm(&metro, river, source->options.width * CELL_CM) / 100.0},
        .river_half_width = metro.river_half * CELL_METRES};
}

static const Terrain *metro_terrain(CitySource *source) {
    Terrain *terrain = source->data = calloc(1, sizeof *terrain);
    return terrain && metro_terrain_init(terrain, &source->options) ? terrain : NULL;
}

static void metro_reseed(CitySource *source) {
    metro_terrain_reseed(source->data, &source->options);
}

static void metro_destroy(CitySource *source) {
    if (source->data) {
        terrain_free(source->data);
    }
    free(source->data);
}

const SourceRules METRO_RULES = {
    .tile_lots = metro_tile_lots,
    .make_building = make_building,
    .plan_runs = districts_plan_runs,
    .run_lots = metro_run_lots,
    .terrain = metro_terrain,
    .limits = metro_limits,
    .extent = metro_extent,
    .summary = metro_summary,
    .sketch = metro_sketch,
    .skyline = metro_skyline,
    .plan_site = plan_metro_site,
    .layers = METRO_LAYERS,
    .street_grid = districts_street_grid,
    .spot = metro_spot,
    .surroundings = metro_surroundings,
    .roads = metro_roads,
    .haunts = metro_haunts,
    .sights = metro_sights,
    .reseed = metro_reseed,
    .destroy = metro_destroy,
};
