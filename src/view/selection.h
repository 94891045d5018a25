// What a frame shows and in how much detail: culling and the choice of detail, with no GL.
#pragma once

#include "frame/cascades.h"
#include "frame/far_layer.h"
#include "view/extents.h"
#include "view/horizon.h"

// A building that is near enough to be drawn as triangles.
typedef struct VisibleBuilding {
    const Building *building;
    Bounds bounds;
    double distance;
    int index;        // in its tile
    bool own_mesh;    // else it is one of its tile's boxes
    bool visible;     // hidden ones are listed only where a chunk or the device culls instead
    bool singled_out; // cut away alone
    Detail detail;    // of its own mesh
    int storey_limit; // see MeshOptions
} VisibleBuilding;

typedef enum GroundSight { GROUND_UNSEEN, GROUND_DISTANT, GROUND_CLOSE } GroundSight;

typedef struct SeenTile {
    int x, z;
    const Tile *tile;
    Bounds bounds;
    GroundSight ground;
    size_t first_building, building_count; // nearest first
} SeenTile;

// Tiles for the far layer.
typedef struct FarSquare {
    TileSquare square;
    bool slab;      // too small on screen for single buildings
    bool buildings; // else they are drawn as triangles, and only the ground is wanted
    bool greens;
    PixelRect pixels;
    double nearest, farthest; // along the lens's `forward`
} FarSquare;

typedef struct Selection {
    ARRAY(SeenTile) tiles; // nearest first, as are the far squares
    ARRAY(VisibleBuilding) buildings;
    ARRAY(FarSquare) far;
    ARRAY(SeenTile) casters; // tiles that throw shadows, in view or not
    FarRanges far_ranges;
    bool too_many; // the selection stopped at `max_own_meshes`
    Horizon horizon;
} Selection;

typedef struct Viewpoint {
    const DrawSettings *settings; // with the quality decided
    Lens lens;                    // what the picture is drawn through
    Lens cull_lens;               // the same, unless culling is frozen
    Vec3 detail_eye;              // where sizes on screen are judged from
    Appearing appearing;
    const int *cutaway_cell;  // see Step
    const Cascades *cascades; // NULL without shadows
    size_t max_own_meshes;
    bool live; // tiles that are not laid out are left for later: see city_tile_or_later
} Viewpoint;

// Lays out the near tiles that it needs. False when memory runs out.
bool select_visible(Selection *selection, City *city, const Viewpoint *viewpoint);

void selection_free(Selection *selection);

// The storey limit of all buildings but one that is cut away alone.
static inline int common_storey_limit(const Viewpoint *viewpoint) {
    return viewpoint->cutaway_cell ? 0 : viewpoint->settings->cutaway + 1;
}
