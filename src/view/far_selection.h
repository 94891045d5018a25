// Which squares of the far city a frame shows, and in what forms.
#pragma once

#include "frame/far_mesh.h"
#include "view/far_square.h"
#include "view/selection_context.h"

typedef struct SeenSquare {
    FarSquare far;
    Bounds bounds;
    CellRect cells;    // of the square, as far as the city reaches
    size_t mesh_bytes; // about
    FarPart finest;    // the last kind of box that is large enough to draw
    uint32_t mesh;     // its number, once it is shown
} SeenSquare;

typedef ARRAY(SeenSquare) SeenSquareList;

// A tile whose buildings the processor draws.
typedef struct RayTile {
    int x, z;
    PixelRect pixels;
    double nearest, farthest; // along the lens's `forward`
} RayTile;

typedef struct FarCandidate FarCandidate;

// Lists run from front to back. Zero is a valid start, and the memory is reused.
typedef struct FarSelection {
    SeenSquareList squares;
    ARRAY(RayTile) ray_tiles;
    size_t layout_bytes; // about, of the tiles that all this is made from
    bool coarsened;      // to fit Viewpoint.max_far_bytes

    ARRAY(FarCandidate) candidates;
    ARRAY(FarCandidate *) by_size;
} FarSelection;

// Lays nothing out. False when memory runs out.
bool select_far(FarSelection *far, const SelectionContext *context);

// All the boxes of a square, as select_far would ask for them.
SeenSquare square_of_boxes(const SelectionContext *context, const SelectedSquare *node,
                           const BuiltUp *built);

static inline size_t layout_bytes_of(const BuiltUp *built) {
    return (size_t)(built->count * (float)(sizeof(Building) + sizeof(PlacedLot)));
}

void far_selection_free(FarSelection *far);
