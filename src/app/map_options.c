#include "app/option_groups.h"

#include "app/aiming.h"
#include "app/progress.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/text.h"
#include "map/map.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static bool parse_bbox(const Option *option, const char *text, void *field, Error *error) {
    double sides[4] = {0};
    int count = read_reals(option, text, ",", sides, 4);
    *(MapBbox *)field = (MapBbox){true, sides[0], sides[1], sides[2], sides[3]};
    return (count == 4 && bbox_valid(field)) ||
           fail(error, STATUS_BAD_INPUT,
                "use WEST,SOUTH,EAST,NORTH in degrees, as in 24.93,60.16,24.96,60.18");
}

static bool parse_elevation(const Option *option, const char *text, void *field, Error *error) {
    Arguments *arguments = field;
    const char *path;
    return parse_file(option, text, (void *)&path, error) &&
           (array_push(&arguments->elevation, path) || fail_memory(error));
}

static bool parse_crs(const Option *option, const char *text, void *field, Error *error) {
    (void)option;
    *(const char **)field = text;
    return is_epsg_code(text) || fail(error, STATUS_BAD_INPUT, "use EPSG:N, as in EPSG:27700");
}

const Option MAP_OPTIONS[] = {
    {"at", "PLACE", "where the built-in cameras go (where the buildings are densest)", FREE_TEXT},
    {"bbox", "W,S,E,N", "keep the buildings whose centres are within these degrees", parse_bbox,
     FIELD(Arguments, map.bbox), .min = -180, .max = 180},
    {"drive", "SIDE", "the side that traffic keeps to (auto: as the map or the place says)",
     parse_word, FIELD(Arguments, map.drive), WORDS(DRIVING_SIDE_NAMES)},
    {"elevation", "PATH",
     "a GeoTIFF, SRTM .hgt or Esri .asc file, or a folder of them; may be repeated",
     parse_elevation, .offset = 0},
    {"elevation-crs", "EPSG:N", "the coordinate system of elevation files that name none",
     parse_crs, FIELD(Arguments, map.elevation.crs), .max = INT_MAX},
    {"height-key", "NAME", "the tag or property that holds the height", parse_file,
     FIELD(Arguments, map.height_key)},
    {"height-unit", "UNIT", "of heights that name none (auto: ft if the key ends in ft or feet)",
     parse_word, FIELD(Arguments, map.height_unit), WORDS(HEIGHT_UNIT_NAMES)},
    {0},
};

bool map_options_finish(Arguments *arguments, Error *error) {
    MapOptions *map = &arguments->city_file.link.options;
    map->bbox = arguments->map.bbox.given ? arguments->map.bbox : map->bbox;
    map->height_key = arguments->map.height_key ? arguments->map.height_key : map->height_key;
    map->height_unit = arguments_given(arguments, "height-unit") || arguments->map.height_key
                           ? arguments->map.height_unit
                           : map->height_unit;
    map->drive = arguments_given(arguments, "drive") ? arguments->map.drive : map->drive;
    const char *crs =
        arguments->map.elevation.crs ? arguments->map.elevation.crs : map->elevation.crs;
    if (arguments->elevation.count > 0) {
        map->elevation =
            (ElevationOptions){arguments->elevation.items, .count = arguments->elevation.count};
    }
    map->elevation.crs = crs;
    bool mapped = map->path != NULL;
    if (mapped && arguments->map.elevation.crs && map->elevation.count == 0) {
        return fail(error, STATUS_BAD_INPUT, "--elevation-crs needs --elevation");
    }
    for (const Option *option = mapped ? CITY_OPTIONS : MAP_OPTIONS; option->name; option++) {
        if (!arguments_given(arguments, option->name) || strcmp(option->name, "seed") == 0 ||
            strcmp(option->name, "threads") == 0) {
            continue;
        }
        return mapped ? fail(error, STATUS_BAD_INPUT,
                             "--%s is for generated cities, and means nothing for a map; %s",
                             option->name,
                             strcmp(option->name, "size") == 0 ? "--bbox chooses a part"
                                                               : "leave it out")
                      : fail(error, STATUS_BAD_INPUT,
                             "--%s is for maps; name one, as in 'citymark %s town.osm.pbf'",
                             option->name, arguments->command->name);
    }
    return true;
}

static bool show_progress(void *context, double share) {
    Progress *progress = context;
    progress_update(progress, share, 1);
    return !interrupted() && !(progress->watch && atomic_load(&progress->watch->cancelled));
}

bool map_options_open(Arguments *arguments, Error *error) {
    CityFile *file = &arguments->city_file;
    if (!file->link.options.path) {
        return true;
    }
    Progress progress = progress_start("reading the map");
    progress.watch = arguments->watch;
    file->link.options.progress = show_progress;
    file->link.options.context = &progress;
    Error warning;
    bool loaded = city_file_load_map(file, &warning, error);
    file->link.options.progress = NULL;
    file->link.options.context = NULL;
    progress_clear(&progress);
    if (!loaded || !aiming_resolve(arguments, file->link.map, error)) {
        return false;
    }
    uint32_t seed = arguments->city.seed;
    arguments->city = file->options;
    arguments->city.seed = seed;
    const MapCounts *counts = &file->link.map->counts;
    if (warning.status != STATUS_OK) {
        tell_user("warning: %s", warning.message);
    }
    if (file->link.map->buildings.count > 0) {
        char others[64] = "";
        if (counts->left_out > 0) {
            snprintf(others, sizeof others, ", %" PRIu64 " other polygon%s left out",
                     counts->left_out, PLURAL(counts->left_out));
        }
        tell_user("%" PRIu64 " building%s, %" PRIu64 " part%s, %" PRIu64
                  " height%s guessed, %" PRIu64 " repaired, %" PRIu64 " skipped%s",
                  counts->buildings, PLURAL(counts->buildings), counts->parts,
                  PLURAL(counts->parts), counts->guessed_heights, PLURAL(counts->guessed_heights),
                  counts->repaired, counts->skipped, others);
    }
    const ElevationSurvey *survey = &file->link.map->survey;
    if (survey->covered > 0) { // 100% means all of them
        tell_user("the elevation covers %d%% of the buildings, whose ground lies from %ld to %ld m",
                  max_int((int)(100 * survey->covered), 1), lroundf(survey->low),
                  lroundf(survey->high));
    }
    return true;
}
