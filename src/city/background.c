#include "city/background.h"

#include "city/state.h"

Gate *city_gate(City *city) {
    return &city->gate;
}

const Tile *city_tile_or_later(City *city, int tile_x, int tile_z) {
    const Tile *tile = city_tile_if_ready(city, tile_x, tile_z);
    if (tile) {
        return tile;
    }
    WantedTiles *wanted = &city->wanted;
    pthread_mutex_lock(&city->wanting);
    int i = wanted->count < MAX_WANTED_TILES ? 0 : MAX_WANTED_TILES;
    while (i < wanted->count && (wanted->tiles[i].x != tile_x || wanted->tiles[i].z != tile_z)) {
        i++;
    }
    if (i == wanted->count && i < MAX_WANTED_TILES) {
        wanted->tiles[i].x = tile_x;
        wanted->tiles[i].z = tile_z;
        wanted->count++;
    }
    pthread_mutex_unlock(&city->wanting);
    return NULL;
}

void city_take_wanted(City *city, WantedTiles *wanted) {
    pthread_mutex_lock(&city->wanting);
    *wanted = city->wanted;
    city->wanted.count = 0;
    pthread_mutex_unlock(&city->wanting);
}
