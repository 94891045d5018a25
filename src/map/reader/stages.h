// From a draft to a map, in this order. Those without an Error fail only when memory runs out.
#pragma once

#include "map/index.h"
#include "map/reader/draft.h"
#include "map/reader/geos.h"

// Turns the coordinates of a projected system into degrees, and checks that they are degrees.
bool convert_to_degrees(MapDraft *draft, Error *error);

// Gives every building an id of its own.
bool settle_ids(MapDraft *draft);

// Keeps the buildings that were asked for, and fixes the frame. The draft's points become the
// plane's: `lon` is x and `lat` is z, in millimetres.
bool choose_frame(MapDraft *draft, Error *error);

// Repairs and stores the buildings, then the ground, cut to the frame.
bool place_features(MapDraft *draft, Geos geos, Error *error);

// Keeps the places that are on the map.
bool locate_places(MapDraft *draft);

void choose_driving_side(MapDraft *draft);

// Tells each building how its neighbourhoods are built, and finds the densest place.
bool survey_neighbourhoods(Map *map);

// A short tunnel under a building becomes a passage. One under other ways becomes open, and they
// are given bridges over it. The buildings and lines must be indexed, and are so again.
bool open_underpasses(Map *map);

// Works out the heights that tags only imply: those of skybridges, and of roofs with an angle.
bool infer_forms(Map *map);

// Hides the footprints that have parts, and adds what the parts leave of them.
bool fit_parts(Map *map, Geos geos);

// Gives a building the fame of a point within it, and its parts the same.
void share_fame(Map *map);

// Gives landmarks that are only outlines the forms of their kinds.
bool shape_landmarks(Map *map, Geos geos);
bool shape_stadium(Map *map, Geos geos, uint32_t index);

// A further piece of a shaped building, still without a polygon and heights of its own.
static inline MapBuilding piece_like(const MapBuilding *outline) {
    MapBuilding piece = *outline;
    piece.remainder = true;
    piece.hidden = piece.own_part = false;
    piece.ceiling = MAX_MAP_HEIGHT;
    return piece;
}

// Lifts a building that a way goes through, and stands it on what the way leaves of its foot.
bool cut_passages(Map *map, Geos geos);

// Widens the streets that have cars parked along them.
bool add_parking_lanes(Map *map);

// Adds the sea, which lies to the right of the coastline, as areas of water.
bool add_sea(Map *map, Geos geos);

// Cuts areas of very many corners into pieces.
bool cut_vast_areas(Map *map, Geos geos);

// Tells the buildings that stand in water so.
void find_buildings_in_water(Map *map);

// Once the map has heights: adds the sea that they show, where nothing else is mapped.
bool add_surveyed_sea(Map *map, const HeightGrid *heights, Geos geos);
