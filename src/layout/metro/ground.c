// The layers of a metro's ground, the order of its parts, and the trees and lamps of its avenues.
#include "layout/metro/landscape.h"

// Crops are tints of straw, like the fields beyond the city.
#define CROP(red, green, blue)                                                                     \
    { {MATERIAL_FIELD, {red, green, blue}, false}, .level = 0 }

const GroundLayer METRO_LAYERS[METRO_LAYER_COUNT] = {
    STREET_GRID_LAYERS,
    [METRO_PAVEMENT] = {UNTINTED(MATERIAL_PAVING), .level = 0},
    [METRO_LAWN] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [METRO_PLAZA] = {UNTINTED(MATERIAL_PLAZA), .level = 0},
    [METRO_GRAVEL] = {UNTINTED(MATERIAL_GRAVEL), .level = 0},
    [METRO_WOOD] = {UNTINTED(MATERIAL_HEDGE), .level = 0},
    [METRO_CROP] = CROP(205, 215, 235),
    CROP(130, 185, 205),
    CROP(150, 195, 215),
    CROP(180, 205, 225),
    CROP(178, 176, 210),
    CROP(140, 180, 200),
    [METRO_OVAL] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [METRO_POND] = {UNTINTED(MATERIAL_WATER), .level = 0},
    [METRO_PATH] = {UNTINTED(MATERIAL_GRAVEL), LAYER_CM, .role = LAYER_DECAL},
    [METRO_DRIVE] = {UNTINTED(MATERIAL_PAVING), LAYER_CM, .role = LAYER_DECAL},
    [METRO_QUAY_ROAD] = {UNTINTED(MATERIAL_ASPHALT), -KERB_CM, .role = LAYER_BACKDROP},
    [METRO_BANK] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [METRO_PROMENADE] = {UNTINTED(MATERIAL_PLAZA), .level = 0},
    [METRO_RIVER] = {UNTINTED(MATERIAL_WATER), .level = -KERB_CM},
    [METRO_FAR_BRIDGE] = {UNTINTED(MATERIAL_PAVING), .level = 0},
};

// Lamps and trees in turn along one side of a block, if an avenue runs there.
static void line_avenue(Landscape *land, const District *district, const CityBlock *block,
                        Facing side) {
    enum { STEP = LAMP_SPACING / 2, LAMP_INSET_CM = 60, TREE_INSET_CM = 240 };
    const CityOptions *options = land->metro.options;
    CellRect own = rect_from_front(block->ground, side,
                                   (FrontSpan){0, front_length(block->ground, side), 0, 0});
    CellRect all = rect_from_front(district->cells, side, (FrontSpan){0});
    bool along_x = side >= FACING_POS_Z;
    int line = along_x ? own.z : own.x, start = along_x ? all.x : all.z;
    if (line != (along_x ? all.z : all.x) || line == 0 ||
        line == (along_x ? options->depth : options->width)) {
        return;
    }
    int from = along_x ? own.x : own.z,
        inwards = side == FACING_NEG_X || side == FACING_NEG_Z ? 1 : -1;
    bool has_trees = options->road > 1 && block->zone <= ZONE_TERRACES;
    for (int n = (from - start + STEP - 1) / STEP; start + n * STEP < from + own.width + own.depth;
         n++) {
        int along =
            (start + n * STEP - (along_x ? land->tile.x : land->tile.z)) * CELL_CM + CELL_CM / 2;
        int across = (line - (along_x ? land->tile.z : land->tile.x)) * CELL_CM +
                     inwards * (n % 2 ? TREE_INSET_CM : LAMP_INSET_CM);
        PointCm foot = along_x ? (PointCm){along, across} : (PointCm){across, along};
        if (n % 2 == 0) {
            site_plan_lamp(land->plan, foot);
        } else if (has_trees) {
            uint64_t random = cell_random(options->seed, start + n, line);
            plant_tree(land, foot.x, foot.z, pick(random >> 42, 270, 340), random);
        }
    }
}

static void floodlight_site(Landscape *land, const CityBlock *block) {
    GroundRect site = area_in_tile(land, block->site);
    for (int z = site.z0 + CELL_CM / 2; z < site.z1; z += FLOODLIGHT_PITCH_CM) {
        for (int x = site.x0 + CELL_CM / 2; x < site.x1; x += FLOODLIGHT_PITCH_CM) {
            site_plan_floodlight(land->plan, (PointCm){x, z});
        }
    }
}

static bool lay_block(void *context, const District *district, const CityBlock *block) {
    Landscape *land = context;
    GroundDetail detail = land->plan->detail;
    if (detail != GROUND_LAMPS) {
        (zone_is_open(block->zone) ? lay_open_block : lay_built_block)(land, block);
    } else if (block->square) {
        floodlight_site(land, block);
    }
    for (Facing side = 0; detail != GROUND_FAR && block->zone <= ZONE_PARK && side < FACING_UP;
         side++) {
        line_avenue(land, district, block, side);
    }
    return !land->plan->out_of_memory;
}

void plan_metro_site(CitySource *source, const GroundQuery *query, SitePlan *plan) {
    CellRect cells = square_cells(&source->options, (TileSquare){query->tile_x, query->tile_z, 1});
    Landscape land = {metro_of(&source->options), cells, plan, source, query};
    metro_visit_blocks(&land.metro, cells, lay_block, &land);
    lay_river(&land);
}

typedef struct SpotSearch {
    int x, z; // centimetres
    Cover cover;
} SpotSearch;

static bool misses_spot(void *context, const District *district, const CityBlock *block) {
    (void)district;
    SpotSearch *search = context;
    CityCell cell = {search->x / CELL_CM, search->z / CELL_CM};
    if (!rect_holds(block->ground, cell)) {
        return true;
    }
    if (zone_is_open(block->zone)) {
        search->cover = open_block_cover(block, search->x, search->z);
    } else if (block->zone != ZONE_DOWNTOWN && !block->square && rect_holds(block->site, cell)) {
        search->cover = COVER_GARDEN;
    }
    return false;
}

GroundSpot metro_spot(CitySource *source, PointXZ place) {
    Metro metro = metro_of(&source->options);
    SpotSearch search = {(int)(place.x * 100), (int)(place.z * 100), COVER_STREET};
    GroundSpot spot;
    if (river_spot(&metro, search.x, search.z, &spot)) {
        return spot;
    }
    metro_visit_blocks(&metro, (CellRect){search.x / CELL_CM, search.z / CELL_CM, 1, 1},
                       misses_spot, &search);
    return (GroundSpot){search.cover, 0};
}
