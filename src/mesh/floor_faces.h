// Faces for what a Floor describes. They all stand in one placement, at any angle to its axes.
// Places are the floor's, and heights count from its level. Both are metres.
#pragma once

#include "mesh/builder.h"

typedef struct FloorMesher {
    Builder *builder;
    const Interior *interior;
    const Floor *floor;
    // The current placement, in the building's own space.
    PointXZ origin, axis;
    double y;

    double top; // where walls end: at the ceiling, or at the cut
    bool cut;   // the cutaway ends here
} FloorMesher;

static inline Vec3 at_height(PointXZ point, double y) {
    return (Vec3){point.x, y, point.z};
}

// Anticlockwise from outside: three or four corners.
void add_face(const FloorMesher *mesher, const Vec3 *corners, int count, Material material);

// It shows from the left.
void add_upright_face(const FloorMesher *mesher, PointXZ from, PointXZ to, double bottom,
                      double top, Material material);

// The rectangle that reaches `width` to the left of a line. It looks up, or down.
void add_level_face(const FloorMesher *mesher, PointXZ from, PointXZ to, double width, double y,
                    bool up, Material material);

// Part of a wall: along it, and above the floor.
typedef struct WallPanel {
    double from, to, bottom, top;
} WallPanel;

// It stands `out` from the wall's line, and ends where the walls do.
void add_wall_panel(const FloorMesher *mesher, const FloorWall *wall, WallPanel panel, double out,
                    Material material);

// An upright section, from `low` to `high` above a line that may slope.
typedef struct Beam {
    double width, low, high;
    Material material;
} Beam;
void add_beam(const FloorMesher *mesher, Vec3 from, Vec3 to, Beam beam);

// In room_finishes.c: all of a floor that shows from inside. A plan's has a faster way, by
// storey.h,
void add_rooms(const FloorMesher *mesher);

// and then gets the finishes as a lining. `floor` is the mesher's, whose walls grow by that.
void add_room_linings(const FloorMesher *mesher, Floor *floor);

// In floor_rooms.c. A room's slabs have wells for its stairs, and stand `proud` of their places.
void add_floor_stairs(const FloorMesher *mesher, const FloorStairs *stairs);
void add_room_walls(const FloorMesher *mesher, int room, Material material);
void add_room_floor(const FloorMesher *mesher, int room, double proud, Material material);
void add_room_ceiling(const FloorMesher *mesher, int room, double proud, Material material);

// Clockwise, as a hole's are.
void well_corners(const FloorStairs *stairs, PointXZ corners[4]);

// In room_trim.c: skirting, door frames, glazing bars and lights.
void add_room_trim(const FloorMesher *mesher);

// In stair_trim.c: strings, posts and railings.
void add_stair_trim(const FloorMesher *mesher, const FloorStairs *stairs);
