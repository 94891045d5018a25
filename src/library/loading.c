// Opening city files and real maps, and where a map lies on the earth.
#include "io/city_file.h"
#include "library/library.h"
#include "map/map_city.h"

#include <string.h>

static void pass_on(const citymark_open_options *options, const Error *warning) {
    if (options->warn && *warning->message) {
        options->warn(options->context, warning->message);
    }
}

static bool apply_elevation(const citymark_open_options *options, MapOptions *map, Error *error) {
    const char *crs = options->elevation_crs;
    if (options->elevation) {
        map->elevation = (ElevationOptions){options->elevation, .crs = map->elevation.crs};
        while (options->elevation[map->elevation.count]) {
            map->elevation.count++;
        }
    }
    map->elevation.crs = crs ? crs : map->elevation.crs;
    if (!map->path && (options->elevation || crs)) {
        return fail(error, STATUS_BAD_INPUT, "elevation: is for maps");
    }
    return !crs || is_epsg_code(crs) ||
           fail(error, STATUS_BAD_INPUT, "elevation_crs: must be \"EPSG:N\"");
}

static bool apply_options(const citymark_open_options *options, MapOptions *map, Error *error) {
    const double *box = options->bbox;
    const char *unit = options->height_unit;
    const char *given = box                   ? "bbox"
                        : options->height_key ? "height_key"
                        : unit                ? "height_unit"
                                              : NULL;
    if (given && !map->path) {
        return fail(error, STATUS_BAD_INPUT, "%s: is for maps", given);
    }
    if (unit && strcmp(unit, "m") != 0 && strcmp(unit, "ft") != 0) {
        return fail(error, STATUS_BAD_INPUT, "height_unit: must be \"m\" or \"ft\"");
    }
    if (unit || options->height_key) {
        map->height_unit = !unit ? UNIT_UNSTATED : *unit == 'm' ? UNIT_METRES : UNIT_FEET;
    }
    if (box) {
        map->bbox = (MapBbox){true, box[0], box[1], box[2], box[3]};
    }
    map->height_key = options->height_key ? options->height_key : map->height_key;
    map->progress = options->progress;
    map->context = options->context;
    return !box || (fabs(box[0]) <= 180 && fabs(box[2]) <= 180 && bbox_valid(&map->bbox)) ||
           fail(error, STATUS_BAD_INPUT, "bbox: must be west, south, east and north, in degrees");
}

static City *open_city(const char *path, const citymark_open_options *options, Error *error) {
    CityFile file;
    if (!city_file_read(path, &file, error)) {
        return NULL;
    }
    Error of_map = {0};
    file.warner = (Warner){options->warn, options->context};
    City *city = apply_options(options, &file.link.options, error) &&
                         apply_elevation(options, &file.link.options, error) &&
                         city_file_load_map(&file, &of_map, error)
                     ? city_file_create(&file, &file.options, error)
                     : NULL;
    if (city) {
        pass_on(options, &file.warning);
        pass_on(options, &of_map);
    }
    city_file_free(&file);
    return city;
}

citymark_city *citymark_city_open(const char *path, const citymark_open_options *options,
                                  citymark_error *error) {
    Error cause = {0};
    City *city = open_city(path, options ? options : &(citymark_open_options){0}, &cause);
    report(city != NULL, &cause, error);
    return (citymark_city *)city;
}

citymark_city *citymark_city_load(const char *path, citymark_error *error) {
    Error cause = {0};
    City *city = city_file_load(path, &cause);
    report(city != NULL, &cause, error);
    return (citymark_city *)city;
}

const char *citymark_city_credit(const citymark_city *city) {
    return city_credit(city_of(city));
}

bool citymark_city_project(const citymark_city *city, double latitude, double longitude,
                           double xz[2]) {
    const Map *map = city_map(city_of(city));
    if (!map || !(fabs(latitude) <= 90) || !isfinite(longitude)) {
        return false;
    }
    PointXZ point = project(&map->projection, (LonLat){longitude, latitude});
    xz[0] = point.x;
    xz[1] = point.z;
    return true;
}
