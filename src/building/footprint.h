// A building that is given by its footprint, as a map's are. Pure: any thread.
#pragma once

#include "building/proxy.h"
#include "building/roof.h"
#include "building/wings.h"

enum {
    MAX_FOOTPRINT_HEIGHT_CM = 100000,
    MAX_ROOF_SPAN_CM = 60000, // a roof that is any wider or higher is flat
    CANOPY_CM = 30,           // how thick it is, below its eaves
    ANY_DIRECTION = -1,
};

// Lengths are centimetres, and heights count from the base. The style is the Building's.
struct Footprint {
    Polygon polygon; // from the corner of the building's lot; 3 to MAX_FOOTPRINT_POINTS
    // For each edge, how high a neighbour stands against it; NULL if none does against any.
    const int32_t *party_heights;
    // At the start and the end of each edge, a line that the ground stays under; NULL if it is
    // level.
    const int32_t *ground_heights;
    int32_t underside;      // 0 unless it hangs, or stands on another part
    int32_t eaves;          // the top of the walls, with any parapet; above the underside
    int32_t roof_height;    // above the eaves; 0 for a flat roof
    int32_t entrance_edge;  // or NO_EDGE
    int32_t ground_top;     // the highest ground under it
    int32_t sunk;           // up to here it stands within a larger part, whose rooms take its place
    uint32_t seed;          // of its rooms
    int16_t entrance_shift; // in bays, from the middle one
    // Where the roof's main slope faces, in degrees clockwise from north (-z), or ANY_DIRECTION.
    int16_t roof_direction;
    uint16_t roof_material; // a Material
    uint8_t storeys;        // 1 to MAX_FLOORS, which share the walls' height evenly
    uint8_t entrance_storey;
    uint8_t roof_shape; // a RoofShape
    bool ridge_across;  // given no direction, ridges run the short way
    bool canopy;        // a roof on posts, with no walls
    bool solid;         // a chimney or the like, with no rooms
    uint8_t windows;    // bay n of each wall has windows if bit n % 8 is set; 0 for none
    uint8_t wall_tint[3], roof_tint[3]; // sRGB; each multiplies its material
};

// Where the walls start, or a canopy's slab.
static inline int32_t footprint_bottom(const Footprint *footprint) {
    return footprint->canopy ? max_int(footprint->eaves - CANOPY_CM, 0) : footprint->underside;
}

// How high the wall on an edge is hidden within a larger part.
static inline int32_t edge_sunk_height(const Footprint *footprint, uint32_t edge) {
    return footprint->party_heights ? min_int(footprint->party_heights[edge], footprint->sunk) : 0;
}

RoofShape footprint_roof_shape(const Footprint *footprint);

// Whether one slope, or one pair, runs across the whole footprint, and not one across each wing.
static inline bool footprint_slopes_one_way(const Footprint *footprint) {
    return footprint->roof_shape == ROOF_SKILLION ||
           (roof_has_gables(footprint->roof_shape) && footprint->roof_direction != ANY_DIRECTION);
}

// A flat roof's parapet takes its share of the height, as in a plan. It is given for storeys of
// CELL_CM, and is stretched with them to their true height, in centimetres.
int footprint_parapet(const Footprint *footprint, const Style *style);
double footprint_storey_height(const Footprint *footprint, const Style *style);

// The way up a wing's main slope, as a unit vector: across a ridge, or to a skillion's high side.
PointXZ footprint_uphill(const Footprint *footprint, const Convex *wing);

// How far the roof's highest slope runs from its foot to its top, on the level.
double footprint_roof_run(const Footprint *footprint);

// The height of a roof of the usual pitch, for a footprint of which only the shape is known.
int32_t usual_roof_height(const Polygon *polygon, RoofShape shape);

// Fills `boxes` and returns how many there are: all within the footprint, so none for a sliver.
enum { MAX_FOOTPRINT_BOXES = 12 };
int footprint_proxy(const Footprint *footprint, const Look *look,
                    ProxyBox boxes[MAX_FOOTPRINT_BOXES]);

// The same, and far quicker, given the proxy of an footprint with the same polygon and roof.
int outline_proxy_like(const Footprint *footprint, const Look *look, const Proxy *like,
                       ProxyBox boxes[MAX_FOOTPRINT_BOXES]);

// In metres from the lot's corner, eaves included.
Bounds footprint_bounds(const Footprint *footprint);
