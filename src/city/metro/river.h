// A metro's rivers on the ground: water, embankments and bridges.
#pragma once

#include "city/metro/landscape.h"

// The tile's stretch of river, if it has one.
void lay_river(Landscape *land);

// Cuts the river and its roads out of the rectangles from face `first_face` on, and drops the other
// faces and the props that stand in them.
void clear_river(Landscape *land, size_t first_face, size_t first_prop);

// False if the place is not between a river's two roads' far sides. In centimetres on the map.
bool river_spot(const Metro *metro, int x, int z, GroundSpot *spot);

// The metres of a bridge's width that traffic uses.
double bridge_roadway(const Metro *metro);
