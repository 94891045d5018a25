// What stands on a square of tiles, in a few numbers that are known without laying it out.
#pragma once

#include "building/options.h"
#include "building/proxy.h"
#include "ground/ground.h"

// A node of the quadtree over the city: `side` is a power of two that divides x and z.
typedef struct TileSquare {
    int x, z, side;
} TileSquare;

// The root of the quadtree.
static inline TileSquare whole_city(const CityOptions *options) {
    TileSquare square = {0, 0, 1};
    while (square.side * TILE_CELLS < max_int(options->width, options->depth)) {
        square.side *= 2;
    }
    return square;
}

// The square's cells that are in the city.
static inline CellRect square_cells(const CityOptions *options, TileSquare square) {
    int x = square.x * TILE_CELLS, z = square.z * TILE_CELLS, side = square.side * TILE_CELLS;
    return (CellRect){x, z, clamp_int(options->width - x, 0, side),
                      clamp_int(options->depth - z, 0, side)};
}

// In square metres.
static inline double square_land(const CityOptions *options, TileSquare square) {
    CellRect cells = square_cells(options, square);
    return (double)cells.width * cells.depth * CELL_METRES * CELL_METRES;
}

// Of the buildings whose corners lie in a square. Zero is none.
typedef struct BuiltUp {
    float top;                   // metres: nothing is higher above its base
    float overhang;              // metres: nothing reaches further out of the square
    uint64_t revision;           // changes with any edit among them; 0 for a source's
    float count, area, volume;   // of the buildings; estimates, where they are generated
    TintedMaterial walls, roofs; // the commonest materials, and the mean tints
} BuiltUp;

BuiltUp built_up_sum(BuiltUp a, BuiltUp b);

// Of one building, within the tile of its corner.
BuiltUp built_up_of(const Building *building);

// BuiltUp for every square of a map whose buildings are all known. Zero is valid and empty.
enum { MAX_PYRAMID_LEVELS = 12 };
typedef struct BuiltUpPyramid {
    BuiltUp *nodes;
    size_t starts[MAX_PYRAMID_LEVELS];
    int columns, rows, levels;
} BuiltUpPyramid;

// For a map of this many tiles. False when memory runs out.
bool pyramid_init(BuiltUpPyramid *pyramid, int columns, int rows);
void pyramid_free(BuiltUpPyramid *pyramid);

// Sets one tile, and the squares that hold it.
void pyramid_set(BuiltUpPyramid *pyramid, int tile_x, int tile_z, BuiltUp built);
BuiltUp pyramid_get(const BuiltUpPyramid *pyramid, TileSquare square);

typedef struct SquareSummary {
    BuiltUp built;
    float land;              // square metres of the city; coverage is built.area / land
    float green, water;      // shares of the land
    TintedMaterial greenery; // the commonest on the green share
} SquareSummary;

// A sketch cuts a tile into at most this many parts each way.
enum { MOST_SKETCH_PARTS = 4 };
