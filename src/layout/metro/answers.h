// What a metro answers as a source, besides its lots.
#pragma once

#include "building/building.h"
#include "building/options.h"
#include "layout/source.h"

// A metro's buildings: the massing and the look of each kind. Pure: any thread.
// Fills all of `building`. Its massing keeps the promises in building/massing.h.
void metro_building(const CityOptions *options, PlacedLot placed, Building *building);

// What a metro can tell of its distant parts without laying them out. See SourceRules.
BuiltUp metro_extent(const CitySource *source, TileSquare square);
SquareSummary metro_summary(const CitySource *source, TileSquare square);
void metro_sketch(const CitySource *source, TileSquare tile, int across, SquareSummary *parts);
bool metro_skyline(const CitySource *source, CellRect cells, int top, LotList *lots);

// What the built-in cameras see of a metro: its main centre, with the river and the old town.
void metro_sights(const CitySource *source, Sights *sights);

bool metro_roads(const CitySource *source, CellRect cells, RoadList *roads);
bool metro_haunts(const CitySource *source, HauntKind kind, CellRect cells, HauntList *haunts);
