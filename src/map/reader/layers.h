// The shapes of a tile's layers of ground, before any is cut by another. Each is valid, may reach
// beyond the tile, and is for the caller to free. NULL if there is none, or if GEOS failed.
#pragma once

#include "map/cover.h"
#include "map/reader/geos.h"

// From the top down. What is under them all is grass.
typedef enum GroundLayer {
    LAYER_ROAD,
    LAYER_RAIL,
    LAYER_PAVEMENT,
    LAYER_WATER, // lies lower, and runs on under those above
    LAYER_LAWN,
    LAYER_PARKING,
    LAYER_SQUARE,
    LAYER_PARK,
    LAYER_TOWN,
    LAYER_COUNT
} GroundLayer;

GEOSGeometry *layer_shape(Geos geos, const MapTile *tile, GroundLayer layer, GroundDetail detail);
