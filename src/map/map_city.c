#include "map/map_city.h"

#include "building/roof_plant.h"
#include "map/dress.h"
#include "map/excerpt.h"
#include "map/site.h"

#include <math.h>

static size_t tiles_of(const Map *map) {
    return (size_t)map->tiles_x * (size_t)map->tiles_z;
}

const MapBuilding *building_at_corner(const MapSource *own, int x, int z) {
    const MapLot *lot = own ? map_lot_at(&own->lots, own->map, x, z) : NULL;
    return lot ? &own->map->buildings.items[lot->building] : NULL;
}

static PlacedLot placed_lot(const CitySource *source, uint32_t index) {
    const MapSource *own = source->data;
    MapLot lot = own->lots.items[index];
    const MapBuilding *building = &own->map->buildings.items[lot.building];
    return (PlacedLot){lot_of(own->map, lot, building_form(building, source->options.seed).height),
                       own->map->buildings.items[building->owner].hash & 0xFF, index & 0xFFFFFF};
}

static bool map_tile_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    const MapSource *own = source->data;
    const uint32_t *start = &own->lots.starts[tile_place(&source->options, tile_x, tile_z)];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        if (!array_push(lots, placed_lot(source, i))) {
            return false;
        }
    }
    source->lots += start[1] - start[0];
    return !own->out_of_memory;
}

// Two threads may both make a tile's footprints. The first to finish has them kept.
static const MadeFootprint *footprint_of(const CitySource *source, PlacedLot placed) {
    MapSource *own = source->data;
    size_t tile =
        tile_place(&source->options, placed.lot.x / TILE_CELLS, placed.lot.z / TILE_CELLS);
    const uint32_t *start = &own->lots.starts[tile];
    MadeFootprint *kept = own->footprints[tile];
    if (!kept && !own->out_of_memory) {
        MadeFootprint *made =
            footprints_make(own->map, own->lots.items + start[0], start[1] - start[0],
                            source->options.seed, own->former_footprints[tile]);
        if (atomic_compare_exchange_strong(&own->footprints[tile], &kept, made)) {
            kept = made;
        } else {
            free(made);
        }
    }
    if (!kept) { // the next tile that is asked for reports it
        static const PointCm SPECK[] = {{0, 0}, {0, 2}, {2, 0}};
        static const uint32_t CORNERS = COUNT_OF(SPECK);
        static const MadeFootprint NOTHING = {
            .footprint = {
                {SPECK, &CORNERS, 1}, .eaves = 1, .entrance_edge = NO_EDGE, .storeys = 1}};
        own->out_of_memory = true;
        return &NOTHING;
    }
    return kept + (placed.key - start[0]);
}

static void map_building(const CitySource *source, PlacedLot placed, Building *building) {
    *building = building_of_footprint(footprint_of(source, placed), placed);
}

// Those whose corners are no further off than the next tile.
static bool map_other_parts(const CitySource *source, const Building *part, BuildingList *parts) {
    const MapSource *own = source->data;
    const MapBuilding *all = own->map->buildings.items;
    const MapBuilding *self = building_at_corner(own, part->lot.x, part->lot.z);
    for (int near = 0; self && near < 9; near++) {
        int x = part->lot.x / TILE_CELLS + near % 3 - 1,
            z = part->lot.z / TILE_CELLS + near / 3 - 1;
        if (x < 0 || z < 0 || x >= own->map->tiles_x || z >= own->map->tiles_z) {
            continue;
        }
        const uint32_t *start = &own->lots.starts[tile_place(&source->options, x, z)];
        for (uint32_t i = start[0]; i < start[1]; i++) {
            const MapBuilding *other = &all[own->lots.items[i].building];
            if (other != self && other->owner == self->owner) {
                Building made;
                map_building(source, placed_lot(source, i), &made);
                if (!array_push(parts, made)) {
                    return false;
                }
            }
        }
    }
    return !own->out_of_memory;
}

