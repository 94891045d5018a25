// One storey of any building, whether a plan or a footprint gave it: rooms as polygons, walls as
// segments with openings, and stairs as placed rectangles. Collision, rays, trim and furniture read
// only this. Metres, in the building's own space (building/space.h). Pure: any thread.
#pragma once

#include "base/array.h"
#include "base/convex.h"
#include "base/vec3.h"

enum { NO_ROOM = -1 };
enum { TRANSOM_CM = 192 }; // where shade_face.glsl draws a glazing bar, in a storey of one cell

typedef enum OpeningKind {
    OPENING_WINDOW,
    OPENING_DOOR,
    OPENING_GAP,   // no wall at all, from floor to ceiling
    OPENING_BLIND, // a window that is walled up on the inside, because stairs pass it
} OpeningKind;

typedef struct WallOpening {
    OpeningKind kind;
    double from, to;   // along the wall, from its start
    double sill, head; // above the floor; a door at the foot of steps is below it
    double transom;    // the height of a window's glazing bar
    int beyond;        // the room on its other side, or NO_ROOM
} WallOpening;

// One straight side of a room, which lies to its left (xz_left). So a wall between two rooms is
// listed twice, and so are its doors.
typedef struct FloorWall {
    PointXZ from, to; // on the wall's line: an external wall's outer face, a partition's middle
    PointXZ along;    // a unit vector
    double length;
    double start,
        end;       // along it, of the face that the room sees; the other way round if it is hidden
    double depth;  // from the line to the face that the room sees
    double height; // above the floor, with any parapet
    int room;      // NO_ROOM if it stands in the open
    int next;      // the wall that starts where it ends
    int first_opening, opening_count; // in order along it, and then upwards
    bool external;
} FloorWall;

typedef enum RoomKind {
    ROOM_PLAIN,
    ROOM_CORRIDOR,
    ROOM_HALL, // the whole building is this one room: a nave, a shed
} RoomKind;

// Its walls are its polygon. They follow each other round it, and then round any holes.
typedef struct FloorRoom {
    int first_wall, wall_count;
    double area;
    PointXZ low, high; // its bounds
    PointXZ middle;    // a point well inside it
    RoomKind kind;
} FloorRoom;

// A switchback, drawn in building/stairs.h. Its rectangle starts with the landing, which is level
// floor, and it is in the same place on every storey that it serves. Or else one straight
// flight, from such a landing down to an entrance that lies lower than the floor.
typedef struct FloorStairs {
    PointXZ corner;     // where `in` and `across` are 0
    PointXZ in, across; // unit vectors
    double length, width;
    double landing, run; // lengths along `in`; the half landing takes the rest
    double rise;         // to the next floor; negative for a straight flight
    double margin;       // by which the treads keep within the rectangle
    int steps;           // in each flight
    int room;
    bool up, down; // whether it leads to the storey above, and to the one below
} FloorStairs;

// Zero is a valid empty floor, and one that is filled again reuses its memory.
typedef struct Floor {
    int storey;
    double level;   // of the floor, above the building's base
    double height;  // to the next floor
    double ceiling; // above the floor
    double footing; // how far down it is solid below the floor
    ARRAY(FloorRoom) rooms;
    ARRAY(FloorWall) walls; // room by room, then those in the open
    ARRAY(WallOpening) openings;
    ARRAY(FloorStairs) stairs;
} Floor;

void floor_free(Floor *floor);

// Making one: clear it, add each wall and then its openings, end each ring and each room, add the
// stairs, and finish it. Those that return false do so when memory runs out.
void floor_clear(Floor *floor, int storey, double level, double height);
bool floor_add_wall(Floor *floor, FloorWall wall); // given its ends, depth, height and `external`
bool floor_add_opening(Floor *floor, WallOpening opening);
void floor_end_ring(Floor *floor, size_t first_wall);
bool floor_end_room(Floor *floor, size_t first_wall, RoomKind kind);
void floor_finish(Floor *floor);

// A place `along` a wall, and `out` from its line towards its room.
static inline PointXZ wall_point(const FloorWall *wall, double along, double out) {
    return xz_step(xz_step(wall->from, wall->along, along), xz_left(wall->along), out);
}

static inline const WallOpening *wall_opening(const Floor *floor, const FloorWall *wall, int n) {
    return &floor->openings.items[wall->first_opening + n];
}

// Where lines at these depths before a wall and the next one meet: how far they pass the end of the
// first, and the start of the second. Both are 0 if they meet too far away.
typedef struct Mitre {
    double past_end, past_start;
} Mitre;
Mitre wall_mitre(const FloorWall *wall, double depth, const FloorWall *next, double next_depth);

static inline PointXZ stairs_place(const FloorStairs *stairs, double in, double across) {
    return xz_step(xz_step(stairs->corner, stairs->in, in), stairs->across, across);
}

// The other way: x is `in`, and z is `across`.
static inline PointXZ place_on_stairs(const FloorStairs *stairs, PointXZ point) {
    PointXZ offset = xz_sub(point, stairs->corner);
    return (PointXZ){xz_dot(offset, stairs->in), xz_dot(offset, stairs->across)};
}

// Those whose rectangle, grown by `reach`, holds a point; or NULL.
const FloorStairs *floor_stairs_at(const Floor *floor, PointXZ point, double reach);

// The height of the walking surface above the floor, with each flight as a ramp.
double stairs_surface(const FloorStairs *stairs, PointXZ point);

// On a wall's line either answer may be given.
bool room_contains(const Floor *floor, int room, PointXZ point);
int floor_room_at(const Floor *floor, PointXZ point); // or NO_ROOM

// How far a point is from the nearest face of the room's walls, taking openings as closed.
double room_clearance(const Floor *floor, int room, PointXZ point);

// The direction of its longest wall.
PointXZ room_direction(const Floor *floor, int room);

// Whether a point is within the external walls, in a room or not.
bool floor_encloses(const Floor *floor, PointXZ point);

// The rest is in floor_contact.c. Distances along a ray count in lengths of its direction, and are
// INFINITY where it meets nothing.

// Takes the storey as solid: 0 from inside.
double floor_solid_distance(const Floor *floor, Vec3 origin, Vec3 direction);

// The nearest wall, window, floor or, if it is `covered`, ceiling. Doors, gaps and stairwells let
// the ray through.
double floor_barrier_distance(const Floor *floor, Vec3 origin, Vec3 direction, bool covered);

// Someone on foot: an upright cylinder.
typedef struct Body {
    double radius, height;
    double step;  // it steps up this far
    double stoop; // and ducks under what is this high
} Body;

// Moves the feet out of each wall that they are in. False if they were clear.
bool floor_push_out(const Floor *floor, const Body *body, Vec3 *feet);

typedef struct Underfoot {
    double height; // of the highest surface that the body can stand on
    bool blocked;
} Underfoot;

// Adds what the floor, its stairs and its top give a body whose feet are here.
void floor_feel(const Floor *floor, const Body *body, Vec3 feet, Underfoot *footing);
