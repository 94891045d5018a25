// The parts of SourceRules that every source made of districts shares.
#pragma once

#include "layout/lot_layout.h"
#include "layout/source.h"

bool districts_tile_lots(CitySource *source, DistrictPlacer place, int tile_x, int tile_z,
                         LotList *lots);
StreetGrid districts_street_grid(const CitySource *source);
LotRuns districts_plan_runs(const CitySource *source, CellRect region);
bool districts_run_lots(const CitySource *source, DistrictPlacer place, const LotRuns *runs,
                        size_t index, LotList *lots);
