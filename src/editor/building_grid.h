// The grid of cells that a building is drawn on, which turns with it.
//
// Tools and drafts count cells of this grid, numbered so that the building's corner keeps its x
// and z. For an unturned building they are the city's own. Only what is stored goes back to the
// city.
#pragma once

#include "city/edit.h"
#include "frame/camera.h"
#include "terrain/terrain.h"

// Cell x, z of the grid has its corner where an entry with these members has. Zero is the city's.
typedef struct BuildingGrid {
    int x, z;
    Shift shift;
    double angle;
    double base; // the height of its ground floor
} BuildingGrid;

static inline BuildingGrid grid_of_building(const Building *building) {
    return (BuildingGrid){building->lot.x, building->lot.z, building->shift, building->angle,
                          building_base(building)};
}

// As it stands, or would, on the terrain.
BuildingGrid grid_of_entry(const Entry *entry, const Terrain *terrain);

// A draft may have been turned or slid since it was begun on the grid.
static inline BuildingGrid grid_of_draft(BuildingGrid begun, const Entry *draft) {
    return (BuildingGrid){begun.x, begun.z, draft->shift, draft->angle, begun.base};
}

// Its origin is the corner of cell 0, 0.
BuildingSpace grid_space(BuildingGrid grid);

// The same view, of a world whose axes are the grid's.
Lens lens_on_grid(const Lens *lens, BuildingGrid grid);

// The entry that stands where a draft does, however far the draft's corner has moved along the
// grid: named by the nearest cell of the city, with the rest, to the centimetre, as its shift.
// It borrows the draft's plan. False if it is outside the city.
bool seat_draft(BuildingGrid begun, const Entry *draft, const CityOptions *map, Entry *seated);

// Turns it about its corner. Square to the city again, it goes back onto the city's grid.
void entry_set_angle(Entry *entry, double degrees);

// A cell of the city whose middle is on the building's lot, and if possible over its own floor.
void entry_inner_cell(const Entry *entry, int cell[2]);
