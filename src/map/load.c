#include "map/load.h"
#include "base/system/files.h"

#include "base/memory.h"
#include "base/text.h"
#include "map/module.h"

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
    // What is read from a pipe would be lost.
    FILE *file = file_stamp(path).kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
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
    char *here = path_is_absolute(options->path) ? NULL : getcwd(NULL, 0);
    if (asprintf(&map->path, "%s%s%s", here ? here : "", here ? "/" : "", options->path) < 0) {
        map->path = NULL;
    }
    free(here);
    map->bbox = options->bbox;
    map->drive = options->drive;
    map->height_key = options->height_key ? strdup(options->height_key) : NULL;
    return map->path && (map->height_key || !options->height_key);
}

typedef struct ReadWatch {
    const MapOptions *options;
    MemoryWatch memory;
    Error error;
} ReadWatch;

static bool watch_read(void *context, double share) {
    ReadWatch *watch = context;
    const MapOptions *options = watch->options;
    return memory_watch(&watch->memory, MIB, share, &watch->error) &&
           (!options->progress || options->progress(options->context, share));
}

Map *map_load(const MapOptions *options, Error *error) {
    ReadWatch watch = {options, .memory.name = "the map"};
    MapOptions watched = *options;
    watched.progress = watch_read;
    watched.context = &watch;
    Error cause;
    const MapModule *module = map_module(&cause);
    Map *map = module ? module->read(&watched, &cause) : NULL;
    memory_give_back();
    if (map && note_origin(map, options)) {
        map->claimed = map->buildings.count * sizeof(MapBuilding) +
                       map->points.count * sizeof(MapPoint) +
                       map->path_ends.count * sizeof(uint32_t) + map->text.count;
        memory_claim((ptrdiff_t)map->claimed);
        return map;
    }
    if (map) {
        map_release(map);
        fail_memory(&cause);
    }
    cause = watch.error.status != STATUS_OK ? watch.error : cause;
    error_set(error, cause.status, "%.150s: %s", options->path, cause.message);
    (void)(cause.out_of_memory && blame_memory(error));
    return NULL;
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
