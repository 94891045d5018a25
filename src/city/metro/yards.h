// The ground of blocks that have buildings: pavements, courtyards, gardens and works yards.
#pragma once

#include "city/metro/landscape.h"
#include "city/source.h"

// `entries` is as in GroundQuery.
void lay_built_block(Landscape *land, const CitySource *source, const Entries *entries,
                     const CityBlock *block);
