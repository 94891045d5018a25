#include "map/lots.h"

#include <math.h>

enum { CELL_MM = CELL_METRES * MM, FURTHEST_CORNER = 32 };

typedef struct CornerSet {
    uint64_t *slots;
    size_t mask;
} CornerSet;

static bool claim(CornerSet *set, int x, int z) {
    uint64_t key = corner_id(x, z) + 1;
    size_t at = mix(key, 0) & set->mask;
    while (set->slots[at] && set->slots[at] != key) {
        at = (at + 1) & set->mask;
    }
    bool free = !set->slots[at];
    set->slots[at] = key;
    return free;
}

// False where more than a thousand buildings are piled on one spot.
static bool find_corner(CornerSet *set, MapPoint least, MapLot *lot) {
    for (int ring = 0; ring < FURTHEST_CORNER; ring++) {
        for (int step = 0; step <= 2 * ring; step++) {
            lot->x = least.x / CELL_MM - min_int(step, ring);
            lot->z = least.z / CELL_MM - min_int(2 * ring - step, ring);
            if (lot->x >= 0 && lot->z >= 0 && claim(set, lot->x, lot->z)) {
                return true;
            }
        }
    }
    return false;
}

static float standing(const MapBuilding *building) {
    bool aloft = building->traits.min_height > 0 || building->traits.min_level > 0;
    return aloft ? -1 / building->area : building->area;
}

// `leaders` has, for each footprint, 1 + the lot of its largest piece on the ground.
static uint32_t list_lots(const Map *map, MapBox window, CornerSet *corners, uint32_t *leaders,
                          MapLot *lots) {
    const MapBuilding *all = map->buildings.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->buildings.count; i++) {
        MapPoint centre = all[all[i].owner].centre;
        MapLot lot = {.building = i & INT32_MAX};
        // Corners are given out to all, so that a building has the same in any window.
        if (!all[i].hidden && find_corner(corners, all[i].polygon.box.min, &lot) &&
            boxes_meet(window, (MapBox){centre, centre})) {
            uint32_t *leader = &leaders[all[i].owner];
            lots[count++] = lot;
            if (!*leader || standing(&all[i]) > standing(&all[lots[*leader - 1].building])) {
                *leader = count;
            }
        }
    }
    for (uint32_t i = 0; i < map->buildings.count; i++) {
        if (leaders[i] && !all[i].part && !all[i].uncounted) {
            lots[leaders[i] - 1].leads = true;
        }
    }
    return count;
}

static size_t tile_of(const Map *map, MapLot lot) {
    return (size_t)(lot.z / TILE_CELLS) * (size_t)map->tiles_x + (size_t)(lot.x / TILE_CELLS);
}

bool map_lots_make(MapLots *lots, const Map *map, MapBox window) {
    size_t most = map->buildings.count + 1, tiles = (size_t)map->tiles_x * (size_t)map->tiles_z;
    CornerSet corners = {.mask = 1023};
    while (corners.mask < most * 3 / 2) {
        corners.mask = 2 * corners.mask + 1;
    }
    corners.slots = calloc(corners.mask + 1, sizeof *corners.slots);
    uint32_t *leaders = calloc(most, sizeof *leaders);
    MapLot *unsorted = calloc(most, sizeof *unsorted);
    *lots = (MapLots){calloc(most, sizeof(MapLot)), calloc(tiles + 2, sizeof(uint32_t)), 0};
    bool made = corners.slots && leaders && unsorted && lots->items && lots->starts;
    if (made) {
        lots->count = list_lots(map, window, &corners, leaders, unsorted);
        for (uint32_t i = 0; i < lots->count; i++) {
            lots->starts[tile_of(map, unsorted[i]) + 2]++;
        }
        for (size_t tile = 2; tile < tiles + 2; tile++) {
            lots->starts[tile] += lots->starts[tile - 1];
        }
        for (uint32_t i = 0; i < lots->count; i++) {
            lots->items[lots->starts[tile_of(map, unsorted[i]) + 1]++] = unsorted[i];
        }
    }
    free(corners.slots);
    free(leaders);
    free(unsorted);
    return made;
}

void map_lots_free(MapLots *lots) {
    free(lots->items);
    free(lots->starts);
    *lots = (MapLots){0};
}

Lot lot_of(const Map *map, MapLot lot, double height) {
    MapPoint end = map->buildings.items[lot.building].polygon.box.max;
    return (Lot){lot.x, lot.z, (uint8_t)min_int(end.x / CELL_MM + 1 - lot.x, UINT8_MAX),
                 (uint8_t)min_int(end.z / CELL_MM + 1 - lot.z, UINT8_MAX),
                 (uint8_t)clamp_int((int)ceil(height / CELL_METRES), 1, MAX_FLOORS)};
}

const MapLot *map_lot_at(const MapLots *lots, const Map *map, int x, int z) {
    if (x < 0 || z < 0 || x >= map->frame.width || z >= map->frame.depth) {
        return NULL;
    }
    const uint32_t *start = &lots->starts[tile_of(map, (MapLot){.x = x, .z = z})];
    for (const MapLot *lot = lots->items + start[0]; lot < lots->items + start[1]; lot++) {
        if (lot->x == x && lot->z == z) {
            return lot;
        }
    }
    return NULL;
}