static bool map_counts_lot(const CitySource *source, PlacedLot placed) {
    return ((const MapSource *)source->data)->lots.items[placed.key].leads;
}

static const Terrain *map_terrain(CitySource *source) {
    return &((const MapSource *)source->data)->map->terrain;
}

CityProfile map_profile(const Map *map, const CityOptions *options) {
    enum { SAMPLES = 1000 };
    double sides = 0, heights = 0, count = 0;
    for (size_t i = 0; i < map->buildings.count; i += 1 + map->buildings.count / SAMPLES) {
        BuildingForm form = building_form(&map->buildings.items[i], 0);
        sides += sqrtf(map->buildings.items[i].area);
        heights += form.height - form.min_height;
        count++;
    }
    double mean_cells = 1 / (max_real(count, 1) * CELL_METRES);
    return (CityProfile){
        .width = min_int(options->width, map->frame.width),
        .depth = min_int(options->depth, map->frame.depth),
        .most_cells = max_int(map->frame.width, map->frame.depth),
        .buildings_a_cell = (double)map->buildings.count / map->frame.width / map->frame.depth,
        .usual_lot = clamp_int((int)lround(sides * mean_cells), 1, MAX_LOT_CELLS),
        .usual_floors = clamp_int((int)lround(heights * mean_cells), 1, MAX_FLOORS),
        .rooms = {1, 1},
        .rough_proxies = true,
        .dense_ground = true,
        .lasting_ground = true,
        .ornate = true,
    };
}

static CityProfile source_profile(const CitySource *source) {
    return map_profile(((const MapSource *)source->data)->map, &source->options);
}

static SourceLimits map_limits(const CitySource *source) {
    return ((const MapSource *)source->data)->limits;
}

static Surroundings map_backdrop(const CitySource *source, PointXZ eye) {
    (void)eye;
    return ((const MapSource *)source->data)->surroundings;
}

static LonLat map_location(const CitySource *source) {
    return ((const MapSource *)source->data)->map->frame.centre;
}

static BuiltUp map_extent(const CitySource *source, TileSquare square) {
    return pyramid_get(&((const MapSource *)source->data)->built, square);
}

static SquareSummary map_summary(const CitySource *source, TileSquare square) {
    const MapSource *own = source->data;
    SquareSummary summary = {.built = pyramid_get(&own->built, square),
                             .greenery = untinted(MATERIAL_GRASS)};
    double land = max_real(square_land(&source->options, square), 1);
    summary.water = (float)min_real(pyramid_get(&own->water, square).area / land, 1);
    summary.green = (float)max_real(1 - summary.water - 3 * summary.built.area / land, 0);
    return summary;
}

static void map_site(CitySource *source, const GroundQuery *query, SitePlan *plan) {
    plan_map_site(((const MapSource *)source->data)->map, query->tile_x, query->tile_z, plan);
}

static GroundSpot map_ground_at(CitySource *source, PointXZ place) {
    return map_spot(((const MapSource *)source->data)->map,
                    (MapPoint){(int32_t)(place.x * MM), (int32_t)(place.z * MM)});
}

static double mapped_deck(const CitySource *source, Vec3 place) {
    return map_deck_height(((const MapSource *)source->data)->map, place);
}

static bool mapped_roads(const CitySource *source, CellRect cells, RoadList *roads) {
    return map_roads(((const MapSource *)source->data)->map, cells, roads);
}

static bool mapped_haunts(const CitySource *source, HauntKind kind, CellRect cells,
                          HauntList *haunts) {
    return map_haunts(((const MapSource *)source->data)->map, kind, cells, haunts);
}

static bool mapped_obstacle(const CitySource *source, TurnedRect rect) {
    return map_obstructs(((const MapSource *)source->data)->map, rect);
}

