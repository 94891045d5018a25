// What the parts of the mesher share: one building's settings, and ways to append a piece to it.
#pragma once

#include "mesh/pieces.h"
#include "mesh/storey.h"

enum {
    // Floors, ceilings and roofs end this far inside a wall: behind both its faces, so that they
    // neither flicker through the one nor leave a crack at the other.
    SLAB_INSET_CM = GLASS_DEPTH_CM,
    BACKING_DEPTH_CM = 18,
};

// Of the walls' tops in a cutaway: dark, so that the plan stands out.
#define CUT_MATERIAL MATERIAL_GRANITE

typedef struct Builder {
    PieceList *pieces;
    PlacementList *placements;
    const Style *style;
    Merge merge;
    bool interior;
    bool trim;
    bool open_doors, own_lamps; // the furniture brings these
    int floors;                 // of the whole building, and
    uint64_t seed;              // its own random bits, by which trim is chosen
    int seal; // centimetres by which like faces overlap to hide a crack: 1, or 0 if unsealed
    uint32_t placement; // of the next pieces
    uint16_t tile[2];
    bool starts_wall; // for the next piece
    bool finishing;   // the faces now are laid over bare walls
    bool out_of_memory;
    Piece discarded; // takes the pieces that there is no memory for
} Builder;

// The slab between two storeys, either of which may be empty.
typedef struct Level {
    const Storey *below, *above;
    int index;    // of the storey above
    bool cut;     // the cutaway ends here
    bool pitched; // its roofs are, and so have no parapets
} Level;

// The axes of a piece: u to the right, v up from the ground, and w into the wall.
typedef struct PieceAxes {
    Facing facing;
    int u, v, w;    // the origin as a Vertex position
    int du, dv, dw; // 1 or -1
} PieceAxes;

// A piece's stops in a PieceAxes.
typedef struct Stops {
    int u[PIECE_STOPS], v[PIECE_STOPS], w[PIECE_DEPTH_STOPS];
    Material skins[PIECE_MATERIALS];
} Stops;

typedef struct Rect {
    int left, right, bottom, top;
} Rect;

// Centimetres from the placement's origin.
typedef struct LevelRect {
    int x0, x1, z0, z1;
} LevelRect;

static inline Material wall_material(const Builder *builder, int storey) {
    return storey == 0 ? builder->style->ground_wall : builder->style->wall;
}

static inline Opening window_opening(const Builder *builder, int storey) {
    return style_opening(builder->style, storey == 0);
}

// Its origin is the left end of the place, on the grid line.
static inline PieceAxes wall_frame(WallPlace place) {
    bool backwards = runs_backwards(place.facing);
    int left = backwards ? place.span.end : place.span.first;
    return (PieceAxes){
        .facing = place.facing,
        .u = POSITION_BIAS_CM + left * CELL_CM,
        .v = POSITION_BIAS_CM,
        .w = POSITION_BIAS_CM + place.line * CELL_CM,
        .du = backwards ? -1 : 1,
        .dv = 1,
        .dw = faces_high_side(place.facing) ? -1 : 1,
    };
}

static inline int place_length_cm(WallPlace place) {
    return (place.span.end - place.span.first) * CELL_CM;
}

// Appends a piece with no stops yet.
static inline Piece *add_blank(Builder *builder, PieceKind kind, Facing facing) {
    Piece *piece = &builder->discarded;
    if (array_reserve(builder->pieces, 1)) {
        piece = &builder->pieces->items[builder->pieces->count++];
    } else {
        builder->out_of_memory = true;
    }
    *piece = (Piece){
        .kind = (uint8_t)kind,
        .facing = (uint8_t)facing,
        .starts_wall = builder->starts_wall,
        .placement = builder->placement,
        .tile = {builder->tile[0], builder->tile[1]},
    };
    builder->starts_wall = false;
    return piece;
}

static inline Piece *add_quad(Builder *builder, PieceKind kind, const PieceAxes *frame, Rect rect,
                              int depth, Material material) {
    Piece *piece = add_blank(builder, kind, frame->facing);
    piece->u[U_LEFT] = (uint16_t)(frame->u + frame->du * rect.left);
    piece->u[U_RIGHT] = (uint16_t)(frame->u + frame->du * rect.right);
    piece->v[V_BOTTOM] = (uint16_t)(frame->v + frame->dv * rect.bottom);
    piece->v[V_TOP] = (uint16_t)(frame->v + frame->dv * rect.top);
    piece->w[W_FRONT] = (uint16_t)(frame->w + frame->dw * depth);
    piece->materials[SKIN_FRONT] = (uint16_t)material;
    return piece;
}

// Marks the pieces from this one on as `on_roof`.
void mark_roof(Builder *builder, size_t first);

// The pieces that follow stand in this placement.
void builder_place(Builder *builder, Placement placement);

// The placement of the next pieces, to start another from.
static inline Placement builder_placement(const Builder *builder) {
    return builder->out_of_memory ? placement_at(0, 0)
                                  : builder->placements->items[builder->placement];
}

// Centimetres from the placement's origin: from -POSITION_BIAS_CM to about 650 m on each axis.
typedef struct LocalPoint {
    int x, y, z;
} LocalPoint;

// A flat, convex face at any slope, anticlockwise from outside. Its triangles share one normal, so
// its texture has no seam. Those without area are left out.
void add_polygon(Builder *builder, const LocalPoint *corners, int count, Material material);

// The same, as a part of a larger face whose normal is known.
void add_polygon_facing(Builder *builder, const LocalPoint *corners, int count, Vec3 normal,
                        Material material);

void add_shape(Builder *builder, PieceKind kind, const PieceAxes *frame, const Stops *shape);

// A level quad at height y, facing up or down.
void add_patch(Builder *builder, PieceKind kind, Facing facing, LevelRect patch, int y,
               Material material);

// The ground that a wall's frame covers from u = left to right and w = near to far.
LevelRect frame_patch(const PieceAxes *frame, int left, int right, int near, int far);

// Closes one end of a wall whose faces both stop there.
void add_end(Builder *builder, const PieceAxes *frame, End end, const Stops *wall);

// Centres a window in the cell that starts at u, v; the pane is smaller by the splay.
void shape_window(Stops *shape, int u, int v, Opening opening, int splay);

// Stands a door in the middle of the cell that starts at u, v.
void shape_door(Stops *shape, int u, int v);

// A box along the placement's axes, with no underside unless it hangs.
void add_block(Builder *builder, LocalPoint low, LocalPoint high, bool hangs, Material material);

// A frame round an opening, which stands `depth` out of the wall there and meets it at its rim. One
// that starts at a floor has no bottom.
void add_surround_at(Builder *builder, const PieceAxes *frame, Rect opening, int width, int depth,
                     Material material);
