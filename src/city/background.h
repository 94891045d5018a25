// A city as threads see it that run beside its owner: they may call the "any thread" functions
// while they are inside its gate, and they lay out the tiles that frames would not wait for.
#pragma once

#include "base/gate.h"
#include "city/city.h"

// Every function that changes the city clears this gate first.
Gate *city_gate(City *city);

// The tile if it is laid out. Otherwise NULL, and it is noted as wanted. Any thread.
const Tile *city_tile_or_later(City *city, int tile_x, int tile_z);

enum { MAX_WANTED_TILES = 256 };

typedef struct WantedTiles {
    int count;
    struct {
        int x, z;
    } tiles[MAX_WANTED_TILES]; // the first that were asked for, once each
} WantedTiles;

// Gives those noted since the last call.
void city_take_wanted(City *city, WantedTiles *wanted);
