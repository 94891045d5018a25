#include "map/load.h"
#include "base/system/files.h"

#include "base/memory.h"
#include "map/bridges/bridges.h"
#include "map/module.h"

#include <string.h>
#include <unistd.h>

// The file's own name is kept, even if it is a link.
static bool note_origin(Map *map, const MapOptions *options) {
    char *here = path_is_absolute(options->path) ? NULL : getcwd(NULL, 0);
    if (asprintf(&map->path, "%s%s%s", here ? here : "", here ? "/" : "", options->path) < 0) {
        map->path = NULL;
    }
    free(here);
    map->bbox = options->bbox;
    map->height_unit = options->height_unit;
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
    if (map && note_origin(map, options) && raise_bridges(map)) {
        map->claimed = map->buildings.count * sizeof(MapBuilding) +
                       map->points.count * sizeof(MapPoint) + array_bytes(&map->stations) +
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
