// A massing as a plan: its cells, external walls and entrance. Pure: any thread.
#pragma once

#include "building/options.h"
#include "building/plan.h"

// The disjoint blocks that make up one storey. The first holds the core.
typedef struct StoreyBlocks {
    Block blocks[MAX_BLOCKS];
    int count;
} StoreyBlocks;

StoreyBlocks storey_blocks(const Massing *massing, int storey);

// False when memory runs out.
bool generate_outline(const Building *building, Plan *plan);

// A generated building's whole plan: its outline with rooms, doors and stairs. Pure: any thread.
// False when memory runs out.
bool generate_plan(const CityOptions *options, const Building *building, Plan *plan);
