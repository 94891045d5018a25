// The choice of detail near the eye, by the size of a cell on screen.
#pragma once

#include "base/span.h"
#include "view/viewpoint.h"

// How far from the eye each form of the near city reaches, in metres.
typedef struct DetailRanges {
    double shells, footprint_shells, open_interiors, close_ground, boxes, ground;
} DetailRanges;

DetailRanges detail_ranges(const Viewpoint *viewpoint);

// A building that is near enough to be drawn from a mesh.
typedef struct VisibleBuilding {
    const Building *building;
    Bounds bounds;
    double distance;
    int index;        // in its tile
    bool own_mesh;    // else it is part of its tile's boxes, or of its whole tile
    bool visible;     // hidden ones are listed only where a chunk or the device culls instead
    bool singled_out; // cut away alone
    bool at_rest;
    bool bare;        // see MeshOptions
    bool visited;     // the eye is in it, or at its door
    Span inside;      // see MeshOptions
    Detail detail;    // of its own mesh
    int storey_limit; // see MeshOptions
} VisibleBuilding;

// Decides how a building is meshed, from its bounds.
void choose_detail(VisibleBuilding *seen, const Viewpoint *viewpoint, const DetailRanges *ranges);
