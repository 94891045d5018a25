// The grid's pavements, and the order of its ground's parts.
#include "building/massing.h"
#include "layout/entries.h"
#include "layout/grid/site.h"

const GroundLayer GRID_LAYERS[GRID_LAYER_COUNT] = {
    STREET_GRID_LAYERS,
    [GRID_PAVEMENT] = {UNTINTED(MATERIAL_PAVING), .level = 0},
    [GRID_LAWN] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [GRID_PLAZA] = {UNTINTED(MATERIAL_PLAZA), .level = 0},
    [GRID_PATH] = {UNTINTED(MATERIAL_PLAZA), LAYER_CM, .role = LAYER_DECAL},
};

// Those that reach the tile with their roads.
static bool lots_near(CitySource *source, const GridSite *site, LotList *lots) {
    enum { USUAL_LOTS = 1024 };
    const CityOptions *options = &source->options;
    CellRect near = rect_grown((CellRect){site->origin_x, site->origin_z, TILE_CELLS, TILE_CELLS},
                               options->road);
    int reach = options->lot.max;
    TileRange range = tiles_under(options, (CellRect){near.x - reach, near.z - reach,
                                                      near.width + reach, near.depth + reach});
    bool found = array_reserve(lots, USUAL_LOTS);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; found && x <= range.x1; x++) {
            found = source->rules->tile_lots(source, x, z, lots);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < lots->count; i++) {
        Lot lot = lots->items[i].lot;
        lots->items[kept] = lots->items[i];
        kept += rects_overlap((CellRect){lot.x, lot.z, lot.width, lot.depth}, near);
    }
    lots->count = kept;
    return found;
}

static void plan_pavement(const GridSite *site, const GroundQuery *query, Lot lot) {
    int x = lot.x - site->origin_x, z = lot.z - site->origin_z;
    site_plan_rect(site->plan, GRID_PAVEMENT,
                   area_grown(area_of_cells(x, z, x + lot.width, z + lot.depth),
                              grid_pavement_cm(site->options)));
    if (site->plan->detail == GROUND_FINE) {
        Building building;
        generate_building(site->options, lot, &building);
        plan_ground_floor(site->plan, query, &building);
    }
}

void plan_grid_site(CitySource *source, const GroundQuery *query, SitePlan *plan) {
    GridSite site = {&source->options, query->tile_x * TILE_CELLS, query->tile_z * TILE_CELLS,
                     plan};
    if (plan->detail != GROUND_FAR) {
        plan_verges(&site);
    }
    if (plan->detail == GROUND_LAMPS) {
        return;
    }
    LotList lots = {0}, kept = {0}, *standing = query->entries ? &kept : &lots;
    CoverRects greens = {0};
    plan->out_of_memory |= !lots_near(source, &site, &lots);
    for (size_t i = 0; query->entries && i < lots.count; i++) {
        plan->out_of_memory |= !entries_displace(query->entries, source, lots.items[i]) &&
                               !array_push(&kept, lots.items[i]);
    }
    size_t generated = find_greens(&site, &lots, standing, query->entries, &greens);
    plan_parks(&site, &greens, generated);
    for (size_t i = 0; plan->detail >= GROUND_COARSE && i < standing->count; i++) {
        plan_pavement(&site, query, standing->items[i].lot);
    }
    array_free(&lots);
    array_free(&kept);
    array_free(&greens);
}
