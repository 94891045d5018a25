// The grid's pavements, and the order of its ground's parts.
#include "city/grid/ground.h"

#include "city/grid/site.h"

// A coarse pavement is one sheet under the building, whose ground floor cannot be seen from afar.
// A fine one is cut round it.
static bool add_pavement(const GroundSite *site, const Building *building) {
    Lot lot = building->lot;
    int x = lot.x - site->origin_x, z = lot.z - site->origin_z;
    GroundRect area = area_grown(area_of_cells(x, z, x + lot.width, z + lot.depth),
                                 grid_pavement_cm(site->options));
    TintedMaterial paving = untinted(MATERIAL_PAVING);
    return site->fine ? pave_kerbs(site->ground, area, NULL, 0) &&
                            pave_round_massing(site->ground, area, paving, &building->massing, x, z)
                      : pave_sheet(site->ground, area, 0, paving);
}

bool grid_ground(CitySource *source, const GroundQuery *query, Ground *ground) {
    GroundSite site = {.options = &source->options,
                       .origin_x = query->tile_x * TILE_CELLS,
                       .origin_z = query->tile_z * TILE_CELLS,
                       .fine = query->detail == GROUND_FINE,
                       .ground = ground};
    TileGreens greens = {0};
    bool ok =
        find_greens(source, query, &greens) && ground_verges(&site) && ground_parks(&site, &greens);
    greens_free(&greens);
    for (size_t i = 0; ok && i < query->building_count; i++) {
        ok = add_pavement(&site, &query->buildings[i]);
    }
    return ok;
}

bool grid_land_cover(CitySource *source, const GroundQuery *query, LandCover *greens) {
    TileGreens found = {0};
    bool ok = find_greens(source, query, &found) && array_reserve(greens, found.parts.count);
    for (size_t i = 0; ok && i < found.parts.count; i++) {
        greens->items[greens->count++] = found.parts.items[i];
    }
    greens_free(&found);
    return ok;
}
