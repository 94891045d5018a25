// Changes to a building, in city cells. Its plan grows to hold whatever is drawn, which may move
// its corner; entry_crop shrinks it again. A function that fails leaves the entry as it was.
#pragma once

#include "city/city.h"

// Consecutive cell edges on one grid line, from the post at x, z.
typedef struct WallRun {
    int x, z, length;
    bool along_z;
} WallRun;

// The run's n-th edge alone; n may lie beyond either end.
static inline WallRun wall_run_edge(WallRun run, int n) {
    return (WallRun){run.x + (run.along_z ? 0 : n), run.z + (run.along_z ? n : 0), 1, run.along_z};
}

// The same run on a parallel line.
static inline WallRun wall_run_shifted(WallRun run, int cells) {
    *(run.along_z ? &run.x : &run.z) += cells;
    return run;
}

// The cells that a run spans; one side is 0.
static inline CellRect wall_run_rect(WallRun run) {
    return (CellRect){run.x, run.z, run.along_z ? 0 : run.length, run.along_z ? run.length : 0};
}

static inline CellRect entry_rect(const Entry *entry) {
    return (CellRect){entry->x, entry->z, entry->plan.width, entry->plan.depth};
}

// Beyond the plan everything is outside and there are no walls. entry_edge reads the first edge.
Cell entry_cell(const Entry *entry, int storey, int x, int z);
Edge entry_edge(const Entry *entry, int storey, WallRun run);

// The straight wall that an edge is part of, as far as the same sides of it have floor.
WallRun entry_wall(const Entry *entry, int storey, WallRun edge);

// False when memory runs out. `to` is zero or an earlier entry, whose memory is reused.
bool entry_copy(Entry *to, const Entry *from);
bool entry_of_building(Entry *to, const City *city, const Building *building);

// Drops the unused rows and columns all round, and stairs that lead nowhere. An entry with nothing
// in it is left with no floors.
bool entry_crop(Entry *entry, Error *error);

// EDGE_NONE and CELL_OUTSIDE remove. Laying floor leaves stairs alone.
bool edit_walls(Entry *entry, int storey, WallRun run, Edge kind, Error *error);
bool edit_floor(Entry *entry, int storey, CellRect rect, Cell kind, Error *error);

// Lays floor and walls it in. Windows and doors on its outline stay.
bool edit_room(Entry *entry, int storey, CellRect rect, Error *error);

// Removes the floor and the walls that then touch no floor, and closes the rooms that it cut.
bool edit_clear(Entry *entry, int storey, CellRect rect, Error *error);

// Pushes a wall sideways. The floor and the walls that meet it stretch or shrink to follow.
bool edit_move_wall(Entry *entry, int storey, WallRun wall, int cells, Error *error);

// Stairs up from this cell, with floor to arrive on. On the top storey they add another.
bool edit_stairs(Entry *entry, int storey, int x, int z, Error *error);

// Inserts a storey above this one: a copy of it, or only its floor and external walls. Either way
// external doors become windows, and stairs carry on through it.
bool edit_add_storey(Entry *entry, int below, bool with_rooms, Error *error);

void edit_remove_storey(Entry *entry, int storey);
