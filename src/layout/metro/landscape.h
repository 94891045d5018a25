// A metro's ground. Its parts lay whole blocks and whole stretches of river, in centimetres from a
// tile's corner.
#pragma once

#include "layout/metro/blocks.h"
#include "layout/source.h"

enum { CROP_KINDS = 6 };

enum {
    METRO_PAVEMENT = FIRST_OWN_LAYER,
    METRO_LAWN,
    METRO_PLAZA,
    METRO_GRAVEL,
    METRO_WOOD,
    METRO_CROP,
    METRO_OVAL = METRO_CROP + CROP_KINDS,
    METRO_POND,
    METRO_PATH,
    METRO_DRIVE,
    METRO_QUAY_ROAD,
    METRO_BANK,
    METRO_PROMENADE,
    METRO_RIVER,
    METRO_FAR_BRIDGE,
    METRO_LAYER_COUNT
};
extern const GroundLayer METRO_LAYERS[METRO_LAYER_COUNT];

void plan_metro_site(CitySource *source, const GroundQuery *query, SitePlan *plan);
GroundSpot metro_spot(CitySource *source, PointXZ place);

// What the parts share.
typedef struct Landscape {
    Metro metro;
    CellRect tile;
    SitePlan *plan;
    const CitySource *source;
    const GroundQuery *query;
} Landscape;

static inline GroundRect area_in_tile(const Landscape *land, CellRect cells) {
    int x = cells.x - land->tile.x, z = cells.z - land->tile.z;
    return area_of_cells(x, z, x + cells.width, z + cells.depth);
}

static inline TintedMaterial coloured(Material material, int colour) {
    const uint8_t *rgb = COLOURS[colour].rgb;
    return (TintedMaterial){(uint16_t)material, .tint = {rgb[0], rgb[1], rgb[2]}};
}

static inline void plant_tree(Landscape *land, int x, int z, int radius, uint64_t random) {
    site_plan_tree(land->plan, (PointCm){x, z}, radius, radius * pick(random, 23, 30) / 10,
                   random >> 21);
}

// Trees about `spacing` cells apart, in `percent` of the places, with crowns that keep off `clear`.
void scatter_trees(Landscape *land, CellRect cells, int spacing, int percent, GroundRect clear);

// Parks, fields and woods.
void lay_open_block(Landscape *land, const CityBlock *block);

// The place is in centimetres in the city, and on the block's ground.
Cover open_block_cover(const CityBlock *block, int x, int z);

// Pavements, courtyards, gardens and works yards.
void lay_built_block(Landscape *land, const CityBlock *block);

// The tile's stretch of river, if it has one: water, embankments and bridges. It takes away the
// structures and props that stand in its way.
void lay_river(Landscape *land);

// False if the place is not between a river's two roads' far sides. In centimetres in the city.
bool river_spot(const Metro *metro, int x, int z, GroundSpot *spot);

// Whether cells from x0 to x1 hold part of a bridge.
bool is_bridged(const Metro *metro, int x0, int x1);

// The metres of a bridge's width that traffic uses.
double bridge_roadway(const Metro *metro);
