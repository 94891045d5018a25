// A piece is one segment, slab or flight: a template stretched over a few coordinates.
// Baking on the CPU and instancing on the GPU both read these pieces and these templates.
#pragma once

#include "kit/vertex.h"

#include <stdbool.h>

enum { PIECE_STOPS = 8, PIECE_DEPTH_STOPS = 4, PIECE_MATERIALS = 3 };

// A direction as seen by someone who looks at the piece's front.
typedef enum Side { SIDE_FRONT, SIDE_BACK, SIDE_RIGHT, SIDE_LEFT, SIDE_TOP, SIDE_BOTTOM } Side;

// In drawing order: what may pass behind something else comes after it. Some kinds share a
// template and differ only in that order.
typedef enum PieceKind {
    // A room's finishes, which hide the bare walls behind them. See PIECE_QUADRANGLE.
    PIECE_FINISH_QUADRANGLE,
    PIECE_FINISH_TRIANGLE,
    // Segments of an external wall, outer face only. A plinth is plain wall on the ground storey.
    PIECE_PLINTH,
    PIECE_WINDOW,
    PIECE_SPLAYED_WINDOW,
    PIECE_DOOR,
    PIECE_WALL,
    // The same five with their inner faces.
    PIECE_LINED_PLINTH,
    PIECE_LINED_WINDOW,
    PIECE_LINED_SPLAYED_WINDOW,
    PIECE_LINED_DOOR,
    PIECE_LINED_WALL,
    // A lattice: a pier with the jambs of the windows to its right, and a band with the sills and
    // heads of the windows above it.
    PIECE_COLUMN,
    PIECE_SPLAYED_COLUMN,
    PIECE_ROW,
    PIECE_SPLAYED_ROW,
    // Walls with two like faces, whose openings are empty.
    PIECE_PARTITION,
    PIECE_HATCH,
    PIECE_DOORWAY,

    PIECE_PARAPET,
    PIECE_LEFT_END,
    PIECE_RIGHT_END,
    PIECE_COPING,
    PIECE_UNDERSIDE,
    PIECE_FLIGHT,
    PIECE_LANDING,
    PIECE_WELL, // the rim and lining of the hole that stairs rise through
    PIECE_PLANT_ROOM,
    PIECE_SLAB,  // one face of a floor, ceiling or roof
    PIECE_SHEET, // the glass of a lattice, or a backing that seals cracks
    // Trim, which stands out of a wall.
    PIECE_SURROUND,
    PIECE_DOOR_SURROUND,
    PIECE_SILL,
    PIECE_SKIRTING,
    PIECE_LEDGE, // its back stops say where it meets the wall
    PIECE_FIN,   // its back stops say where its nose is
    // Faces at any slope: corner n is stop n of u, v and w.
    PIECE_QUADRANGLE,
    PIECE_TRIANGLE,
    PIECE_KINDS
} PieceKind;

// What the stops mean. A plain quad needs only the first two of u and v, and the first of w.
enum {
    U_LEFT,
    U_RIGHT,
    U_BACK_LEFT,
    U_BACK_RIGHT,
    U_JAMB_LEFT,
    U_JAMB_RIGHT,
    U_PANE_LEFT,
    U_PANE_RIGHT
};
enum { V_BOTTOM, V_TOP, V_BACK_BOTTOM, V_BACK_TOP, V_SILL, V_HEAD, V_PANE_SILL, V_PANE_HEAD };
enum { W_FRONT, W_BACK, W_PANE, W_FAR_PANE };
enum { FLIGHT_STEPS = 6 }; // a flight's stops are the edges of its steps, then its last back's top
enum { SKIN_FRONT, SKIN_BACK, SKIN_PANE }; // Piece.materials

// Stops are Vertex coordinates on those of the placement's axes that the facing gives:
//
//     facing   u   v   w        u runs to the right and v upwards as seen from the front, so
//     ±x       z   y   x        stops may fall as well as rise. Looking down at FACING_UP,
//     ±z       x   y   z        right is +x and top is -z; looking up at FACING_DOWN, right
//     up/down  x   z   y        is +x and top is +z.
typedef struct Piece {
    uint16_t u[PIECE_STOPS], v[PIECE_STOPS], w[PIECE_DEPTH_STOPS];
    uint16_t materials[PIECE_MATERIALS];
    uint16_t extra;     // Vertex.extra, for template vertices that do not lean
    uint16_t tile[2];   // x and z of the tile that its placement counts from
    uint32_t placement; // index into the placements that go with its list
    uint8_t kind;       // a PieceKind: index into PIECE_TEMPLATES
    uint8_t facing;
    bool starts_wall; // the first piece of a wall of a storey, or of a like group such as a floor
    bool on_roof;     // part of a pitched roof, a footprint's roof, or what stands on a roof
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

// The facing of each Side of a piece: SIDE_FACINGS[piece.facing][side].
extern const uint8_t SIDE_FACINGS[FACING_COUNT][6];
