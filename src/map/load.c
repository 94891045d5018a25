#include "map/load.h"

#include "base/text.h"
#include "map/module.h"

#include <sys/stat.h>
#include <unistd.h>

static bool looks_like_map(const char *start, size_t size) {
    static const char *const SIGNS[] = {"\"FeatureCollection\"", "\"features\"", "\"Feature\"",
                                        "\"elements\"",          "<osm",         "OSMHeader"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (memmem(start, size, SIGNS[i], strlen(SIGNS[i]))) {
            return true;
        }
    }
    return false;
}

bool map_file_recognised(const char *path) {
    // Formats that are not read are here too, so that they are told how to convert.
    static const char *const ENDINGS[] = {
        ".pbf", ".osm",  ".xml",        ".gz",  ".bz2", ".geojson", ".geojsonl", ".geojsons",
        ".shp", ".gpkg", ".geojsonseq", ".zip", ".o5m", ".kml",     ".parquet"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (ends_with(path, ENDINGS[i])) {
            return true;
        }
    }
    struct stat status; // what is read from a pipe would be lost
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[16384];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return looks_like_map(start, size);
}

// The file's own name is kept, even if it is a link.
static bool note_origin(Map *map, const MapOptions *options) {
    char *here = options->path[0] == '/' ? NULL : getcwd(NULL, 0);
    if (asprintf(&map->path, "%s%s%s", here ? here : "", here ? "/" : "", options->path) < 0) {
        map->path = NULL;
    }
    free(here);
    map->bbox = options->bbox;
    map->height_key = options->height_key ? strdup(options->height_key) : NULL;
    return map->path && (map->height_key || !options->height_key);
}

Map *map_load(const MapOptions *options, Error *error) {
    const MapModule *module = map_module(error);
    Map *map = module ? module->read(options, error) : NULL;
    if (map && !note_origin(map, options)) {
        map_release(map);
        fail_memory(error);
        return NULL;
    }
    if (!map && error) {
        bool out_of_memory = error->out_of_memory;
        error_set(error, error->status, "%.150s: %s", options->path, error->message);
        error->out_of_memory = out_of_memory;
    }
    return map;
}

Map *map_blank(const MapOptions *options, uint64_t digest, Error *error) {
    Map *map = calloc(1, sizeof *map);
    if (!map || !note_origin(map, options)) {
        map_release(map);
        fail_memory(error);
        return NULL;
    }
    map->frame = options->frame;
    map->projection = frame_projection(&map->frame);
    map->densest = map->projection.offset;
    map->digest = digest;
    map->tiles_x = tiles_across(map->frame.width);
    map->tiles_z = tiles_across(map->frame.depth);
    return map;
}
