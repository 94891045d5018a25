// What a metro can tell of its distant parts without laying them out. See SourceRules.
#pragma once

#include "layout/source.h"

BuiltUp metro_extent(const CitySource *source, TileSquare square);
SquareSummary metro_summary(const CitySource *source, TileSquare square);
void metro_sketch(const CitySource *source, TileSquare tile, int across, SquareSummary *parts);
bool metro_skyline(const CitySource *source, CellRect cells, int top, LotList *lots);
