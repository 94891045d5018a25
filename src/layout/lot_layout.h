// Districts, and the lots that first fit gives them. Pure: any thread may call these.
#pragma once

#include "building/building.h"
#include "layout/profile.h"

// Appends the lots of district (i, j) in placement order. False when memory runs out.
typedef bool (*DistrictPlacer)(const CityOptions *options, int i, int j, LotList *lots);

// District (i, j) starts at cell (i * pitch, j * pitch) and is clipped by the city's edge.
typedef struct DistrictGrid {
    int side, pitch;
} DistrictGrid;

DistrictGrid district_grid(const CityOptions *options);

// False if no district can hold a lot, so that there is no need to visit any.
bool districts_have_lots(const CityOptions *options);

// About how many lots this many cells hold; more rather than fewer.
double lots_in_area(const CityOptions *options, double cells);

// About the most memory that laying out one district, and keeping its lots, takes.
size_t district_bytes(const CityOptions *options);

// Gives the lots from `first` on, which are one district's, their order.
void number_lots(LotList *lots, size_t first);

// The grid's DistrictPlacer.
bool place_district(const CityOptions *options, int i, int j, LotList *lots);

// Vector instructions are used where the processor has them, unless they are turned off here or
// by building with -DCITYMARK_PORTABLE. The lots are the same. Returns whether they are in use.
bool packing_allow_vectors(bool allowed);
