// Passes over the whole city that keep nothing: the walk and the census.
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "building/footprint.h"
#include "city/state.h"

#include <string.h>

// A walk holds a few runs a thread.
enum { RUNS_A_THREAD = 8 };

typedef struct Survey {
    const City *city;
    int x0, z0, x1, z1; // the region's cells, within the city
    LotRuns runs;
} Survey;

static int clamp_to_city(int64_t cell, int city_cells) {
    return cell < 0 ? 0 : cell > city_cells ? city_cells : (int)cell;
}

static LotRuns runs_of_tiles(const CityOptions *options, CellRect region) {
    TileRange range = tiles_under(options, region);
    int columns = range.x1 - range.x0 + 1;
    size_t tiles = (size_t)columns * (size_t)(range.z1 - range.z0 + 1);
    return (LotRuns){range.x0, range.z0, columns, tiles, 1, tiles, 0};
}

static Survey plan_survey(const City *city, const CellRect *region) {
    const CitySource *source = &city->source;
    const CityOptions *options = &source->options;
    CellRect rect = region ? *region : (CellRect){0, 0, options->width, options->depth};
    Survey survey = {
        .city = city,
        .x0 = clamp_to_city(rect.x, options->width),
        .z0 = clamp_to_city(rect.z, options->depth),
        .x1 = clamp_to_city((int64_t)rect.x + rect.width, options->width),
        .z1 = clamp_to_city((int64_t)rect.z + rect.depth, options->depth),
    };
    rect = (CellRect){survey.x0, survey.z0, survey.x1 - survey.x0, survey.z1 - survey.z0};
    if (rect.width > 0 && rect.depth > 0) {
        survey.runs = source->rules->plan_runs ? source->rules->plan_runs(source, rect)
                                               : runs_of_tiles(options, rect);
    }
    return survey;
}

typedef struct DistrictRun {
    _Alignas(64) LotList lots; // a cache line each, as threads fill them side by side
    uint64_t buildings, digest;
    bool out_of_memory;
} DistrictRun;

static void lay_out_run(const Survey *survey, size_t index, DistrictRun *run) {
    // All that a source may change is its cache, which any thread may use.
    CitySource *source = (CitySource *)&survey->city->source;
    const LotRuns *runs = &survey->runs;
    run->lots.count = 0;
    run->out_of_memory |=
        source->rules->run_lots
            ? !source->rules->run_lots(source, runs, index, &run->lots)
            : !source->rules->tile_lots(source, runs->first_column + (int)index % runs->columns,
                                        runs->first_row + (int)index / runs->columns, &run->lots);
}

static bool in_region(const Survey *survey, Lot lot) {
    return lot.x >= survey->x0 && lot.x < survey->x1 && lot.z >= survey->z0 && lot.z < survey->z1;
}

static bool displaced(const City *city, PlacedLot placed) {
    return city->entries.tiles && entries_displace(&city->entries, &city->source, placed);
}

typedef struct SurveyWave {
    Survey survey;
    size_t first_run;       // of a walk
    atomic_size_t next_run; // of a census
    DistrictRun runs[MAX_THREADS];
} SurveyWave;

// Large districts take turns, so that many threads need no more memory than there is.
static size_t runs_at_once(const Survey *survey, int wanted) {
    size_t fitting = min_size(memory_share(), memory_limit() / 2) / (survey->runs.bytes_a_run + 1);
    return min_size((size_t)min_int(wanted, MAX_THREADS), fitting > 0 ? fitting : 1);
}

static void free_batch(SurveyWave *batch) {
    for (size_t i = 0; i < COUNT_OF(batch->runs); i++) {
        array_free(&batch->runs[i].lots);
    }
}

static void lay_out_for_walk(void *context, size_t index, int worker) {
    (void)worker;
    SurveyWave *batch = context;
    lay_out_run(&batch->survey, batch->first_run + index, &batch->runs[index]);
}

static bool visit_run(const Survey *survey, const DistrictRun *run, const CityWalk *walk,
                      Error *error) {
    if (run->out_of_memory) {
        return fail_memory(error);
    }
    for (size_t n = 0; n < run->lots.count; n++) {
        const PlacedLot *placed = &run->lots.items[n];
        if (in_region(survey, placed->lot) && !displaced(survey->city, *placed)) {
            Building building;
            const CitySource *source = &survey->city->source;
            source->rules->make_building(source, *placed, &building);
            if (!keep_going(error) || !walk->visit(walk->context, &building)) {
                return false;
            }
        }
    }
    return true;
}

