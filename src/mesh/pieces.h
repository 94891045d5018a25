// Buildings to pieces. Pure: any thread may call these with its own lists.
#pragma once

#include "building/interior.h"
#include "city/city.h"
#include "kit/levels.h"
#include "kit/piece.h"

typedef struct MeshOptions {
    Merge merge;
    Detail detail;    // not DETAIL_AUTO. An edited building has no box, and gives its shell instead
    int storey_limit; // storeys from this one up are left out and the cut is closed; 0 for none
    bool unsealed;    // leave out what only hides cracks on screen, as exports do
    bool bare;        // leave out an ornate building's trim, which has faded by trim_range
    bool open_doors;  // leave out the entrances' leaves, for others that swing
    // At DETAIL_FULL, the storeys of a footprint that get their rooms, or of a plan their finishes.
    // Zero for all.
    Span inside;
    bool with_furniture; // any is shown too, so its lamps replace the lights in the ceilings
} MeshOptions;

// Fills `interior` with as much as these options need: nothing, a plan's outline, or all.
bool interior_for_mesh(const City *city, const Building *building, const MeshOptions *options,
                       Interior *interior);

// Appends the building's pieces, and their placements in its tile. False when memory runs out.
//
// Instancing draws kind by kind, and the other modes in list order. For both to give the same
// pixels, wherever two differently coloured faces can meet at equal depth, the piece of the lower
// kind comes first in the list.
bool building_pieces(const Building *building, const Interior *interior, const MeshOptions *options,
                     PieceList *pieces, PlacementList *placements);

// A close estimate of the triangles, from the lot and massing alone, for memory budgets.
size_t estimate_triangles(const Building *building, const MeshOptions *options);

// The triangles to add to that where storeys have far more rooms than usual. `rooms` is the city's.
size_t estimate_crowding(const Building *building, const MeshOptions *options, Range rooms);
