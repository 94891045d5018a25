// The whole ground as other programs want it, with nothing left to a shader. Any thread.
#pragma once

#include "city/city.h"
#include "mesh/facets.h"

// A region's ground is made in pieces: its parts in each tile, row by row.
typedef struct TerrainTiles {
    CellRect cells; // of the region, less what has no ground
    int first_x, first_z, columns;
    size_t count;
} TerrainTiles;

TerrainTiles terrain_tiles(const CityOptions *options, CellRect region);
CellRect terrain_piece(const TerrainTiles *tiles, size_t index);

// Zero is valid, and building it again reuses its memory.
typedef struct Terrain {
    Model model;       // in metres from the piece's corner
    ARRAY(Prop) props; // whose feet are on the piece, in centimetres from its corner

    // Scratch.
    Ground ground;
    Facets facets;
} Terrain;

// Both take a piece that terrain_piece gave, and are false when memory runs out. The second finds
// only the props.
bool terrain_build(Terrain *terrain, City *city, CellRect piece);
bool terrain_find_props(Terrain *terrain, City *city, CellRect piece);
void terrain_free(Terrain *terrain);
