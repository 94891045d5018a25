#include "io/city_file.h"
#include "io/export.h"
#include "library/library.h"

#include <limits.h>

#include <math.h>

static citymark_options public_options(const CityOptions *options) {
    return (citymark_options){
        .width = options->width,
        .depth = options->depth,
        .seed = options->seed,
        .district = options->district,
        .avenue = options->avenue,
        .road = options->road,
        .lot = {options->lot.min, options->lot.max},
        .floors = {options->floors.min, options->floors.max},
        .rooms = {options->rooms.min, options->rooms.max},
        .windows = (double)options->windows_ppm / PPM,
        .empty = options->empty,
        .layout = options->layout,
        .hills = (uint64_t)options->hills,
    };
}

citymark_options citymark_default_options(void) {
    CityOptions options = city_options_default();
    return public_options(&options);
}

citymark_options citymark_layout_options(citymark_layout layout) {
    CityOptions options = city_options_for_layout(city_options_default(), (CityLayout)layout);
    return public_options(&options);
}

citymark_options citymark_city_options(const citymark_city *city) {
    return public_options(city_options(city_of(city)));
}

citymark_city *citymark_city_create(const citymark_options *options, citymark_error *error) {
    citymark_options defaults = citymark_default_options();
    options = options ? options : &defaults;
    bool is_share = options->windows >= 0 && options->windows <= 1;
    CityOptions ours = {
        .generator = newest_generator((CityLayout)options->layout),
        .layout = options->layout < LAYOUT_COUNT ? (CityLayout)options->layout : LAYOUT_COUNT,
        .hills = options->hills < INT_MAX ? (int)options->hills : INT_MAX,
        .width = options->width,
        .depth = options->depth,
        .seed = options->seed,
        .district = options->district,
        .avenue = options->avenue,
        .road = options->road,
        .lot = {options->lot.min, options->lot.max},
        .floors = {options->floors.min, options->floors.max},
        .rooms = {options->rooms.min, options->rooms.max},
        .windows_ppm = is_share ? (int)lround(options->windows * PPM) : -1,
        .empty = options->empty,
    };
    Error cause = {0};
    City *city = city_create(&ours, &cause);
    report(city != NULL, &cause, error);
    return (citymark_city *)city;
}

void citymark_city_destroy(citymark_city *city) {
    if (city) {
        city_destroy(city_of(city));
    }
}

size_t citymark_city_trim(citymark_city *city, size_t max_bytes) {
    city_evict(city_of(city), max_bytes);
    return city_counters(city_of(city)).bytes;
}

bool citymark_city_save(const citymark_city *city, const char *path, citymark_error *error) {
    Error cause = {0};
    return report(city_file_save(path, city_of(city), &cause), &cause, error);
}

bool citymark_city_find(const citymark_city *city, int x, int z, citymark_lot *lot) {
    Building building;
    if (!city_building_at(city_of(city), x, z, &building)) {
        return false;
    }
    *lot = public_lot(building.lot);
    return true;
}

typedef struct Visit {
    citymark_visitor visit;
    void *context;
    bool stopped;
} Visit;

static bool visit_building(void *context, const Building *building) {
    Visit *visit = context;
    citymark_lot lot = public_lot(building->lot);
    visit->stopped = !visit->visit(visit->context, &lot);
    return !visit->stopped;
}

bool citymark_city_visit(const citymark_city *city, const citymark_region *region,
                         citymark_visitor visit, void *context, citymark_error *error) {
    Error cause = {0};
    CellRect cells = cells_of(region);
    Visit state = {visit, context, false};
    bool walked =
        city_walk(city_of(city), &(CityWalk){&cells, NULL, visit_building, &state}, &cause);
    return report(walked || state.stopped, &cause, error);
}

bool citymark_export(const citymark_city *city, const char *path,
                     const citymark_export_options *options, citymark_error *error) {
    static const citymark_export_options DEFAULTS = {.merge = CITYMARK_MERGE_RUNS,
                                                     .detail = CITYMARK_DETAIL_FULL};
    options = options ? options : &DEFAULTS;
    CellRect cells = cells_of(options->region);
    ExportDesc desc = {
        .city = city_of(city),
        .path = path,
        .merge = (Merge)options->merge,
        .detail = (Detail)options->detail,
        .split = options->flags & CITYMARK_EXPORT_STOREYS ? SPLIT_STOREYS : SPLIT_BUILDINGS,
        .ground = options->flags & CITYMARK_EXPORT_GROUND,
        .furniture = options->flags & CITYMARK_EXPORT_FURNITURE,
        .region = options->region ? &cells : NULL,
        .progress = options->progress,
        .context = options->context,
    };
    Error cause = {0};
    return report(check_levels(options->merge, options->detail, &cause) &&
                      check_argument("flags", (long long)options->flags, 0,
                                     CITYMARK_EXPORT_GROUND | CITYMARK_EXPORT_STOREYS |
                                         CITYMARK_EXPORT_FURNITURE,
                                     &cause) &&
                      export_city(&desc, NULL, &cause),
                  &cause, error);
}
