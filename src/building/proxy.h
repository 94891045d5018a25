// Every building's coarse form: a few upright boxes. Box meshes, the far city, occluders, shadows
// and rays know nothing else of it. Pure: any thread.
#pragma once

#include "base/bounds.h"
#include "building/space.h"

enum { MAX_PROXY_BOXES = 24, NO_STYLE = UINT8_MAX, NO_DOOR = UINT8_MAX };

// In metres. Its own axes are the city's, turned as `rotated` does: x runs along (cos, -sin) and z
// along (sin, cos).
typedef struct ProxyBox {
    float x, z; // its corner, from the corner cell (lot.x, lot.z), along the city's axes
    float cos, sin;
    float width, depth;
    float bottom, top;             // of its walls, with any parapet
    float solid_top;               // it hides what is behind it up to here; `bottom` if it has gaps
    float rise;                    // of its roof above `top`
    float storey_height;           // storeys count from the base
    uint16_t wall, roof;           // each a Material; `wall` is the style's, if there is one
    uint8_t style;                 // whose windows the walls have, or NO_STYLE for blank walls
    uint8_t tint[3], roof_tint[3]; // sRGB, for materials that take a tint
    uint8_t roof_shape;            // a RoofShape
    bool ridge_along_z;
    // A side is cut into equal bays, as near to CELL_METRES as can be. Counted along the box's own
    // axis, bay n of both sides along x (or z) has a window on every storey if bit n % 8 is set.
    uint8_t windows_x, windows_z;
    uint8_t door_facing, door_bay; // the entrance, in its own axes; `door_bay` may be NO_DOOR
    // It stands on the roof: a plant room, a spire. No plan has it, so it is its own finest form.
    bool on_roof;
} ProxyBox;

// The proxy of a building that has no massing, worked out once by whoever owns the building.
struct Proxy {
    const ProxyBox *boxes;
    int count;     // at most MAX_PROXY_BOXES
    Bounds bounds; // as lot_extent gives them
    BuildingId id;
};

// Returns how many boxes there are. Only the lowest `storey_limit` storeys are kept, with no roof
// or parapet where that cuts a box or leaves just its storeys; NO_STOREY_LIMIT keeps all.
enum { NO_STOREY_LIMIT = 10000 };
int building_proxy(const Building *building, int storey_limit, ProxyBox boxes[MAX_PROXY_BOXES]);

// Only the boxes that are `on_roof`, for a roof that is `floors` storeys up.
enum { MAX_ROOF_BOXES = 4 };
int roof_structure_proxy(const Building *building, int floors, ProxyBox boxes[MAX_ROOF_BOXES]);

// A flat-roofed, solid box in the building's look and turn, with no windows.
void block_proxy(const Building *building, Block block, ProxyBox *box);

// Gives a block's box the building's roof: a parapet, or a pitch.
void proxy_add_roof(ProxyBox *box, const Look *look, Block block);

// Gives it the door in one side of cell x, z, if that is on the block's wall. Blocks may share a
// wall, and then must all have the door.
void proxy_add_door(ProxyBox *box, Block block, int x, int z, Facing facing);

// The box's corner and axes in the city.
static inline BuildingSpace box_space(const Building *building, const ProxyBox *box) {
    return (BuildingSpace){{building->lot.x * CELL_METRES + (double)box->x,
                            building->lot.z * CELL_METRES + (double)box->z},
                           {box->cos, box->sin},
                           building_base(building)};
}

// In metres in the city. They hold the building at every level of detail, at rest.
Bounds building_bounds(const Building *building);

// From its base to its top.
static inline double building_stature(const Building *building) {
    return building_bounds(building).max.y - building_base(building);
}

// From the lot and the look alone, for whoever makes a Proxy of a plan. Heights count from the
// base.
Bounds lot_extent(const Building *building);

// Whether an edit has left a way to look in.
static inline bool building_has_gaps(const Building *building) {
    for (int i = 0; building->edited && building->proxy && i < building->proxy->count; i++) {
        const ProxyBox *box = &building->proxy->boxes[i];
        if (!box->on_roof && box->solid_top <= box->bottom) {
            return true;
        }
    }
    return false;
}

static inline BuildingId building_id(const Building *building) {
    return building->proxy ? building->proxy->id : corner_id(building->lot.x, building->lot.z);
}
