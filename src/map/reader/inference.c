// Heights that a building's tags imply, given its shape and the ways around it.
#include "map/reader/stages.h"

#include "building/footprint.h"
#include "map/cover.h"
#include "map/form.h"
#include "map/reader/passages.h"
#include "map/reader/rings.h"

static const float SKYBRIDGE_UNDERSIDE = 5.5F, SKYBRIDGE_STOREY = 3.3F, WIDEST_SKYBRIDGE = 12;

// The angle is that of the slopes, so the rise depends on which way they run.
static void rise_by_angle(const Map *map, MapBuilding *building) {
    BuildingTraits *traits = &building->traits;
    RoofShape shape = traits->roof - 1U;
    bool straight = shape == ROOF_GABLED || shape == ROOF_HIPPED || shape == ROOF_PYRAMIDAL ||
                    shape == ROOF_SKILLION || shape == ROOF_HALF_HIPPED ||
                    shape == ROOF_SIDE_HIPPED;
    SmallPolygon small;
    if (!straight || !small_polygon(map, &building->polygon, &small)) {
        return;
    }
    Footprint footprint = {
        .polygon = small.polygon,
        .roof_direction =
            (int16_t)(traits->roof_direction ? traits->roof_direction % 360 : ANY_DIRECTION),
        .roof_shape = (uint8_t)shape,
        .ridge_across = traits->roof_across};
    traits->roof_height =
        (float)(footprint_roof_run(&footprint) / 100 * tan(radians(traits->roof_angle)));
}

// Mappers count a skybridge's levels, and often its height, from its own floor.
static void raise_skybridge(BuildingTraits *traits) {
    float underside = fmaxf(traits->min_height, traits->min_level * CELL_METRES);
    if (underside == 0) {
        underside =
            SKYBRIDGE_UNDERSIDE + SKYBRIDGE_STOREY * fminf(fmaxf((float)traits->layer - 1, 0), 4);
        float walls = fmaxf(traits->levels, 1) * CELL_METRES;
        underside = traits->height > underside + 2
                        ? fmaxf(traits->height - walls, SKYBRIDGE_UNDERSIDE)
                        : underside;
        traits->min_height = underside;
    }
    if (traits->height > 0 && traits->height <= underside) {
        traits->height += underside;
    } else if (traits->height == 0 && (traits->min_level == 0 || traits->levels == 0)) {
        traits->height = underside + fmaxf(traits->levels, 1) * CELL_METRES;
    }
}

static bool infer_underside(const Map *map, MapBuilding *building) {
    BuildingTraits *traits = &building->traits;
    bool raised = traits->min_height > 0 || traits->min_level > 0, crosses = false;
    if (!raised && traits->layer > 0 && !building->part && traits->use != USE_CANOPY &&
        building->breadth < WIDEST_SKYBRIDGE && traits->levels <= 2 &&
        !way_beneath(map, &building->polygon, ROADS | 1 << LINE_RAIL, &crosses)) {
        return false;
    }
    if (traits->levels > 0 && traits->levels <= traits->min_level) {
        traits->levels += traits->min_level;
    }
    bool too_few = traits->height == 0 && traits->levels > 0 && traits->min_level == 0 &&
                   traits->levels * CELL_METRES <= traits->min_height;
    if (traits->structure == STRUCTURE_SKYBRIDGE || crosses || too_few) {
        raise_skybridge(traits);
    }
    return true;
}

bool infer_forms(Map *map) {
    for (size_t i = 0; i < map->buildings.count; i++) {
        MapBuilding *building = &map->buildings.items[i];
        BuildingTraits *traits = &building->traits;
        if (traits->roof && traits->roof_angle > 0 && traits->roof_height == 0) {
            rise_by_angle(map, building);
        }
        if (traits->wall_less && !building->part) {
            traits->use = USE_CANOPY;
        }
        if (!infer_underside(map, building)) {
            return false;
        }
    }
    return true;
}

static void test_corners(Map *map, uint32_t index) {
    MapBuilding *building = &map->buildings.items[index];
    MapPath ring = map_path(map, building->polygon.first_ring);
    uint32_t wet = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        wet += area_at(map, ring.points[i]) == AREA_WATER;
    }
    building->wading = wet > 0;
    building->afloat = wet == ring.count && building->owner == index && !building->remainder;
}

void find_buildings_in_water(Map *map) {
    for (int z = 0; z < map->tiles_z; z++) {
        for (int x = 0; x < map->tiles_x; x++) {
            TileList areas = map_tile_list(map, &map->tile_areas, x, z);
            TileList buildings = map_tile_list(map, &map->tile_buildings, x, z);
            for (uint32_t b = 0; b < buildings.count; b++) {
                MapBox box = map->buildings.items[buildings.items[b]].polygon.box;
                bool near = false;
                for (uint32_t a = 0; !near && a < areas.count; a++) {
                    const MapArea *area = &map->areas.items[areas.items[a]];
                    near = area->kind == AREA_WATER && boxes_meet(area->polygon.box, box);
                }
                if (near) {
                    test_corners(map, buildings.items[b]);
                }
            }
        }
    }
}