// Colours come from a few of the buildings, as dressing a million would take a while.
static BuiltUp survey_tile(MapSource *own, int tile_x, int tile_z, uint32_t seed) {
    enum { SAMPLES = 16 };
    const uint32_t *start = &own->lots.starts[tile_z * own->map->tiles_x + tile_x];
    BuiltUp built = {0}, sampled = {0};
    for (uint32_t i = start[0], stride = 1 + (start[1] - start[0]) / SAMPLES; i < start[1]; i++) {
        const MapBuilding *building = &own->map->buildings.items[own->lots.items[i].building];
        BuildingForm form = building_form(building, seed);
        Lot lot = lot_of(own->map, own->lots.items[i], form.height);
        own->limits.floors = max_int(own->limits.floors, lot.floors);
        own->limits.lot = max_int(own->limits.lot, max_int(lot.width, lot.depth));
        MapPoint end = building->polygon.box.max;
        int beyond = max_int(end.x - (tile_x + 1) * TILE_MM, end.z - (tile_z + 1) * TILE_MM);
        BuiltUp one = {.area = form.min_height > 0 ? 0 : building->area,
                       .volume = building->area * (float)(form.height - form.min_height)};
        built.top = fmaxf(built.top, (float)form.height + 0.2F +
                                         (form.roof == ROOF_FLAT ? PLANT_CM / 100.0F : 0));
        built.overhang = fmaxf(built.overhang, (float)beyond / MM);
        built.count++;
        built.area += one.area;
        built.volume += one.volume;
        if ((i - start[0]) % stride == 0) {
            Dress dress = building_dress(own->map, building, &form, seed);
            one.area = building->area;
            one.walls = dress.walls;
            one.roofs = dress.roof;
            sampled = built_up_sum(sampled, one);
        }
    }
    built.walls = sampled.walls;
    built.roofs = sampled.roofs;
    return built;
}

static void survey(MapSource *own, uint32_t seed) {
    own->limits = (SourceLimits){.floors = 1, .lot = 1, .pavement_cm = 100};
    for (size_t i = 0; i < own->map->stations.count; i++) {
        own->limits.highest_deck =
            max_real(own->limits.highest_deck, own->map->stations.items[i].lift);
    }
    for (int z = 0; z < own->map->tiles_z; z++) {
        for (int x = 0; x < own->map->tiles_x; x++) {
            BuiltUp built = survey_tile(own, x, z, seed);
            if (built.count > 0) {
                pyramid_set(&own->built, x, z, built);
            }
        }
    }
}

static void survey_water(MapSource *own) {
    enum { ACROSS = 2, STEP = TILE_MM / ACROSS };
    for (int z = 0; z < own->map->tiles_z; z++) {
        for (int x = 0; x < own->map->tiles_x; x++) {
            BuiltUp water = {.top = 1};
            for (int i = 0; i < ACROSS * ACROSS; i++) {
                MapPoint at = {x * TILE_MM + i % ACROSS * STEP + STEP / 2,
                               z * TILE_MM + i / ACROSS * STEP + STEP / 2};
                water.area +=
                    area_at(own->map, at) == AREA_WATER ? (float)pow((double)STEP / MM, 2) : 0;
            }
            if (water.area > 0) {
                pyramid_set(&own->water, x, z, water);
            }
        }
    }
}

static void retire_footprints(MapSource *own) {
    for (size_t i = 0; own->footprints && own->former_footprints && i < tiles_of(own->map); i++) {
        free(own->former_footprints[i]);
        own->former_footprints[i] = own->footprints[i];
        own->footprints[i] = NULL;
    }
    own->out_of_memory = false;
}

static void map_reseed(CitySource *source) {
    retire_footprints(source->data);
    survey(source->data, source->options.seed);
}

