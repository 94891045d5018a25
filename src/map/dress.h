// How a mapped building looks: as its tags say, or else in a style that suits its region, age and
// use.
#pragma once

#include "ground/ground.h"
#include "map/form.h"

typedef struct Dress {
    uint8_t style, colour; // indices into STYLES and COLOURS
    uint8_t windows;       // as in Footprint
    TintedMaterial walls, roof;
} Dress;

// The parts of one building are dressed alike, where their own tags do not differ.
Dress building_dress(const Map *map, const MapBuilding *building, const BuildingForm *form,
                     uint32_t seed);
