// A mapped building's heights and roof: what its tags say, and a guess for the rest.
#pragma once

#include "building/building.h"
#include "map/map.h"

typedef struct BuildingForm {
    double height, min_height, roof_height; // metres; the height includes the roof
    int storeys;                            // between the underside and the eaves
    RoofShape roof;
    BuildingUse use; // never unknown
    bool guessed;    // the height is
} BuildingForm;

static inline bool height_known(const BuildingTraits *traits) {
    return traits->height > 0 || traits->levels > 0;
}

// So it has no windows.
static inline bool is_unmanned(const BuildingTraits *traits) {
    return traits->structure && traits->structure != STRUCTURE_TOWER &&
           traits->structure != STRUCTURE_SKYBRIDGE;
}

// Rather than in a suburb or the country.
bool in_town(const MapBuilding *building);

// The seed varies only what is guessed.
BuildingForm building_form(const MapBuilding *building, uint32_t seed);
