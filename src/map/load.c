#include "map/load.h"
#include "base/system/files.h"

#include "base/memory.h"
#include "map/bridges/bridges.h"
#include "map/module.h"
#include "map/relief/relief.h"

#include <string.h>
#include <unistd.h>

char *absolute_path(const char *path) {
    char *here = path_is_absolute(path) ? NULL : getcwd(NULL, 0), *whole;
    if (asprintf(&whole, "%s%s%s", here ? here : "", here ? "/" : "", path) < 0) {
        whole = NULL;
    }
    free(here);
    return whole;
}

static bool copy_path(const char *path, char **copy) {
    *copy = absolute_path(path);
    return *copy != NULL;
}

static bool copy_text(const char *text, char **copy) {
    *copy = text ? strdup(text) : NULL;
    return *copy || !text;
}

static bool note_origin(Map *map, const MapOptions *options) {
    const ElevationOptions *elevation = &options->elevation;
    for (size_t i = 0; i < elevation->count; i++) {
        if (!array_push(&map->elevation, NULL) ||
            !copy_path(elevation->paths[i], &map->elevation.items[i])) {
            return false;
        }
    }
    map->bbox = options->bbox;
    map->height_unit = options->height_unit;
    map->drive = options->drive;
    return copy_path(options->path, &map->path) &&
           copy_text(options->height_key, &map->height_key) &&
           copy_text(elevation->crs, &map->elevation_crs);
}

static bool has_elevation(const ElevationOptions *elevation) {
    for (size_t i = 0; i < elevation->count; i++) {
        if (!elevation->may_be_missing || file_stamp(elevation->paths[i]).kind != FILE_ABSENT) {
            return true;
        }
    }
    return false;
}

static bool add_terrain(const MapModule *module, Map *map, const MapOptions *options,
                        Error *error) {
    if (!has_elevation(&options->elevation)) {
        return true;
    }
    PointXZ size = in_metres(map_box(map).max);
    const TerrainDesc desc = {size.x,
                              size.z,
                              .step = 6,
                              .outer_step = 96,
                              .most_posts = 2000000,
                              .most_outer_posts = 700000};
    Terrain *terrain = &map->terrain;
    HeightGrid *const grids[] = {&terrain->inner.grid, &terrain->outer.grid};
    return (terrain_init(terrain, &desc) || fail_memory(error)) &&
           module->read_elevation(map, options, grids, error) &&
           (map_shape_terrain(map) || fail_memory(error));
}

typedef struct ReadWatch {
    const MapOptions *options;
    MemoryWatch memory;
    Error error;
} ReadWatch;

static bool watch_read(void *context, double share) {
    ReadWatch *watch = context;
    const MapOptions *options = watch->options;
    // Memory does not grow evenly with the share, so that gives no estimate.
    return memory_watch(&watch->memory, MIB, 0, &watch->error) &&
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
    bool loaded = map && (note_origin(map, options) || fail_memory(&cause)) &&
                  add_terrain(module, map, &watched, &cause);
    memory_give_back();
    if (loaded && ((raise_bridges(map) && bore_tunnels(map)) || fail_memory(&cause))) {
        map->claimed = map->buildings.count * sizeof(MapBuilding) +
                       map->points.count * sizeof(MapPoint) + array_bytes(&map->stations) +
                       map->path_ends.count * sizeof(uint32_t) + map->text.count +
                       map->places.count * sizeof(MapPlace);
        memory_claim((ptrdiff_t)map->claimed);
        return map;
    }
    cause = watch.error.status != STATUS_OK ? watch.error : cause;
    // What goes wrong once the map is read names its own file.
    error_set(error, cause.status, "%.150s%s%s", map ? "" : options->path, map ? "" : ": ",
              cause.message);
    map_release(map);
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
