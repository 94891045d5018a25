// Footprints for the chimneys, towers, tanks and city walls of a draft, once it is in the plane.
#pragma once

#include "map/reader/draft.h"

// Drops those that are outside the box or are mapped twice, and the points that only say what a
// building is or has on its roof. The buildings must be indexed. Gives the rest their hashes.
void sift_structures(MapDraft *draft);

// A polygon is its own footprint, a point gets a circle, and a wall is cut into lengths, so that
// each can stand at its own height. Stops, and is false, when the visitor is or memory runs out.
typedef bool (*FootprintVisitor)(void *context, const Geometry *rings, MapPolygon which);
bool visit_structure_pieces(const Geometry *geometry, const DraftStructure *structure,
                            FootprintVisitor visit, void *context);
