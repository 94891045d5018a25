// Pavements, and the order of the ground's parts.
#include "mesh/ground.h"

#include "mesh/ground_site.h"

// At most half a cell, so that pavements meet only where lots touch.
static int pavement_width(const CityOptions *options) {
    return options->road == 1 ? 60 : 140;
}

static GroundRect paved_area(const GroundSite *site, Lot lot) {
    int x = lot.x - site->origin_x;
    int z = lot.z - site->origin_z;
    return area_grown(area_of_cells(x, z, x + lot.width, z + lot.depth),
                      pavement_width(site->options));
}

static bool find_stored(GroundSite *site, const TilesAround *around) {
    GroundRect tile = area_of_cells(-1, -1, TILE_CELLS + MAX_LOT_CELLS, TILE_CELLS + MAX_LOT_CELLS);
    for (int t = 0; t < around->count; t++) {
        for (int i = 0; i < around->tiles[t]->count; i++) {
            const Building *building = &around->tiles[t]->buildings[i];
            GroundRect area = paved_area(site, building->lot);
            if (building->revision && areas_overlap(area, tile) &&
                !array_push(&site->stored, area)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_blocks(const Massing *massing, int x, int z, GroundRectList *holes) {
    for (int i = 0; i < massing->block_count; i++) {
        Block b = massing->blocks[i];
        if (!array_push(holes, area_of_cells(x + b.x0, z + b.z0, x + b.x1, z + b.z1))) {
            return false;
        }
    }
    return true;
}

static bool add_floor_runs(const Plan *plan, int x, int z, GroundRectList *holes) {
    for (int row = 0; row < plan->depth; row++) {
        for (int start = 0, end = 0; start < plan->width; start = ++end) {
            while (plan_cell(plan, 0, end, row) != CELL_OUTSIDE) {
                end++;
            }
            GroundRect run = area_of_cells(x + start, z + row, x + end, z + row + 1);
            if (end > start && !array_push(holes, run)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_ground_floor(const GroundSite *site, const Building *building,
                             GroundRectList *holes) {
    int x = building->lot.x - site->origin_x;
    int z = building->lot.z - site->origin_z;
    return building->edited ? add_floor_runs(building->edited, x, z, holes)
                            : add_blocks(&building->massing, x, z, holes);
}

// Where lots touch, a pavement gives way to the other building, and to its pavement too if that
// lot's corner comes first.
static bool add_neighbours(const GroundSite *site, const TilesAround *around, Lot lot,
                           GroundRectList *holes) {
    GroundRect area = paved_area(site, lot);
    for (int t = 0; t < around->count; t++) {
        for (int i = 0; i < around->tiles[t]->count; i++) {
            const Building *neighbour = &around->tiles[t]->buildings[i];
            Lot other = neighbour->lot;
            GroundRect other_area = paved_area(site, other);
            if (!areas_overlap(area, other_area) || (other.x == lot.x && other.z == lot.z)) {
                continue;
            }
            bool first = other.z < lot.z || (other.z == lot.z && other.x < lot.x);
            if (first ? !array_push(holes, other_area)
                      : site->fine && !add_ground_floor(site, neighbour, holes)) {
                return false;
            }
        }
    }
    return true;
}

// A coarse pavement is one sheet under the building, whose ground floor cannot be seen from afar.
// A fine one is cut round it. A sunken sheet then hides the road until the building has risen.
static bool add_pavement(const GroundSite *site, const TilesAround *around,
                         const Building *building, GroundRectList *holes) {
    GroundRect area = paved_area(site, building->lot);
    holes->count = 0;
    bool ok = !touches_stored(site, area) || add_neighbours(site, around, building->lot, holes);
    if (ok && site->fine) {
        ok = pave_kerbs(site->mesh, area, holes->items, holes->count) &&
             add_ground_floor(site, building, holes) &&
             pave_sheet(site->mesh, area_grown(area, -pavement_width(site->options)), -KERB_CM,
                        MATERIAL_PAVING);
    }
    return ok && pave_area(site->mesh, area, MATERIAL_PAVING, holes->items, holes->count);
}

bool ground_mesh(City *city, int tile_x, int tile_z, GroundDetail detail, Mesh *mesh) {
    GroundSite site = {.options = city_options(city),
                       .origin_x = tile_x * TILE_CELLS,
                       .origin_z = tile_z * TILE_CELLS,
                       .fine = detail == GROUND_FINE,
                       .mesh = mesh};
    const Tile *tile = city_tile(city, tile_x, tile_z);
    TilesAround around = {0};
    GreenList greens = {0};
    GroundRectList holes = {0};
    bool ok = tile && placement_index(&mesh->placements, placement_at(0, 0)) == 0 &&
              tile_greens(city, tile_x, tile_z, &greens);
    if (ok && city_entry_count(city) > 0) {
        ok = tiles_around(city, tile_x, tile_z, 2, &around) && find_stored(&site, &around);
    }
    ok = ok && ground_verges(&site) && ground_parks(&site, &greens);
    for (int i = 0; ok && i < tile->count; i++) {
        ok = add_pavement(&site, &around, &tile->buildings[i], &holes);
    }
    array_free(&holes);
    array_free(&greens);
    array_free(&site.stored);
    return ok;
}