// With no memory to search in, the cameras have only the place itself.
static void map_sights(const CitySource *source, Sights *sights) {
    MapSource *own = source->data;
    const Sights *known = own->sights;
    if (known) {
        *sights = *known;
        return;
    }
    Sights *found = map_find_sights(own->map, sights) ? malloc(sizeof *found) : NULL;
    Sights *none = NULL;
    if (found) {
        *found = *sights;
    }
    if (!atomic_compare_exchange_strong(&own->sights, &none, found)) {
        free(found);
    }
}

static void map_source_destroy(CitySource *source) {
    MapSource *own = source->data;
    retire_footprints(own);
    retire_footprints(own); // which frees them
    free(own->footprints);
    free(own->former_footprints);
    free(own->sights);
    free(own->id_index);
    pyramid_free(&own->built);
    pyramid_free(&own->water);
    map_lots_free(&own->lots);
    array_free(&own->unknown_ids);
    array_free(&own->unknown_corrections);
    map_release(own->map);
    free(own);
}

static City *map_create_again(const CitySource *source, Error *error);

static const SourceRules MAP_RULES = {
    .create_again = map_create_again,
    .tile_lots = map_tile_lots,
    .make_building = map_building,
    .counts = map_counts_lot,
    .other_parts = map_other_parts,
    .correct = map_correct,
    .terrain = map_terrain,
    .profile = source_profile,
    .limits = map_limits,
    .extent = map_extent,
    .summary = map_summary,
    .plan_site = map_site,
    .layers = MAP_LAYERS,
    .spot = map_ground_at,
    .surroundings = map_backdrop,
    .deck = mapped_deck,
    .roads = mapped_roads,
    .obstructs = mapped_obstacle,
    .haunts = mapped_haunts,
    .sights = map_sights,
    .location = map_location,
    .reseed = map_reseed,
    .destroy = map_source_destroy,
};

static MapBox window_of(const Map *map, const CityOptions *options) {
    MapBox whole = map_box(map);
    int width = min_int(options->width * CELL_METRES * MM, whole.max.x),
        depth = min_int(options->depth * CELL_METRES * MM, whole.max.z);
    MapPoint from = {clamp_int((int)(map->densest.x * MM) - width / 2, 0, whole.max.x - width),
                     clamp_int((int)(map->densest.z * MM) - depth / 2, 0, whole.max.z - depth)};
    return (MapBox){from, {from.x + width, from.z + depth}};
}

CityOptions map_city_options(const Map *map, uint32_t seed) {
    CityOptions options = city_options_default();
    options.seed = seed;
    options.width = map->frame.width;
    options.depth = map->frame.depth;
    return options;
}

static City *create_in_window(Map *map, uint32_t seed, MapBox window, Error *error) {
    MapSource *own = calloc(1, sizeof *own);
    if (!own) {
        fail_memory(error);
        return NULL;
    }
    own->map = map_share(map);
    own->window = window;
    own->footprints = calloc(tiles_of(map), sizeof *own->footprints);
    own->former_footprints = calloc(tiles_of(map), sizeof(MadeFootprint *));
    if (!own->footprints || !own->former_footprints || !map_lots_make(&own->lots, map, window) ||
        !pyramid_init(&own->built, map->tiles_x, map->tiles_z) ||
        !pyramid_init(&own->water, map->tiles_x, map->tiles_z)) {
        map_source_destroy(&(CitySource){.data = own});
        fail_memory(error);
        return NULL;
    }
    survey(own, seed);
    survey_water(own);
    own->surroundings = map_surroundings(map);
    CityOptions whole = map_city_options(map, seed);
    return city_create_from(&whole, &MAP_RULES, own, error);
}

City *map_city_create(Map *map, const CityOptions *options, Error *error) {
    return create_in_window(map, options->seed, window_of(map, options), error);
}

static City *map_create_again(const CitySource *source, Error *error) {
    const MapSource *own = source->data;
    return create_in_window(own->map, source->options.seed, own->window, error);
}

MapSource *map_source_of(const City *city) {
    return city_source_data(city, &MAP_RULES);
}
