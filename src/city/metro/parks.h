// The ground of blocks that have no buildings: parks, fields and woods.
#pragma once

#include "city/metro/landscape.h"

void lay_open_block(Landscape *land, const CityBlock *block);

// The place is in centimetres on the map, and on the block's ground.
Cover open_block_cover(const CityBlock *block, int x, int z);

// Trees about `spacing` cells apart, in `percent` of the places, with crowns that keep off `clear`.
void scatter_trees(Landscape *land, CellRect cells, int spacing, int percent, GroundRect clear);
