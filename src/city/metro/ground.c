// The order of a metro's ground, the trees and lamps of its avenues, and its cutting into tiles.
#include "city/metro/ground.h"

#include "city/cutting.h"
#include "city/metro/parks.h"
#include "city/metro/river.h"
#include "city/metro/yards.h"

typedef struct TileLandscape {
    Landscape land;
    const CitySource *source;
    const Entries *entries;
} TileLandscape;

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
        uint64_t random = cell_random(options->seed, start + n, line);
        if (n % 2 == 0) {
            stand_lamp(land, along_x ? along : across, along_x ? across : along);
        } else if (has_trees) {
            plant_tree(land, along_x ? along : across, along_x ? across : along,
                       pick(random >> 42, 270, 340), random);
        }
    }
}

static bool lay_block(void *context, const District *district, const CityBlock *block) {
    TileLandscape *tile = context;
    Landscape *land = &tile->land;
    size_t first_face = land->ground->faces.count, first_prop = land->ground->props.count;
    if (zone_is_open(block->zone)) {
        lay_open_block(land, block);
    } else {
        lay_built_block(land, tile->source, tile->entries, block);
    }
    if (land->fine && district->use == DISTRICT_TOWN) {
        land->out_of_memory |=
            !pave_kerbs(land->ground, area_in_tile(land, block->ground), NULL, 0);
    }
    for (Facing side = 0; !land->far && block->zone <= ZONE_PARK && side < FACING_UP; side++) {
        line_avenue(land, district, block, side);
    }
    if (block->by_river) {
        clear_river(land, first_face, first_prop);
    }
    return !land->out_of_memory;
}

static bool lay_tile(const CitySource *source, const GroundQuery *query, bool far, Ground *ground) {
    CellRect cells = square_cells(&source->options, (TileSquare){query->tile_x, query->tile_z, 1});
    TileLandscape tile = {{metro_of(&source->options), cells, !far && query->detail == GROUND_FINE,
                           far, ground, false},
                          source,
                          query->entries};
    metro_visit_blocks(&tile.land.metro, cells, lay_block, &tile);
    lay_river(&tile.land);
    return !tile.land.out_of_memory;
}

bool metro_ground(CitySource *source, const GroundQuery *query, Ground *ground) {
    enum { TILE_CM = TILE_CELLS * CELL_CM };
    size_t first = ground->faces.count;
    if (!lay_tile(source, query, false, ground)) {
        return false;
    }
    // Faces that cross the tile's edge go to the end, where they are cropped together.
    size_t inside = first, end = ground->faces.count;
    GroundFace *faces = ground->faces.items;
    for (size_t i = first; i < end;) {
        GroundFace face = faces[i];
        GroundRect area = face_bounds(&face);
        if (max_int(area.x0, area.z0) > TILE_CM || min_int(area.x1, area.z1) < 0) {
            faces[i] = faces[--end];
            continue;
        }
        if (min_int(area.x0, area.z0) >= 0 && max_int(area.x1, area.z1) <= TILE_CM) {
            faces[i] = faces[inside];
            faces[inside++] = face;
        }
        i++;
    }
    ground->faces.count = end;
    return ground_crop(ground, inside,
                       turned_cells(space_at(0, 0, (Shift){0}, 0), TILE_CELLS, TILE_CELLS));
}

static uint8_t nearest_cell(int cm, int cells) {
    return (uint8_t)clamp_int((cm + CELL_CM / 2 - 11) / CELL_CM, 0, cells);
}

static bool add_rect(LandCover *cover, CoverRect rect) {
    return rect.x0 >= rect.x1 || rect.z0 >= rect.z1 || array_push(cover, rect);
}

// Cuts a rect that lies on top out of those from `first` on.
static bool uncover(LandCover *cover, size_t first, CoverRect top) {
    for (size_t i = cover->count; i-- > first;) {
        CoverRect under = cover->items[i];
        if (under.x0 >= top.x1 || top.x0 >= under.x1 || under.z0 >= top.z1 || top.z0 >= under.z1) {
            continue;
        }
        uint8_t x0 = (uint8_t)max_int(under.x0, top.x0), x1 = (uint8_t)min_int(under.x1, top.x1);
        cover->items[i] = cover->items[--cover->count];
        if (!add_rect(cover, (CoverRect){under.x0, under.z0, x0, under.z1, under.tinted}) ||
            !add_rect(cover, (CoverRect){x1, under.z0, under.x1, under.z1, under.tinted}) ||
            !add_rect(cover, (CoverRect){x0, under.z0, x1, top.z0, under.tinted}) ||
            !add_rect(cover, (CoverRect){x0, top.z1, x1, under.z1, under.tinted})) {
            return false;
        }
    }
    return true;
}

bool metro_land_cover(CitySource *source, const GroundQuery *query, LandCover *cover) {
    CellRect cells = square_cells(&source->options, (TileSquare){query->tile_x, query->tile_z, 1});
    Ground ground = {0};
    size_t first = cover->count;
    bool ok = lay_tile(source, query, true, &ground);
    for (size_t i = 0; ok && i < ground.faces.count; i++) {
        const GroundPoint *at = ground.faces.items[i].corners;
        CoverRect rect = {
            nearest_cell(at[0].x, cells.width), nearest_cell((at[0].z + at[3].z) / 2, cells.depth),
            nearest_cell(at[2].x, cells.width), nearest_cell((at[1].z + at[2].z) / 2, cells.depth),
            ground.faces.items[i].tinted};
        if (rect.x0 < rect.x1 && rect.z0 < rect.z1) {
            ok = (at[0].y <= 0 || uncover(cover, first, rect)) && add_rect(cover, rect);
        }
    }
    ground_free(&ground);
    return ok;
}

typedef struct SpotSearch {
    int x, z; // centimetres
    Cover cover;
} SpotSearch;

static bool misses_spot(void *context, const District *district, const CityBlock *block) {
    (void)district;
    SpotSearch *search = context;
    MapCell cell = {search->x / CELL_CM, search->z / CELL_CM};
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
