#include "city/city.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "building/interior.h"
#include "building/outline.h"
#include "building/seat.h"
#include "city/state.h"
#include "layout/layouts.h"
#include "layout/lot_layout.h"

static uint64_t next_epoch(void) {
    static atomic_uint_least64_t epochs;
    return ++epochs;
}

// A district is laid out whole, so no part of the city can be had for less.
static bool check_district_fits(const CityOptions *options, Error *error) {
    size_t needed = district_bytes(options), ceiling = memory_ceiling();
    if (needed <= ceiling) {
        return true;
    }
    error_set(error, STATUS_FAILED,
              "laying out one district needs about %s of memory and there is room for %s; try a "
              "smaller --district, or a larger --lot or --road",
              memory_text(needed).text, memory_text(ceiling).text);
    return blame_memory(error);
}

City *city_create(const CityOptions *options, Error *error) {
    // A saved city names its generator's version, so a row never changes once it is released.
    static const SourceRules *const RULES[GENERATOR_VERSION][LAYOUT_COUNT] = {
        {&GRID_RULES, &METRO_RULES}, {&GRID_RULES, &METRO_RULES}};
    if (!city_options_check(options, error) || !check_district_fits(options, error)) {
        return NULL;
    }
    return city_create_from(options, RULES[options->generator - 1][options->layout], NULL, error);
}

static void note_limits(City *city) {
    city->limits = city->source.rules->limits(&city->source);
    city->epoch = next_epoch();
    if (city->ground_epoch == 0 || !city_profile(city)->lasting_ground) {
        city->ground_epoch = city->epoch;
    }
}

City *city_create_from(const CityOptions *options, const SourceRules *rules, void *data,
                       Error *error) {
    City *city = calloc(1, sizeof *city);
    if (!city) {
        if (rules->destroy) {
            rules->destroy(&(CitySource){.rules = rules, .data = data});
        }
        fail_memory(error);
        return NULL;
    }
    gate_init(&city->gate);
    pthread_mutex_init(&city->wanting, NULL);
    city->source.rules = rules;
    city->source.data = data;
    city->source.options = *options;
    static const Terrain FLAT;
    city->source.terrain = rules->terrain ? rules->terrain(&city->source) : &FLAT;
    if (!cache_init(&city->source.cache, tile_count(options)) || !city->source.terrain) {
        city_destroy(city);
        fail_memory(error);
        return NULL;
    }
    note_limits(city);
    city->entries.options = &city->source.options;
    city->entries.reach = city->limits.lot + city->limits.road + 2;
    city->profile = rules->profile ? rules->profile(&city->source) : generated_profile(options);
    return city;
}

City *city_create_again(const City *city, Error *error) {
    const CitySource *source = &city->source;
    return source->rules->create_again ? source->rules->create_again(source, error)
                                       : city_create(&source->options, error);
}

