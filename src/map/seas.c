#include "map/map_source.h"

#include "base/numbers.h"
#include "map/cover.h"

enum { SAMPLES = 256, HALVINGS = 12 };

static bool rim_is_wet(const Map *map, double share) {
    MapPoint far = map_box(map).max;
    PointXZ rim = rim_point(share);
    return area_at(map, (MapPoint){(int32_t)lerp(MM, far.x - MM, (rim.x + 1) / 2),
                                   (int32_t)lerp(MM, far.z - MM, (rim.z + 1) / 2)}) == AREA_WATER;
}

static double shore_between(const Map *map, double dry, double wet) {
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (dry + wet) / 2;
        *(rim_is_wet(map, middle) ? &wet : &dry) = middle;
    }
    return wet;
}

static void keep_if_longer(Surroundings *surroundings, double start, double length) {
    int shortest = 0;
    for (int i = 1; i < MAX_SEAS; i++) {
        shortest =
            surroundings->sea_lengths[i] < surroundings->sea_lengths[shortest] ? i : shortest;
    }
    if (length > surroundings->sea_lengths[shortest]) {
        surroundings->sea_starts[shortest] = (float)(start - floor(start));
        surroundings->sea_lengths[shortest] = (float)length;
    }
}

Surroundings map_surroundings(const Map *map) {
    Surroundings surroundings = {.width = map->frame.width * CELL_METRES,
                                 .depth = map->frame.depth * CELL_METRES};
    int first = 0;
    while (first < SAMPLES && rim_is_wet(map, (double)first / SAMPLES)) {
        first++;
    }
    if (first == SAMPLES) { // an island
        keep_if_longer(&surroundings, 0, 1);
        return surroundings;
    }
    bool was_wet = false;
    double start = 0;
    for (int i = first + 1; i <= first + SAMPLES; i++) {
        double before = (i - 1.0) / SAMPLES, here = (double)i / SAMPLES;
        bool wet = rim_is_wet(map, here);
        if (wet && !was_wet) {
            start = shore_between(map, before, here);
        } else if (was_wet && !wet) {
            keep_if_longer(&surroundings, start, shore_between(map, here, before) - start);
        }
        was_wet = wet;
    }
    return surroundings;
}
