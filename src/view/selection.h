// What a frame shows and in how much detail: culling and the choice of detail, with no GL.
#pragma once

#include "view/far_selection.h"

// The pixels, as in frame/dither.h, that show a tile's ground in each detail. Any others show the
// far city's.
typedef struct GroundSight {
    uint16_t fine, coarse;
} GroundSight;

static inline bool ground_is_seen(GroundSight ground) {
    return ground.fine || ground.coarse;
}

typedef struct SeenTile {
    int x, z;
    const Tile *tile; // NULL where only its ground is wanted
    Bounds bounds;
    GroundSight ground;
    uint16_t fading_boxes; // the pixels that show all its boxes, over the far city's
    uint64_t ground_parts; // a bit for each that is seen; 0 if it is drawn whole
    size_t first_building, building_count; // nearest first
    bool whole;                            // all its buildings are drawn, and none is listed
} SeenTile;

// Zero is a valid start, and the memory is reused.
typedef struct Selection {
    ARRAY(SeenTile) tiles; // nearest first
    ARRAY(VisibleBuilding) buildings;
    FarSelection far;
    double far_ms; // that it took to choose

    // What throws shadows into the view, in view or not.
    ARRAY(SeenTile) casters;
    SeenSquareList far_casters;

    double ground_range; // the tiles' ground meshes end here
    bool too_many;       // the selection stopped at `max_own_meshes`

    Horizon horizon;
    SummaryCache summaries;
    ARRAY(VisibleBuilding) unsorted; // of one tile
    ARRAY(uint64_t) sort_keys;
} Selection;

// Lays out the near tiles that it needs. False when memory runs out.
bool select_visible(Selection *selection, City *city, const Viewpoint *viewpoint);

// The shadow maps for a view of this city.
Cascades select_cascades(const City *city, const Lens *lens, Vec3 to_light);

void selection_free(Selection *selection);
