// A page of the light map: how much lamplight falls on each part of a square of tiles.
#pragma once

#include "city/city.h"
#include "frame/far_mesh.h"

// One worker's memory. Zero is a valid start.
typedef struct LightBench {
    ARRAY(float) levels;
    ARRAY(bool) floodlit;
    PropList lamps;
} LightBench;

// Appends blocks by blocks of them, row after row. False when memory runs out. Any thread.
bool light_page_build(City *city, TileSquare square, int blocks, LightBench *bench, FarMesh *mesh);

void light_bench_free(LightBench *bench);
