// What a plan's grid implies: rooms, external walls, and what can be reached from the road.
#pragma once

#include "building/plan.h"

// Floor cells of one storey that no wall, window or door separates.
typedef struct Room {
    int storey;
    int x0, z0, x1, z1; // its bounds: cells x0 <= x < x1 and z0 <= z < z1
    int cells;
    bool reachable; // from the road, by doors, gaps, stairs and terraces
} Room;

// Zero is valid, and filling it again reuses its memory.
typedef struct Rooms {
    ARRAY(Room) list; // by storey, then by their first cell in text order
    int width, depth;
    ARRAY(int32_t) labels; // for each cell, its room's index; negative outside
    ARRAY(int32_t) groups; // scratch
} Rooms;

// Works for any plan. False when memory runs out.
bool rooms_find(Rooms *rooms, const Plan *plan);
void rooms_free(Rooms *rooms);

// The room of a cell within the plan; NULL outside.
static inline const Room *room_at(const Rooms *rooms, int storey, int x, int z) {
    int32_t label = rooms->labels.items[(storey * rooms->depth + z) * rooms->width + x];
    return label >= 0 ? &rooms->list.items[label] : NULL;
}
