// What the display adds for a real map. Each does nothing in a generated city.
#pragma once

#include "app/viewer/state.h"

// The camera's latitude and longitude, or "".
Reading camera_coordinates(const Viewer *viewer);

// At the right, from `top` down.
void draw_credit(Viewer *viewer, double top);

// The name, height and id of the building under the pointer, a line each. It is "" for any line
// that the building lacks.
enum { CARD_LINES = 3 };
typedef struct BuildingCard {
    size_t addition; // counted from 1; else it is of this
    Building building;
    Fitted lines[CARD_LINES];
} BuildingCard;

// False if no building of the map is at that spot of the display.
bool building_card_at(Viewer *viewer, Spot spot, BuildingCard *card);

void draw_pointed_building(Viewer *viewer);