// Those that have buildings which show: the entries, and then the additions' parts.
static bool visit_stored(const City *city, StoredTest visit, void *context) {
    for (size_t list = 0; list <= city->additions.count; list++) {
        const StoredList *all = list ? &city->additions.items[list - 1].stored : &city->entries.all;
        for (size_t i = 0; i < all->count; i++) {
            const Stored *stored = all->items[i];
            if (stored->building.lot.floors > 0 && !entries_hide(&city->entries, stored) &&
                !visit(context, stored)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct StoredWalk {
    const Survey *survey;
    const CityWalk *walk;
} StoredWalk;

static bool walk_stored(void *context, const Stored *stored) {
    const StoredWalk *own = context;
    return !in_region(own->survey, stored->building.lot) ||
           own->walk->visit(own->walk->context, &stored->building);
}

bool city_walk(const City *city, const CityWalk *walk, Error *error) {
    SurveyWave batch = {.survey = plan_survey(city, walk->region)};
    int runs_a_thread = batch.survey.runs.units_a_run > 1 ? RUNS_A_THREAD : 1;
    size_t most = runs_at_once(&batch.survey, pool_threads(walk->pool) * runs_a_thread);
    bool going = true;
    for (; going && batch.first_run < batch.survey.runs.count; batch.first_run += most) {
        size_t count = min_size(batch.survey.runs.count - batch.first_run, most);
        pool_for(walk->pool, count, lay_out_for_walk, &batch);
        for (size_t i = 0; going && i < count; i++) {
            going = keep_going(error) && visit_run(&batch.survey, &batch.runs[i], walk, error);
        }
    }
    free_batch(&batch);
    return going && visit_stored(city, walk_stored, &(StoredWalk){&batch.survey, walk});
}

static uint64_t lot_digest(Lot lot) {
    return mix((uint64_t)lot.z << 32 | (uint64_t)lot.x,
               (uint64_t)lot.width << 16 | (uint64_t)lot.depth << 8 | lot.floors);
}

// Digests are summed, so it does not matter which thread meets which lot.
static void count_run(const Survey *survey, size_t index, DistrictRun *run) {
    lay_out_run(survey, index, run);
    for (size_t n = 0; n < run->lots.count; n++) {
        if (!displaced(survey->city, run->lots.items[n])) {
            const CitySource *source = &survey->city->source;
            run->buildings +=
                !source->rules->counts || source->rules->counts(source, run->lots.items[n]);
            run->digest += lot_digest(run->lots.items[n].lot);
        }
    }
}

static void count_runs(void *context, size_t slot, int worker) {
    (void)worker;
    SurveyWave *batch = context;
    DistrictRun *run = &batch->runs[slot];
    for (size_t index = batch->next_run++;
         index < batch->survey.runs.count && !run->out_of_memory && !interrupted();
         index = batch->next_run++) {
        count_run(&batch->survey, index, run);
    }
}

static uint64_t rules_digest(const CityOptions *options) {
    const int rules[] = {options->width,     options->depth,      options->district,
                         options->avenue,    options->road,       options->rooms.min,
                         options->rooms.max, options->windows_ppm};
    uint64_t digest = mix((uint64_t)options->generator, options->seed);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        digest = mix(digest, (uint64_t)rules[i]);
    }
    return options->hills > 0 ? mix(digest, (uint64_t)options->hills) : digest;
}

// What format 1 cannot say counts only where it is used, so that its cities keep their digests.
static uint64_t stored_digest(const Building *building) {
    static const Look plain;
    const size_t first = offsetof(Look, roof_shape), rest = sizeof(Look) - first;
    const uint8_t *look = (const uint8_t *)&building->look;
    uint64_t digest = hash_bytes(lot_digest(building->lot), look, first);
    if (memcmp(look + first, &plain, rest) != 0) {
        digest = hash_bytes(digest, look + first, rest);
    }
    if (building->angle != 0 || building->shift.x != 0 || building->shift.z != 0) {
        digest = mix(mix(digest, (uint64_t)llround(building->angle * PPM)),
                     corner_id(building->shift.x, building->shift.z));
    }
    return digest;
}

static bool count_stored(void *context, const Stored *stored) {
    CityCensus *census = context;
    const Footprint *footprint = stored->building.footprint;
    uint64_t digest = stored_digest(&stored->building);
    census->buildings += !stored->uncounted;
    census->digest += footprint ? mix(digest, corner_id(footprint->eaves, footprint->roof_height))
                                : plan_digest(digest, &stored->entry.plan);
    return true;
}

static void count_model(const Addition *addition, CityCensus *census) {
    Stance stance = addition->stance;
    const Vec3 *at = &addition->transform.origin;
    const double measures[] = {at->x, at->y, at->z, stance.angle, stance.scale * 1000};
    uint64_t digest = addition->scheme->digest;
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        digest = mix(digest, (uint64_t)llround(measures[i] * 100));
    }
    census->buildings++;
    census->digest += digest;
}

bool city_census(const City *city, Pool *pool, CityCensus *census, Error *error) {
    const ModelScene *scene = city_scene(city);
    if (scene) {
        *census =
            (CityCensus){scene_object_count(scene),
                         mix(mix(scene->digest, (uint64_t)scene->columns), (uint64_t)scene->rows)};
        return true;
    }
    SurveyWave batch = {.survey = plan_survey(city, NULL)};
    pool_for(pool,
             min_size(runs_at_once(&batch.survey, pool_threads(pool)), batch.survey.runs.count),
             count_runs, &batch);
    free_batch(&batch);
    *census = (CityCensus){.digest = rules_digest(&city->source.options)};
    for (int i = 0; i < pool_threads(pool); i++) {
        if (batch.runs[i].out_of_memory) {
            return fail_memory(error);
        }
        census->buildings += batch.runs[i].buildings;
        census->digest += batch.runs[i].digest;
    }
    visit_stored(city, count_stored, census);
    for (size_t i = 0; i < city->additions.count; i++) {
        const Addition *addition = &city->additions.items[i].addition;
        if (addition->stands && scheme_is_model(addition->scheme)) {
            count_model(addition, census);
        }
    }
    return keep_going(error);
}
