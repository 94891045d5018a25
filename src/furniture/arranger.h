// Finds places for groups of furniture in one room.
#pragma once

#include "furniture/furnishing.h"

// Where a piece looks, in its group.
typedef enum Turn { TURN_FRONT, TURN_RIGHT, TURN_BACK, TURN_LEFT } Turn;

// Centimetres from the middle of its group's back, to its own middle and up to its bottom.
typedef struct GroupMember {
    FurnitureKind kind;
    int x, z;
    Turn turn;
    int y;
    bool accented; // it takes the room's second colour
} GroupMember;

// Pieces that are placed as one. Those that do not stand are left out where they do not fit.
typedef struct FurnitureGroup {
    int width, depth;
    int access; // the floor before it that stays free
    int count;
    const GroupMember *members;
} FurnitureGroup;

typedef enum ZoneKind {
    ZONE_SOLID,  // a wall, stairs or furniture
    ZONE_WAY,    // floor that stays free
    ZONE_WINDOW, // only what is low may stand here
    ZONE_HUNG,   // a picture or a cupboard is on the wall here; likewise
} ZoneKind;

typedef struct FloorZone {
    ZoneKind kind;
    FloorRect rect;
    double free_below; // the height of what may stand in it
} FloorZone;

// Zero, with the first three, is ready. Once memory has run out, nothing more is placed.
typedef struct Arranger {
    const Interior *interior;
    const Floor *floor;
    Furnishing *furnishing;
    int room;
    double ceiling;
    FloorRect extent; // of the room, looking along its longest wall
    uint32_t colours[2];
    uint64_t random;
    FloorRect last; // the group that was placed last
    ARRAY(FloorZone) zones;
    size_t obstacle;       // the zone that was last in the way
    ARRAY(FloorRect) near; // scratch
    bool failed;
    Furniture discarded; // stands in for a piece that there is no memory for
} Arranger;

void arranger_enter(Arranger *arranger, int room);
void arranger_free(Arranger *arranger);

static inline const FloorWall *arranger_walls(const Arranger *arranger, int *count) {
    const FloorRoom *room = &arranger->floor->rooms.items[arranger->room];
    *count = room->wall_count;
    return arranger->floor->walls.items + room->first_wall;
}

void arranger_claim(Arranger *arranger, FloorZone zone);
void arranger_claim_group(Arranger *arranger, const FurnitureGroup *group, const FloorRect *rect);

// Whether it is within the room's walls.
bool arranger_encloses(const Arranger *arranger, const FloorRect *rect);

// Whether something this high is in the room and in no zone that forbids it.
bool arranger_has_space(Arranger *arranger, const FloorRect *rect, double top);

// Adds a piece as it is, unchecked, in the room's first colour. The result lasts until the next.
Furniture *arranger_add(Arranger *arranger, FurnitureKind kind, FloorRect place, double bottom);
FloorRect furniture_rect(FurnitureKind kind, PointXZ middle, PointXZ front);

// Places a group if it fits there and cuts off no floor.
bool arrange_at(Arranger *arranger, const FurnitureGroup *group, PointXZ middle, PointXZ front);

typedef enum Siting {
    SITING_WALL, // the first five have their backs to one
    SITING_CORNER,
    SITING_WINDOW,
    SITING_BESIDE, // the last group
    SITING_OPPOSITE,
    SITING_OPEN,
    SITING_ROWS, // as many as fit, with `access` between rows
} Siting;

// Places a group at the best such place. False if it fits none.
bool arrange(Arranger *arranger, const FurnitureGroup *group, Siting siting);
