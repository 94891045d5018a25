// Passes over the whole map that keep nothing: the walk and the census.
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "city/massing.h"
#include "city/placement.h"
#include "city/state.h"

// Districts are handed out in runs of about this many cells, and a walk holds a few runs a thread.
enum { RUN_CELLS = 1 << 17, RUNS_A_THREAD = 8 };

// The districts that can have a lot's corner in a region, in placement order, cut into runs.
typedef struct Survey {
    const City *city;
    int x0, z0, x1, z1; // the region's cells, within the map
    int first_i, first_j;
    size_t columns, districts, run_length, runs;
} Survey;

static int clamp_to_map(int64_t cell, int map_cells) {
    return cell < 0 ? 0 : cell > map_cells ? map_cells : (int)cell;
}

static Survey plan_survey(const City *city, const CellRect *region) {
    const CityOptions *options = &city->options;
    CellRect rect = region ? *region : (CellRect){0, 0, options->width, options->depth};
    Survey survey = {
        .city = city,
        .x0 = clamp_to_map(rect.x, options->width),
        .z0 = clamp_to_map(rect.z, options->depth),
        .x1 = clamp_to_map((int64_t)rect.x + rect.width, options->width),
        .z1 = clamp_to_map((int64_t)rect.z + rect.depth, options->depth),
    };
    if (placement_has_lots(options) && survey.x0 < survey.x1 && survey.z0 < survey.z1) {
        DistrictGrid grid = district_grid(options);
        survey.first_i = survey.x0 / grid.pitch;
        survey.first_j = survey.z0 / grid.pitch;
        int columns = (survey.x1 - 1) / grid.pitch - survey.first_i + 1;
        int rows = (survey.z1 - 1) / grid.pitch - survey.first_j + 1;
        survey.columns = (size_t)columns;
        survey.districts = (size_t)columns * (size_t)rows;
        survey.run_length = (size_t)max_int(RUN_CELLS / grid.side / grid.side, 1);
        survey.runs = (survey.districts + survey.run_length - 1) / survey.run_length;
    }
    return survey;
}

typedef struct DistrictRun {
    _Alignas(64) LotList lots; // a cache line each, as threads fill them side by side
    uint64_t buildings, digest;
    bool out_of_memory;
} DistrictRun;

static void lay_out_run(const Survey *survey, size_t index, DistrictRun *run) {
    run->lots.count = 0;
    size_t first = index * survey->run_length;
    for (size_t n = first; n < first + survey->run_length && n < survey->districts; n++) {
        int i = survey->first_i + (int)(n % survey->columns);
        int j = survey->first_j + (int)(n / survey->columns);
        run->out_of_memory |= !place_district(&survey->city->options, i, j, &run->lots);
    }
}

static bool in_region(const Survey *survey, Lot lot) {
    return lot.x >= survey->x0 && lot.x < survey->x1 && lot.z >= survey->z0 && lot.z < survey->z1;
}

static bool displaced(const City *city, Lot lot) {
    return city->entries.all.count > 0 &&
           entries_displace(entries_near(city, lot.x / TILE_CELLS, lot.z / TILE_CELLS), lot);
}

typedef struct SurveyWave {
    Survey survey;
    size_t first_run;       // of a walk
    atomic_size_t next_run; // of a census
    DistrictRun runs[MAX_THREADS];
} SurveyWave;

// Large districts take turns, so that many threads need no more memory than there is.
static size_t runs_at_once(const City *city, int wanted) {
    size_t fitting = memory_share() / (district_bytes(&city->options) + 1);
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
        if (in_region(survey, placed->lot) && !displaced(survey->city, placed->lot)) {
            Building building;
            generate_building(&survey->city->options, placed->lot, &building);
            building.order = placed->order;
            if (!keep_going(error) || !walk->visit(walk->context, &building)) {
                return false;
            }
        }
    }
    return true;
}

bool city_walk(const City *city, const CityWalk *walk, Error *error) {
    SurveyWave batch = {.survey = plan_survey(city, walk->region)};
    int runs_a_thread = batch.survey.run_length > 1 ? RUNS_A_THREAD : 1;
    size_t most = runs_at_once(city, pool_threads(walk->pool) * runs_a_thread);
    bool going = true;
    for (; going && batch.first_run < batch.survey.runs; batch.first_run += most) {
        size_t count = min_size(batch.survey.runs - batch.first_run, most);
        pool_for(walk->pool, count, lay_out_for_walk, &batch);
        for (size_t i = 0; going && i < count; i++) {
            going = keep_going(error) && visit_run(&batch.survey, &batch.runs[i], walk, error);
        }
    }
    free_batch(&batch);
    for (size_t i = 0; going && i < city_entry_count(city); i++) {
        const Building *building = city_entry_building(city, i);
        if (building && in_region(&batch.survey, building->lot)) {
            going = walk->visit(walk->context, building);
        }
    }
    return going;
}

static uint64_t lot_digest(Lot lot) {
    return mix((uint64_t)lot.z << 32 | (uint64_t)lot.x,
               (uint64_t)lot.width << 16 | (uint64_t)lot.depth << 8 | lot.floors);
}

// Digests are summed, so it does not matter which thread meets which lot.
static void count_run(const Survey *survey, size_t index, DistrictRun *run) {
    lay_out_run(survey, index, run);
    for (size_t n = 0; n < run->lots.count; n++) {
        Lot lot = run->lots.items[n].lot;
        if (!displaced(survey->city, lot)) {
            run->buildings++;
            run->digest += lot_digest(lot);
        }
    }
}

static void count_runs(void *context, size_t slot, int worker) {
    (void)worker;
    SurveyWave *batch = context;
    DistrictRun *run = &batch->runs[slot];
    for (size_t index = batch->next_run++;
         index < batch->survey.runs && !run->out_of_memory && !interrupted();
         index = batch->next_run++) {
        count_run(&batch->survey, index, run);
    }
}

static uint64_t rules_digest(const CityOptions *options) {
    const int rules[] = {options->width,     options->depth,      options->district,
                         options->avenue,    options->road,       options->rooms.min,
                         options->rooms.max, options->windows_ppm};
    uint64_t digest = mix(GENERATOR_VERSION, options->seed);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        digest = mix(digest, (uint64_t)rules[i]);
    }
    return digest;
}

bool city_census(const City *city, Pool *pool, CityCensus *census, Error *error) {
    SurveyWave batch = {.survey = plan_survey(city, NULL)};
    pool_for(pool, min_size(runs_at_once(city, pool_threads(pool)), batch.survey.runs), count_runs,
             &batch);
    free_batch(&batch);
    *census = (CityCensus){.digest = rules_digest(&city->options)};
    for (int i = 0; i < pool_threads(pool); i++) {
        if (batch.runs[i].out_of_memory) {
            return fail_memory(error);
        }
        census->buildings += batch.runs[i].buildings;
        census->digest += batch.runs[i].digest;
    }
    for (size_t i = 0; i < city_entry_count(city); i++) {
        const Building *building = city_entry_building(city, i);
        if (building) {
            uint64_t look =
                hash_bytes(lot_digest(building->lot), &building->look, offsetof(Look, roof_shape));
            census->buildings++;
            census->digest += plan_digest(look, &city_entry(city, i)->plan);
        }
    }
    return keep_going(error);
}
