// The inside of a building, from which each floor is derived when it is wanted. Pure: any thread.
#pragma once

#include "building/bays.h"
#include "building/floor.h"
#include "building/plan.h"
#include "building/space.h"

// Stairs that serve some storeys. Those that come from another part, or go on to one, pass an end.
typedef struct StairShaft {
    FloorStairs stairs;
    int lowest, highest;
    double last_rise; // to the part above
} StairShaft;

// Which rows of a footprint's windows have rooms behind them.
typedef struct RoomLevels {
    Stack stack;
    int storeys;
    int first_row, rows; // a hall has all of them to its one storey
    double first_floor;  // it lies above the highest ground, and so may be above its row's foot
    bool hall;
} RoomLevels;

// A footprint's storeys all have the same walls.
typedef struct RoomLayout {
    RoomLevels levels;
    ARRAY(BayRun) runs;
    ARRAY(int) first_runs; // for each edge
    Floor typical;         // with no windows, entrance or stairs
    ARRAY(int) edges;      // for each of its walls, the footprint's edge or NO_EDGE
    ARRAY(StairShaft) shafts;
} RoomLayout;

// Zero is valid, and one that is filled again reuses its memory. city_interior fills it.
typedef struct Interior {
    Building building;
    int storeys; // 0 if it has no rooms
    int entrance_storey;
    // Metres. Storey n starts at bottom + n * storey_height, though on a slope the first floor may
    // lie above that.
    double bottom, storey_height;
    bool hall;         // its one storey is one room, as high as the building
    Plan plan;         // unless it has a footprint,
    RoomLayout layout; // and if it has
} Interior;

// For a building with no footprint, once its plan is filled.
void interior_from_plan(Interior *interior, const Building *building);

// `parts` are the other parts of the same building, to which stairs may lead. These three are false
// when memory runs out.
bool interior_from_footprint(Interior *interior, const Building *building, const Building *parts,
                             size_t part_count);

// A storey that the building lacks gives an empty floor. But storey -1 is what stands under a
// footprint's rooms or in place of them, as walls alone.
bool interior_floor(const Interior *interior, int storey, Floor *floor);

// For rays, which need no rooms: a storey of an edited plan, or a whole footprint up to its eaves
// and half its roof.
bool solid_floor(const Building *building, int storey, Floor *floor);

// The storey at a height above the base: -1 below them all, and the top one above.
int interior_storey_at(const Interior *interior, double y);

// How many storeys a cutaway leaves, the last of them without its ceiling; more than there are if
// it is not cut.
int interior_storeys_kept(const Interior *interior, int storey_limit);

// Quick, as nothing is planned: the building may yet turn out to have no room for them.
RoomLevels room_levels(const Building *building);

void interior_free(Interior *interior);