bool city_copy_changes(City *city, const City *from, bool highlighted, Error *error) {
    bool same_source = city->source.rules == from->source.rules;
    city->highlights = highlighted;
    for (size_t i = 0; i < city_entry_count(from); i++) {
        const Entry *entry = city_entry(from, i);
        if ((same_source || !entry_corrects(entry)) && !city_store(city, entry, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < city_addition_count(from); i++) {
        const Addition *addition = city_addition(from, i);
        if ((same_source || scheme_is_model(addition->scheme)) &&
            !city_add(city, addition->scheme, addition->stance)) {
            return fail_memory(error);
        }
    }
    return true;
}

bool city_has_changes(const City *city) {
    return city->entries.all.count + city->additions.count > 0;
}

void city_destroy(City *city) {
    if (city) {
        cache_free(&city->source.cache);
        free_additions(city);
        entries_free(&city->entries);
        if (city->source.rules->destroy) {
            city->source.rules->destroy(&city->source);
        }
        pthread_mutex_destroy(&city->wanting);
        gate_free(&city->gate);
        free(city);
    }
}

const CityOptions *city_options(const City *city) {
    return &city->source.options;
}

const CityProfile *city_profile(const City *city) {
    return &city->profile;
}

void *city_source_data(const City *city, const SourceRules *rules) {
    return city->source.rules == rules ? city->source.data : NULL;
}

const Terrain *city_terrain(const City *city) {
    return city->source.terrain;
}

void city_reseed(City *city, uint32_t seed) {
    exclude_readers(city);
    cache_clear(&city->source.cache);
    city->source.options.seed = seed;
    if (city->source.rules->reseed) {
        city->source.rules->reseed(&city->source);
    }
    for (size_t i = 0; i < city->entries.all.count; i++) {
        if (city->entries.all.items[i]->kind == STORED_PLAN) {
            building_seat(&city->entries.all.items[i]->building, city->source.terrain);
        }
    }
    note_limits(city);
    // These depend on what the source now makes. Without the memory, they stay as they were.
    for (size_t i = 0; i < city->entries.all.count; i++) {
        if (entry_corrects(city_entry(city, i))) {
            city_store(city, city_entry(city, i), NULL);
        }
    }
    for (size_t i = 0; i < city->additions.count; i++) {
        city_set_stance(city, i, city_addition(city, i)->stance);
    }
}

uint64_t city_epoch(const City *city) {
    return city->epoch;
}

uint64_t city_ground_epoch(const City *city) {
    return city->ground_epoch;
}

int city_max_floors(const City *city) {
    return max_int(city->limits.floors, city->entries.max_floors);
}

int city_max_lot(const City *city) {
    return max_int(city->limits.lot, city->entries.max_lot);
}

Bounds city_square_bounds(const City *city, TileSquare square) {
    const CityOptions *options = &city->source.options;
    BuiltUp made = city->source.rules->extent(&city->source, square);
    BuiltUp stored = pyramid_get(&city->entries.built, square);
    CellRect cells = square_cells(options, square);
    // A source's lots reach only forwards from their corners, and their eaves a little way back.
    double before = max_real(stored.overhang, 1), after = max_real(made.overhang + 1, before);
    Bounds bounds = {
        {cells.x * CELL_METRES - before, 0, cells.z * CELL_METRES - before},
        {min_real((cells.x + cells.width) * CELL_METRES + after, options->width * CELL_METRES + 1),
         max_real(made.top, stored.top),
         min_real((cells.z + cells.depth) * CELL_METRES + after,
                  options->depth * CELL_METRES + 1)}};
    const Terrain *terrain = city->source.terrain;
    if (terrain->hilly) {
        HeightRange ground = terrain_range(terrain, (PointXZ){bounds.min.x, bounds.min.z},
                                           (PointXZ){bounds.max.x, bounds.max.z});
        bounds.min.y = (double)ground.low - SEAT_MARGIN;
        bounds.max.y += (double)ground.high + SEAT_MARGIN;
    }
    const Bounds *models = &city->model_bounds;
    if (city->additions.count > 0 && models->min.x <= bounds.max.x &&
        models->max.x >= bounds.min.x && models->min.z <= bounds.max.z &&
        models->max.z >= bounds.min.z) {
        bounds.max.y = max_real(bounds.max.y, models->max.y);
    }
    return bounds;
}

double city_square_stature(const City *city, TileSquare square) {
    return max_real(city->source.rules->extent(&city->source, square).top,
                    pyramid_get(&city->entries.built, square).top);
}

SquareSummary city_square_summary(const City *city, TileSquare square) {
    SquareSummary summary = city->source.rules->summary(&city->source, square);
    BuiltUp stored = pyramid_get(&city->entries.built, square);
    summary.land = (float)square_land(&city->source.options, square);
    // Stored buildings displace about as much as they cover.
    float kept = stored.area < summary.built.area ? 1 - stored.area / summary.built.area : 0;
    summary.built.count *= kept;
    summary.built.area *= kept;
    summary.built.volume *= kept;
    summary.built = built_up_sum(summary.built, stored);
    // Each has its road round it.
    float unbuilt = summary.land > 0 ? 1 - 2 * summary.built.area / summary.land : 0;
    if (stored.area > 0 && summary.green > unbuilt) {
        summary.green = unbuilt > 0 ? unbuilt : 0;
    }
    return summary;
}

int city_sketch_parts(const City *city) {
    return city->source.rules->sketch ? MOST_SKETCH_PARTS : 1;
}

void city_sketch(const City *city, TileSquare tile, int across, SquareSummary *parts) {
    city->source.rules->sketch(&city->source, tile, across, parts);
}

bool city_visit_skyline(City *city, TileSquare square, int top, BuildingVisitor visit,
                        void *context) {
    CitySource *source = &city->source;
    LotList lots = {0};
    bool going = source->rules->skyline(source, square_cells(&source->options, square), top, &lots);
    source->lots += lots.count;
    for (size_t i = 0; going && i < lots.count; i++) {
        Building building;
        source->rules->make_building(source, lots.items[i], &building);
        going = visit(context, &building);
    }
    array_free(&lots);
    return going;
}

double city_deck_height(const City *city, Vec3 place) {
    const CitySource *source = &city->source;
    bool in_city = place.x >= 0 && place.z >= 0 && place.x < source->options.width * CELL_METRES &&
                   place.z < source->options.depth * CELL_METRES;
    return source->rules->deck && in_city ? source->rules->deck(source, place) : -INFINITY;
}

double city_highest_deck(const City *city) {
    return city->limits.highest_deck;
}

GroundSpot city_ground_at(City *city, PointXZ place) {
    CitySource *source = &city->source;
    GroundSpot spot = {COVER_STREET, 0};
    if (!(place.x >= 0 && place.z >= 0 && place.x < source->options.width * CELL_METRES &&
          place.z < source->options.depth * CELL_METRES)) {
        spot.cover = COVER_FIELD;
    } else if (source->rules->spot) {
        spot = source->rules->spot(source, place);
    }
    spot.height += terrain_height(source->terrain, place);
    return spot;
}

uint64_t city_square_revision(const City *city, TileSquare square) {
    return pyramid_get(&city->entries.built, square).revision;
}

bool city_plan(const City *city, const Building *building, Plan *plan) {
    if (building->footprint) {
        return plan_reset(plan, 0, 0, 0);
    }
    if (building->edited) {
        return plan_copy(plan, building->edited);
    }
    // A stored building that kept its massing may have been generated from another seed.
    const Stored *stored =
        building->revision ? entries_find(&city->entries, building->lot.x, building->lot.z) : NULL;
    return stored ? plan_copy(plan, &stored->entry.plan)
                  : generate_plan(&city->source.options, building, plan);
}

bool city_interior(const City *city, const Building *building, Interior *interior) {
    if (!building->footprint) {
        bool planned = city_plan(city, building, &interior->plan);
        if (planned) {
            interior_from_plan(interior, building);
        }
        return planned;
    }
    BuildingList parts = {0};
    bool made = find_other_parts(city, building, &parts) &&
                interior_from_footprint(interior, building, parts.items, parts.count);
    array_free(&parts);
    return made;
}

bool city_outline(const City *city, const Building *building, Plan *plan) {
    return building->edited || building->footprint ? city_plan(city, building, plan)
                                                   : generate_outline(building, plan);
}

CityCounters city_counters(const City *city) {
    const CitySource *source = &city->source;
    return (CityCounters){source->districts, source->lots, (double)source->layout_ns / 1e6,
                          source->cache.bytes};
}

void city_evict(City *city, size_t max_bytes) {
    enum { PATIENCE_MS = 2 };
    Cache *cache = &city->source.cache;
    bool due = cache->bytes > max_bytes || city->gate.shut;
    cache_evict(cache, due && gate_clear(&city->gate, PATIENCE_MS) ? max_bytes : SIZE_MAX);
}

Surroundings city_surroundings(const City *city, PointXZ eye) {
    const CitySource *source = &city->source;
    return source->rules->surroundings ? source->rules->surroundings(source, eye)
                                       : (Surroundings){0};
}

bool city_location(const City *city, LonLat *location) {
    const CitySource *source = &city->source;
    if (source->rules->location) {
        *location = source->rules->location(source);
    }
    return source->rules->location != NULL;
}

const ModelScene *city_scene(const City *city) {
    const CitySource *source = &city->source;
    return source->rules->scene ? source->rules->scene(source) : NULL;
}

bool city_sights(const City *city, Sights *sights) {
    const CitySource *source = &city->source;
    if (source->rules->sights && !source->options.empty) {
        source->rules->sights(source, sights);
        return true;
    }
    return false;
}
