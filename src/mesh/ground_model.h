// The whole ground as other programs want it, with nothing left to a shader. Any thread.
#pragma once

#include "city/city.h"
#include "mesh/facets.h"

// A region's ground is made in pieces: its parts in each tile, row by row.
typedef struct GroundPieces {
    CellRect cells; // of the region, less what has no ground
    int first_x, first_z, columns;
    size_t count;
} GroundPieces;

GroundPieces ground_pieces(const City *city, CellRect region);
CellRect ground_piece(const GroundPieces *tiles, size_t index);

// Zero is valid, and building it again reuses its memory.
typedef struct GroundModel {
    Model model;    // in metres from the piece's corner
    PropList props; // whose feet are on the piece, in centimetres from its corner

    // Scratch.
    Ground ground;
    Facets facets;
} GroundModel;

// Both take a piece that ground_piece gave, and are false when memory runs out. The second finds
// only the props.
bool ground_model_build(GroundModel *built, City *city, CellRect piece);
bool ground_model_find_props(GroundModel *built, City *city, CellRect piece);
void ground_model_free(GroundModel *built);

// The cells that are in both. The first may have any numbers.
CellRect cells_shared(CellRect a, CellRect b);
