#include "building/footprint.h"

// A direction on a map is often just a point of the compass, so a wall this near to it decides.
static const double SNAP_DEGREES = 25;

RoofShape footprint_roof_shape(const Footprint *footprint) {
    if (footprint->roof_height <= 0 || footprint->roof_height > MAX_ROOF_SPAN_CM) {
        return ROOF_FLAT;
    }
    PointXZ low, high;
    polygon_extent(&footprint->polygon, &low, &high);
    return max_real(high.x - low.x, high.z - low.z) > MAX_ROOF_SPAN_CM ? ROOF_FLAT
                                                                       : footprint->roof_shape;
}

int footprint_parapet(const Footprint *footprint, const Style *style) {
    int walls = max_int(footprint->eaves - footprint->underside, footprint->storeys * CELL_CM);
    return footprint_roof_shape(footprint) == ROOF_FLAT
               ? style->parapet * footprint->storeys * CELL_CM / walls
               : 0;
}

double footprint_storey_height(const Footprint *footprint, const Style *style) {
    return (double)(footprint->eaves - footprint->underside) * CELL_CM /
           (footprint->storeys * CELL_CM + footprint_parapet(footprint, style));
}

PointXZ footprint_uphill(const Footprint *footprint, const Convex *wing) {
    PointXZ uphill = convex_side(wing, convex_base(wing)).gradient;
    if (footprint->roof_direction == ANY_DIRECTION) {
        return footprint->ridge_across ? xz_left(uphill) : uphill;
    }
    PointXZ given = rotated(rotation_of(-footprint->roof_direction), (PointXZ){0, 1});
    for (int quarter = 0; quarter < 4; quarter++, uphill = xz_left(uphill)) {
        if (xz_dot(uphill, given) > rotation_of(SNAP_DEGREES).cos) {
            return uphill;
        }
    }
    return given;
}

double footprint_roof_run(const Footprint *footprint) {
    Wings wings;
    find_wings(&footprint->polygon, MAX_WINGS, &wings);
    bool one_way = footprint_slopes_one_way(footprint);
    double span = 0, ahead = -INFINITY, behind = -INFINITY;
    for (int i = 0; i < wings.count; i++) {
        const Convex *wing = &wings.items[i];
        PointXZ up = one_way || (i == 0 && roof_has_gables(footprint->roof_shape))
                         ? footprint_uphill(footprint, wings.items)
                         : convex_side(wing, convex_base(wing)).gradient;
        ahead = max_real(one_way ? ahead : -INFINITY, convex_reach(wing, (Plane){up, 0}));
        behind =
            max_real(one_way ? behind : -INFINITY, convex_reach(wing, (Plane){{-up.x, -up.z}, 0}));
        span = max_real(span, ahead + behind);
    }
    return footprint->roof_shape == ROOF_SKILLION ? span : span / 2;
}

int32_t usual_roof_height(const Polygon *polygon, RoofShape shape) {
    if (shape == ROOF_FLAT) {
        return 0;
    }
    Wings wings;
    find_wings(polygon, 2, &wings);
    if (wings.count == 0) {
        return 0;
    }
    const Convex *wing = &wings.items[0];
    int span = (int)convex_reach(wing, convex_side(wing, convex_base(wing)));
    switch (shape) {
    case ROOF_DOME:
        return span / 2;
    case ROOF_ONION:
        return span * 13 / 10;
    case ROOF_PYRAMIDAL:
        return min_int(span / 2, 2 * ROOF_MAX_RISE_CM);
    case ROOF_SKILLION:
        return roof_rise(span) / 2;
    default:
        return roof_rise(span);
    }
}

Bounds footprint_bounds(const Footprint *footprint) {
    PointXZ low, high;
    polygon_extent(&footprint->polygon, &low, &high);
    double margin = max_int(TRIM_REACH_CM, EAVES_REACH_CM);
    double bottom = footprint->canopy ? 0 : footprint->underside;
    return (Bounds){{(low.x - margin) / 100, bottom / 100, (low.z - margin) / 100},
                    {(high.x + margin) / 100,
                     (footprint->eaves + footprint->roof_height + 10) / 100.0,
                     (high.z + margin) / 100}};
}
