// Footprints that stand among a map's without being part of it: those that a user adds, and the
// map's own as corrected. They are made from a small map of copies, so that nothing about their
// neighbours can change. Any thread.
#pragma once

#include "city/additions.h"
#include "map/form.h"
#include "map/map_source.h"

// Makes a scheme, which shares them, of the buildings of another map. Its space is the host's.
void scheme_take_footprints(Scheme *scheme, Map *footprints, const Map *host);

// As in SourceRules.
MadeBuilding map_correct(const CitySource *source, const Entry *entry);

// Of the tallest piece of the building that has a lot at the entry's corner, as the entry has it.
BuildingForm map_corrected_form(const MapSource *own, uint32_t seed, const Entry *entry);
