// External walls. Their outer faces lie on the grid lines and they mitre only with each other;
// partitions, slabs and parapets then stop against them or pass behind.
#pragma once

#include "mesh/builder.h"

// How a wall ends, seen from outside.
typedef enum Corner {
    CORNER_CONVEX,
    CORNER_CONCAVE,
    CORNER_STRAIGHT, // it goes on in the same plane
    CORNER_FREE,     // the outline goes on without a wall
} Corner;

// An unbroken external wall, the same on each of some storeys.
typedef struct Facade {
    WallPlace place;
    uint64_t windows, doors; // bit i is the i-th cell from the left
    Corner corners[2];       // by End
    int first_storey;
} Facade;

typedef ARRAY(Facade) FacadeList;

// Replaces the list with the storey's external walls, ordered by facing, line and span.
bool facades_find(const Storey *storey, int index, FacadeList *facades);

// Carries `first_storey` up to the facades of `above` that repeat one of `below`, and drops those
// from `below`, which is left with the facades that end here.
void facades_continue(FacadeList *below, FacadeList *above);

// Cells first <= i < end from the facade's left, as a facade of their own.
Facade facade_part(const Facade *facade, Span cells);

static inline int facade_cells(const Facade *facade) {
    return facade->place.span.end - facade->place.span.first;
}

// How far the inner face passes the end of the outer one.
static inline int inner_overrun(Corner corner) {
    return corner == CORNER_CONVEX ? -WALL_CM : corner == CORNER_CONCAVE ? WALL_CM : 0;
}

// In segments.c. Each is for the storey below the level.
void add_segments(Builder *builder, const Facade *facade, const Level *level);
void add_facade_fittings(Builder *builder, const Facade *facade, const Level *level);

// One door of the facade, on a storey whose inner face ends at height `ceiling`.
void add_door_segment(Builder *builder, const Facade *door, int storey, int ceiling);

// In lattice.c. Each is for all the facade's storeys, which end at the level.
void add_lattice(Builder *builder, const Facade *facade, const Level *level);
void add_backing(Builder *builder, const Facade *facade, const Level *level);

// For all the facade's storeys, which end at the level.
void add_facade_trim(Builder *builder, const Facade *facade, const Level *level);

// In boxes.c. Every cell of a quad in a MATERIAL_FACADE is a window, or else it is one door.
void add_flat_facade(Builder *builder, const Facade *facade, const Level *level);

// Where inner faces end below a level: at the ceiling, or at the cut.
static inline int ceiling_height(const Level *level) {
    return level->index * CELL_CM - (level->cut ? 0 : SLAB_CM);
}
