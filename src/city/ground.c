// A tile's ground: the source's, with the stored buildings and their pavements let into it.
#include "city/cells.h"
#include "city/cutting.h"
#include "city/land_cover.h"
#include "city/state.h"
#include "ground/paving.h"

typedef struct StoredGround {
    City *city;
    CellRect tile;
    bool fine;
    double pavement; // metres
    Ground *ground;
    size_t first;          // of the faces that are being cut
    const Building *owner; // of the pavement that is being laid
} StoredGround;

static TurnedRect in_tile(const StoredGround *work, TurnedRect rect) {
    rect.space.corner.x -= work->tile.x * CELL_METRES;
    rect.space.corner.z -= work->tile.z * CELL_METRES;
    return rect;
}

static TurnedRect paved_rect(const StoredGround *work, const Building *building) {
    return turned_rect_grown(lot_rect(building), work->pavement);
}

static bool cut_out(const StoredGround *work, TurnedRect hole) {
    return ground_cut_out(work->ground, work->first, in_tile(work, hole));
}

static bool fails_to_make_way(void *context, const Stored *stored) {
    const Building *building = &stored->building;
    return building->lot.floors > 0 && !cut_out(context, paved_rect(context, building));
}

// With room for a pavement all round.
static CellRect cells_near(const StoredGround *work, const GroundFace *face) {
    GroundRect area = face_bounds(face);
    return (CellRect){work->tile.x + area.x0 / CELL_CM - 2, work->tile.z + area.z0 / CELL_CM - 2,
                      (area.x1 - area.x0) / CELL_CM + 5, (area.z1 - area.z0) / CELL_CM + 5};
}

static bool make_way(StoredGround *work, size_t first) {
    Ground *ground = work->ground;
    size_t end = ground->faces.count;
    for (size_t i = first; i < end; i++) {
        GroundFace face = ground->faces.items[i];
        work->first = ground->faces.count;
        if (!array_push(&ground->faces, face) ||
            entries_search(&work->city->entries, cells_near(work, &face), fails_to_make_way,
                           work)) {
            return false;
        }
    }
    ground_drop_faces(ground, first, end);
    return true;
}

static bool is_under_prop(void *context, const Stored *stored) {
    return stored->building.lot.floors > 0 &&
           building_meets(&stored->building, *(const TurnedRect *)context);
}

static void clear_props(const StoredGround *work, size_t first) {
    Ground *ground = work->ground;
    size_t kept = first;
    for (size_t i = first; i < ground->props.count; i++) {
        Prop prop = ground->props.items[i];
        PointXZ foot = {work->tile.x * CELL_METRES + prop.x / 100.0,
                        work->tile.z * CELL_METRES + prop.z / 100.0};
        TurnedRect reach = rect_around(foot, max_real(prop.radius / 100.0, work->pavement));
        if (!entries_search(&work->city->entries, turned_rect_cells(reach), is_under_prop,
                            &reach)) {
            ground->props.items[kept++] = prop;
        }
    }
    ground->props.count = kept;
}

static bool cut_out_ground_floor(const StoredGround *work, const Building *building) {
    BuildingSpace space = building_space(building);
    bool ok = true;
    if (building->edited) {
        CellSet cells;
        cells_of_storey(&cells, building->edited, 0);
        for (Block block; ok && cells_take_rectangle(&cells, &cells, &block);) {
            ok = cut_out(work, block_rect(space, block));
        }
    }
    for (int i = 0; ok && !building->proxy && i < building->massing.block_count; i++) {
        ok = cut_out(work, block_rect(space, building->massing.blocks[i]));
    }
    return ok;
}

// A pavement gives way to ground floors where they can be seen, and to the pavements of the stored
// buildings whose corners come first.
static bool give_way(void *context, const Building *other) {
    const StoredGround *work = context;
    if (other->revision && building_id(other) < building_id(work->owner)) {
        return cut_out(work, paved_rect(work, other));
    }
    return !work->fine || cut_out_ground_floor(work, other);
}

