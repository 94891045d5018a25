#include "building/interior.h"

#include "building/footprint_rooms.h"
#include "building/plan_floor.h"

void interior_from_plan(Interior *interior, const Building *building) {
    int rows = plan_nave_storeys(&interior->plan, &building->look);
    interior->building = *building;
    interior->hall = rows > 1;
    interior->storeys = interior->hall ? 1 : interior->plan.floors;
    interior->entrance_storey = 0;
    interior->bottom = 0;
    interior->storey_height = rows * CELL_METRES;
}

static bool floor_under_rooms(const Interior *interior, Floor *floor) {
    const Footprint *footprint = interior->building.footprint;
    int bottom = footprint_bottom(footprint);
    // Rooms that stand on the ground have a footing instead.
    double top = interior->storeys == 0 ? footprint->eaves / 100.0
                 : footprint->sunk > 0  ? interior->layout.levels.first_floor
                                        : -INFINITY;
    double level = bottom > 0 ? bottom / 100.0 : -building_foundation(&interior->building);
    return footprint_walls(footprint, level, max_real(top, level), footprint->sunk, floor);
}

bool interior_floor(const Interior *interior, int storey, Floor *floor) {
    const Building *building = &interior->building;
    if (storey == -1 && building->footprint) {
        return floor_under_rooms(interior, floor);
    }
    if (storey < 0 || storey >= interior->storeys) {
        floor_clear(floor, storey, interior->bottom + storey * interior->storey_height,
                    interior->storey_height);
        return true;
    }
    if (building->footprint) {
        return footprint_floor(&interior->layout, building, storey, floor);
    }
    Span storeys = {storey, storey + (int)interior->storey_height / CELL_METRES};
    bool made = plan_floor(&interior->plan, &STYLES[building->look.style], storeys, floor);
    floor->footing = storey == 0 ? building_foundation(building) : 0;
    return made;
}

bool solid_floor(const Building *building, int storey, Floor *floor) {
    const Footprint *footprint = building->footprint;
    return footprint
               ? footprint_walls(footprint, footprint_bottom(footprint) / 100.0,
                                 (footprint->eaves + footprint->roof_height / 2.0) / 100, 0, floor)
               : plan_floor(building->edited, &STYLES[building->look.style],
                            (Span){storey, storey + 1}, floor);
}

int interior_storey_at(const Interior *interior, double y) {
    return (int)clamp_real(floor((y - interior->bottom) / interior->storey_height), -1,
                           interior->storeys - 1);
}

int interior_storeys_kept(const Interior *interior, int storey_limit) {
    const RoomLevels *levels = &interior->layout.levels;
    bool mapped = interior->building.footprint != NULL;
    int rows = storey_limit <= 0 ? NO_STOREY_LIMIT
               : mapped          ? stack_cut(&levels->stack, storey_limit) - levels->first_row
                                 : storey_limit;
    int each = !interior->hall ? 1
               : mapped        ? levels->rows
                               : (int)interior->storey_height / CELL_METRES;
    return rows <= 0 ? 0 : (rows + each - 1) / each;
}

void interior_free(Interior *interior) {
    plan_free(&interior->plan);
    array_free(&interior->layout.runs);
    array_free(&interior->layout.first_runs);
    floor_free(&interior->layout.typical);
    array_free(&interior->layout.edges);
    array_free(&interior->layout.shafts);
}
