// A mapped building's heights and roof: what its tags say, and a guess for the rest.
#pragma once

#include "map/map.h"
#include "map/vernacular.h"

enum { FIRST_MODERN_YEAR = 1945 };

typedef struct BuildingForm {
    double height, min_height, roof_height; // metres; the height includes the roof
    int storeys;                            // between the underside and the eaves
    RoofShape roof;
    BuildingUse use; // never unknown
    bool guessed;    // the height is
} BuildingForm;

static inline double storey_height(const BuildingForm *form) {
    return (form->height - form->roof_height - form->min_height) / form->storeys;
}

static inline bool height_known(const BuildingTraits *traits) {
    return traits->height > 0 || traits->levels > 0;
}

// So it has no windows.
static inline bool is_unmanned(const BuildingTraits *traits) {
    return traits->structure && traits->structure != STRUCTURE_TOWER &&
           traits->structure != STRUCTURE_SKYBRIDGE && traits->structure != STRUCTURE_STADIUM;
}

// Landmarks are, and what is famous, unless it is a skyscraper.
static inline bool is_floodlit(const MapBuilding *building) {
    enum { LEAST_AREA = 100, FAMOUS = WELL_KNOWN + 2, HIGHEST = 80 };
    const BuildingTraits *traits = &building->traits;
    bool famous =
        traits->fame >= FAMOUS && traits->height < HIGHEST && building->parts_top < HIGHEST;
    return (traits->kind != LANDMARK_NONE || famous) &&
           (building->area >= LEAST_AREA || traits->structure);
}

// Rather than in a suburb or the country.
bool in_town(const MapBuilding *building);

// By its date, or else by its size and by how closely its quarter is built. `height` is in metres.
bool is_old(const MapBuilding *building, double height);

// The seed varies only what is guessed.
BuildingForm building_form(const MapBuilding *building, uint32_t seed);
