// A map's ground, which takes no seed. Pure: any thread.
#pragma once

#include "ground/site_plan.h"
#include "map/cover.h"

enum {
    MAP_TOWN = FIRST_OWN_LAYER,
    MAP_PARK,
    MAP_WOOD,
    MAP_CANOPY, // a wood from afar, where it has no trees
    MAP_PARKING,
    MAP_SQUARE,
    MAP_LAWN,
    MAP_WATER,
    MAP_PAVEMENT,
    MAP_TRACK_BED,
    MAP_ROAD,
    MAP_MARKING,
    MAP_TRAM_RAIL,
    MAP_RAIL,
    MAP_LAYER_COUNT
};
extern const GroundLayer MAP_LAYERS[MAP_LAYER_COUNT];

#define STEEL                                                                                      \
    { MATERIAL_MARKING, {120, 116, 116}, false }

void plan_map_site(const Map *map, int tile_x, int tile_z, SitePlan *plan);

// What the parts of that share.
typedef struct MapSite {
    const Map *map;
    int x, z;
    MapBox box; // as much of the tile as is on the map
    SitePlan *plan;
} MapSite;

static inline PointXZ in_plan(const MapSite *site, MapPoint point) {
    return (PointXZ){(point.x - site->box.min.x) / 10.0, (point.z - site->box.min.z) / 10.0};
}

// Trees, lamps, markings and rails.
void plan_streetscape(const MapSite *site);

// Bridges, with their piers and embankments, and tunnels' portals.
void plan_decks(const MapSite *site);
