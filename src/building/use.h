// What a building is for.
#pragma once

// Digests hold these numbers, so a new name goes last.
typedef enum BuildingUse {
    USE_UNKNOWN,
    USE_HOUSE,
    USE_RESIDENTIAL, // a house or flats
    USE_FLATS,
    USE_OFFICE,
    USE_SHOP,
    USE_CIVIC,
    USE_WORSHIP,
    USE_INDUSTRY,
    USE_SHED,
    USE_TOWER,
    USE_CANOPY,
    USE_COUNT
} BuildingUse;

// As city files have them.
extern const char *const USE_NAMES[USE_COUNT];
