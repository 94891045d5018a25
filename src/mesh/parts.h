// The parts of a building other than its external walls. Each appends to the builder.
#pragma once

#include "building/proxy.h"
#include "mesh/builder.h"

// Of the storey below the level: walls with a floor on both sides, and walls with none.
void add_partitions(Builder *builder, const Level *level);
void add_free_walls(Builder *builder, const Level *level);

// The slab's faces: roof, floor, ceiling, the underside of an overhang, and thresholds.
void add_slab(Builder *builder, const Level *level);

// Along the slab's outline: parapets on the roof, and the slab's edge where no wall hides it.
void add_slab_edges(Builder *builder, const Level *level);

// The stairs that rise to the level, and their wells.
void add_stairs(Builder *builder, const Level *level, const Plan *plan);

// Under a building whose own placement is `origin`.
void add_foundation(Builder *builder, const Building *building, Placement origin, bool steps);

// The proxy's boxes, none higher than `floors`.
void add_boxes(Builder *builder, const Building *building, int floors);

// The pitched roofs on the storeys below `limit`, but for the last of those.
void add_plan_roofs(Builder *builder, const Look *look, const Plan *plan, int limit, bool eaves);

void add_roof_structures(Builder *builder, const Building *building, int level);

// A footprint's boxes that are `on_roof`. `origin` is at its lot's corner.
void add_roof_plant(Builder *builder, const Proxy *proxy, Placement origin);

// Turned as a box is, at a place in its own axes and a height, both in metres.
Placement placement_on_box(Placement origin, const ProxyBox *box, PointXZ own, double y,
                           const uint8_t tint[3]);

// The cells of row z where stairs come up through the slab. Stairs under a roof have no well.
static inline uint64_t well_row(const Level *level, int z) {
    return level->below->stairs[z] & level->above->lines[ALONG_X][z].high;
}