// Lays a pavement in the building's own space, and then turns it into the tile's.
static bool lay_pavement(const StoredGround *work, const Building *building) {
    Ground *ground = work->ground;
    GroundRect lot = area_of_cells(0, 0, building->lot.width, building->lot.depth);
    GroundRect area = area_grown(lot, work->city->limits.pavement_cm);
    if (!pave_sheet(ground, area, 0, untinted(MATERIAL_PAVING)) ||
        (work->fine && !pave_kerbs(ground, area, NULL, 0))) {
        return false;
    }
    BuildingSpace space = in_tile(work, lot_rect(building)).space;
    for (size_t i = work->first; i < ground->faces.count; i++) {
        for (GroundPoint *at = ground->faces.items[i].corners, *end = at + 4; at < end; at++) {
            Vec3 point = point_to_map(&space, (Vec3){at->x / 100.0, 0, at->z / 100.0});
            *at = (GroundPoint){(int32_t)lround(point.x * 100), at->y,
                                (int32_t)lround(point.z * 100)};
        }
    }
    return true;
}

// A tile has the part of each pavement that lies in it, or beyond the map's edge next to it.
static TurnedRect tile_frame(const StoredGround *work) {
    int before_x = work->tile.x == 0, before_z = work->tile.z == 0;
    const CityOptions *options = city_options(work->city);
    return turned_cells(space_at(-before_x, -before_z, (Shift){0}, 0),
                        before_x + TILE_CELLS + (work->tile.x + TILE_CELLS >= options->width),
                        before_z + TILE_CELLS + (work->tile.z + TILE_CELLS >= options->depth));
}

// A sunken sheet hides the road until the building has risen.
static bool fails_to_pave(void *context, const Stored *stored) {
    StoredGround *work = context;
    const Building *building = work->owner = &stored->building;
    size_t first = work->first = work->ground->faces.count;
    if (building->lot.floors == 0) {
        return false;
    }
    TurnedRect near = turned_rect_grown(lot_rect(building), 2.5 * work->pavement);
    bool ok = lay_pavement(work, building) && city_visit_area(work->city, near, give_way, work);
    if (ok && work->fine) {
        work->first = work->ground->faces.count;
        ok = lay_pavement(work, building);
        work->ground->faces.count = work->first + ok;
        for (int i = 0; ok && i < 4; i++) {
            work->ground->faces.items[work->first].corners[i].y = -KERB_CM;
        }
    }
    return !(ok && ground_crop(work->ground, first, tile_frame(work)));
}

static GroundQuery query_for(const City *city, int tile_x, int tile_z) {
    bool near_entries = entries_revision(&city->entries, tile_x, tile_z) != 0;
    return (GroundQuery){tile_x, tile_z, .entries = near_entries ? &city->entries : NULL};
}

static bool lay_ground(City *city, int tile_x, int tile_z, GroundDetail detail, bool fringe,
                       Ground *ground) {
    const Tile *tile = city_tile(city, tile_x, tile_z);
    if (!tile) {
        return false;
    }
    GroundQuery query = query_for(city, tile_x, tile_z);
    query.detail = detail;
    query.fringe = fringe;
    query.buildings = tile->buildings;
    query.building_count = (size_t)tile->count;
    while (query.building_count > 0 && tile->buildings[query.building_count - 1].revision) {
        query.building_count--;
    }
    size_t first_face = ground->faces.count, first_prop = ground->props.count;
    if (!city->source.rules->ground(&city->source, &query, ground)) {
        return false;
    }
    if (!query.entries) {
        return true;
    }
    StoredGround work = {city,
                         {tile_x * TILE_CELLS, tile_z * TILE_CELLS, TILE_CELLS, TILE_CELLS},
                         query.detail == GROUND_FINE,
                         city->limits.pavement_cm / 100.0,
                         .ground = ground};
    clear_props(&work, first_prop);
    return make_way(&work, first_face) &&
           !entries_search(&city->entries, rect_grown(work.tile, 1), fails_to_pave, &work);
}

bool city_ground(City *city, int tile_x, int tile_z, GroundDetail detail, Ground *ground) {
    return lay_ground(city, tile_x, tile_z, detail, false, ground);
}

bool city_ground_fringe(City *city, int tile_x, int tile_z, Ground *ground) {
    return lay_ground(city, tile_x, tile_z, GROUND_FINE, true, ground);
}

bool tile_land_cover(City *city, int tile_x, int tile_z, LandCover *cover) {
    GroundQuery query = query_for(city, tile_x, tile_z);
    return city->source.rules->cover(&city->source, &query, cover);
}
