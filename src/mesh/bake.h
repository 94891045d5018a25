// Pieces to triangles.
#pragma once

#include "kit/piece.h"

// Appends each piece's template vertices and indices, piece after piece and in template order.
// Indices count from the start of the mesh. False when memory runs out.
bool bake_pieces(const Piece *pieces, size_t count, Mesh *mesh);
