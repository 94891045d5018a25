// A group is the lots of all the districts that start in one tile. It is the unit of layout for
// the tile cache, whether that tile starts thousands of districts or one that covers the city.
#pragma once

#include "layout/lot_layout.h"
#include "layout/source.h"

typedef struct DistrictGroup DistrictGroup;

typedef struct GroupRequest {
    CitySource *source;
    DistrictPlacer place;
    int tile_x, tile_z;
} GroupRequest;

// Lays the group out on first use. NULL when memory runs out or, unless it may `wait`, when
// another thread is laying it out. Any thread.
const DistrictGroup *district_group_get(GroupRequest request, bool wait);

typedef struct LotSpan {
    const PlacedLot *begin, *end;
} LotSpan;

// The lots of one of the group's districts whose corners lie in a tile that the district reaches,
// in placement order.
LotSpan district_group_lots(const DistrictGroup *group, int i, int j, int tile_x, int tile_z);

// The parts of SourceRules that every source made of districts shares.
bool districts_tile_lots(CitySource *source, DistrictPlacer place, int tile_x, int tile_z,
                         LotList *lots);
StreetGrid districts_street_grid(const CitySource *source);
LotRuns districts_plan_runs(const CitySource *source, CellRect region);
bool districts_run_lots(const CitySource *source, DistrictPlacer place, const LotRuns *runs,
                        size_t index, LotList *lots);
