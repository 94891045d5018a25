// The choice of detail, by the size of a cell on screen.
#pragma once

#include "frame/far_layer.h"
#include "view/selection.h"

// How far from the eye each form of the city reaches, in metres.
typedef struct DetailRanges {
    double shells, open_interiors, close_ground, boxes;
    FarRanges far;
} DetailRanges;

DetailRanges detail_ranges(const Viewpoint *viewpoint, const City *city);

// Decides how a seen is meshed, from its building and bounds.
void choose_detail(VisibleBuilding *seen, const Viewpoint *viewpoint, const DetailRanges *ranges);
