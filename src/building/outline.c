#include "building/outline.h"

#include <string.h>

static bool block_contains(Block outer, Block inner) {
    return outer.x0 <= inner.x0 && outer.z0 <= inner.z0 && outer.x1 >= inner.x1 &&
           outer.z1 >= inner.z1;
}

StoreyBlocks storey_blocks(const Massing *massing, int storey) {
    StoreyBlocks blocks = {{massing->blocks[0]}, 1};
    for (int i = 1; i < massing->block_count; i++) {
        Block block = massing->blocks[i];
        if (block.floors > storey) {
            bool swallows_core = block_contains(block, blocks.blocks[0]);
            blocks.blocks[swallows_core ? 0 : blocks.count++] = block;
        }
    }
    return blocks;
}

static void lay_floor(Plan *plan, int storey, Block block) {
    uint8_t *first = plan_at(plan, storey, 2 * block.x0 + 1, 2 * block.z0 + 1);
    size_t length = 2 * (size_t)(block.x1 - block.x0) - 1;
    for (size_t i = 0; i < length; i += 2) {
        first[i] = CELL_FLOOR;
    }
    for (int z = block.z0 + 1; z < block.z1; z++) {
        memcpy(plan_at(plan, storey, 2 * block.x0 + 1, 2 * z + 1), first, length);
    }
}

static uint8_t facade_edge(uint8_t rhythm, int city_cell) {
    return rhythm_has_window(rhythm, city_cell) ? EDGE_WINDOW : EDGE_PLAIN;
}

// A side that two blocks share is raised by the first and taken down again by the second.
static void raise_walls(const Building *building, Plan *plan, int storey, Block block) {
    for (int x = block.x0; x < block.x1; x++) {
        uint8_t edge = facade_edge(building->massing.windows_x, building->lot.x + x);
        *plan_edge_along_x(plan, storey, x, block.z0) ^= edge;
        *plan_edge_along_x(plan, storey, x, block.z1) ^= edge;
    }
    for (int z = block.z0; z < block.z1; z++) {
        uint8_t edge = facade_edge(building->massing.windows_z, building->lot.z + z);
        *plan_edge_along_z(plan, storey, block.x0, z) ^= edge;
        *plan_edge_along_z(plan, storey, block.x1, z) ^= edge;
    }
}

static bool starts_tier(const Massing *massing, int storey) {
    bool starts = storey == 0;
    for (int i = 1; i < massing->block_count; i++) {
        starts |= massing->blocks[i].floors == storey;
    }
    return starts;
}

bool generate_outline(const Building *building, Plan *plan) {
    const Massing *massing = &building->massing;
    if (!plan_reset(plan, building->lot.width, building->lot.depth, building->lot.floors)) {
        return false;
    }
    for (int storey = 0; storey < plan->floors; storey++) {
        if (!starts_tier(massing, storey)) {
            memcpy(plan_at(plan, storey, 0, 0), plan_at(plan, storey - 1, 0, 0),
                   plan_storey_size(plan));
            continue;
        }
        StoreyBlocks blocks = storey_blocks(massing, storey);
        for (int i = 0; i < blocks.count; i++) {
            lay_floor(plan, storey, blocks.blocks[i]);
            raise_walls(building, plan, storey, blocks.blocks[i]);
        }
    }
    *plan_side(plan, 0, massing->entrance_x, massing->entrance_z, massing->entrance_facing) =
        EDGE_DOOR;
    return true;
}
