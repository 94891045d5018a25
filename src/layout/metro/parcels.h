// How a block is shared out among its buildings. Pure: any thread.
#pragma once

#include "layout/metro/blocks.h"

typedef enum BuildingKind {
    KIND_TOWER,
    KIND_TALLEST, // the three landmarks, in order
    KIND_SECOND_TALLEST,
    KIND_THIRD_TALLEST,
    KIND_OLD_HOUSE,
    KIND_FLATS,
    KIND_ROW_HOUSE,
    KIND_HOUSE,
    KIND_SHED,
    KIND_CHURCH,
    KIND_HALL,
    KIND_COUNT
} BuildingKind;

// What a PlacedLot's key says.
typedef struct BuildingBrief {
    BuildingKind kind;
    Facing front;
    bool free_standing; // else its sides are party walls
    uint8_t palette;
} BuildingBrief;

static inline BuildingBrief brief_of(PlacedLot placed) {
    return (BuildingBrief){(BuildingKind)(placed.key & 15), (Facing)(placed.key >> 4 & 3),
                           placed.key >> 6 & 1, (uint8_t)(placed.key >> 8)};
}

typedef struct Parcel {
    PlacedLot placed; // with no order yet
    CellRect plot;    // its garden or yard, with the building
} Parcel;

enum { MAX_PARCELS = 256, CHURCH_FLOORS = 9, MOST_LOW_FLOORS = 10 }; // the last is outside downtown

typedef struct Parcels {
    int count;
    Parcel items[MAX_PARCELS];
} Parcels;

void block_parcels(const Metro *metro, const CityBlock *block, Parcels *parcels);

// The metro's DistrictPlacer.
bool metro_place_district(const CityOptions *options, int i, int j, LotList *lots);
