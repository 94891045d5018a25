// A piece is one segment, slab or flight: a template stretched over a few coordinates.
// Baking on the CPU and instancing on the GPU both read these pieces and these templates.
#pragma once

#include "kit/vertex.h"

#include <stdbool.h>

enum { PIECE_STOPS = 8, PIECE_DEPTH_STOPS = 4, PIECE_MATERIALS = 4, MAX_PIECE_KINDS = 32 };

// A direction as seen by someone who looks at the piece's front.
typedef enum Side { SIDE_FRONT, SIDE_BACK, SIDE_RIGHT, SIDE_LEFT, SIDE_TOP, SIDE_BOTTOM } Side;

// Stops are Vertex coordinates on the world axes that the facing gives:
//
//     facing   u   v   w        u runs to the right and v upwards as seen from the front, so
//     ±x       z   y   x        stops may fall as well as rise. Looking down at FACING_UP,
//     ±z       x   y   z        right is +x and top is -z; looking up at FACING_DOWN, right
//     up/down  x   z   y        is +x and top is +z.
typedef struct Piece {
    uint16_t u[PIECE_STOPS], v[PIECE_STOPS], w[PIECE_DEPTH_STOPS];
    uint8_t materials[PIECE_MATERIALS];
    uint8_t kind; // index into PIECE_TEMPLATES
    uint8_t facing;
    uint8_t extra;    // Vertex.extra, for template vertices that do not lean
    bool starts_wall; // the first piece of a wall of a storey, or of a like group such as a floor
    BuildingTag tag;
    uint16_t tile[2]; // x and z of the tile that the stops count from
} Piece;

typedef ARRAY(Piece) PieceList;

typedef struct TemplateVertex {
    uint8_t u, v, w;  // indices of stops
    uint8_t side;     // the Side that its face looks to
    uint8_t material; // index into Piece.materials
    uint8_t lean;     // 0, or 1 + the Side that its normal leans towards
    uint8_t unused[2];
} TemplateVertex;

typedef struct PieceTemplate {
    const char *name;
    const TemplateVertex *vertices;
    const uint8_t *indices;
    int vertex_count, index_count;
} PieceTemplate;

extern const PieceTemplate PIECE_TEMPLATES[];
extern const int PIECE_KIND_COUNT;

// The world facing of each Side of a piece: SIDE_FACINGS[piece.facing][side].
extern const uint8_t SIDE_FACINGS[FACING_COUNT][6];
