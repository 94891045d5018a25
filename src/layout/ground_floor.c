#include "building/cells.h"
#include "layout/source.h"

#include <math.h>

void plan_turned_rect(SitePlan *plan, const GroundQuery *query, int layer, TurnedRect rect,
                      PointCm corners[4]) {
    for (int i = 0; i < 4; i++) {
        Vec3 own = {i & 2 ? rect.size.x : 0, 0, (i + 1) & 2 ? rect.size.z : 0};
        Vec3 point = point_to_world(&rect.space, own);
        corners[i] = (PointCm){(int32_t)lround(point.x * 100) - query->tile_x * TILE_CM,
                               (int32_t)lround(point.z * 100) - query->tile_z * TILE_CM};
    }
    site_plan_ring(plan, layer, corners, 4);
}

void plan_ground_floor(SitePlan *plan, const GroundQuery *query, const Building *building) {
    if (plan->detail != GROUND_FINE) {
        return;
    }
    BuildingSpace space = building_space(building);
    PointCm corners[4];
    if (building->edited) {
        CellSet cells;
        cells_of_storey(&cells, building->edited, 0);
        for (Block block; cells_take_rectangle(&cells, &cells, &block);) {
            plan_turned_rect(plan, query, FLOOR_LAYER, block_rect(space, block), corners);
        }
    }
    for (int i = 0; !building->edited && i < building->massing.block_count; i++) {
        plan_turned_rect(plan, query, FLOOR_LAYER, block_rect(space, building->massing.blocks[i]),
                         corners);
    }
}
