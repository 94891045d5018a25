#include "building/roof.h"

#include "building/cells.h"

const char *const ROOF_SHAPE_NAMES[ROOF_SHAPE_COUNT] = {
    "flat",  "gabled", "hipped",  "pyramidal", "skillion",    "dome",
    "onion", "round",  "gambrel", "mansard",   "half-hipped", "side_hipped"};

bool plan_roofs(const Plan *plan, BlockList *roofs) {
    CellSet above;
    cells_of_storey(&above, plan, 0);
    for (int storey = 0; storey < plan->floors; storey++) {
        CellSet open = above;
        cells_of_storey(&above, plan, storey + 1);
        for (int z = 0; z < plan->depth; z++) {
            open.rows[z] &= ~above.rows[z];
        }
        CellSet bare = open;
        for (Block block; cells_take_rectangle(&bare, &open, &block);) {
            block.floors = (uint8_t)(storey + 1);
            if (!array_push(roofs, block)) {
                return false;
            }
        }
    }
    return true;
}

Block massing_roof(const Massing *massing, int index) {
    Block block = massing->blocks[index], core = massing->blocks[0];
    if (block.floors == core.floors && core.x0 <= block.x0 && block.x1 <= core.x1) {
        block.z0 = (uint8_t)min_int(block.z0, core.z0);
        block.z1 = (uint8_t)max_int(block.z1, core.z1);
    } else if (block.floors == core.floors && core.z0 <= block.z0 && block.z1 <= core.z1) {
        block.x0 = (uint8_t)min_int(block.x0, core.x0);
        block.x1 = (uint8_t)max_int(block.x1, core.x1);
    }
    return block;
}
