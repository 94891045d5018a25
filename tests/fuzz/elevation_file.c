// Any bytes are refused, or give every post a height.
#include "fuzz.h"
#include "map/module.h"

#include <math.h>

// Linked in rather than loaded, so that the fuzzer sees into it.
extern const MapModule citymark_map_module;

enum { POSTS = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Map *map = calloc(1, sizeof *map);
    require(map && array_push(&map->buildings, (MapBuilding){.centre = {60 * MM, 60 * MM}}));
    map->frame = (MapFrame){{9, 45}, .width = 40, .depth = 40};
    map->projection = frame_projection(&map->frame);
    float heights[2][POSTS * POSTS];
    HeightGrid inner = {heights[0], POSTS, POSTS, 0, 0, 6};
    HeightGrid outer = {heights[1], POSTS, POSTS, -1056, -1056, 96};
    const char *path = file_holding(data, size);
    MapOptions options = {.elevation = {&path, 1, .crs = "EPSG:4326"}};
    Error error;
    bool read =
        citymark_map_module.read_elevation(map, &options, (HeightGrid *[]){&inner, &outer}, &error);
    map_release(map);
    if (!read) {
        require_refusal(&error);
        return 0;
    }
    for (int i = 0; i < POSTS * POSTS; i++) {
        require(fabsf(heights[0][i]) < 1e5 && fabsf(heights[1][i]) < 1e5);
    }
    return 0;
}
