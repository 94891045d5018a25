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

double footprint_ray_distance(const Footprint *footprint, Vec3 origin, Vec3 direction) {
    const Polygon *polygon = &footprint->polygon;
    PointXZ from = {origin.x * 100, origin.z * 100}, step = {direction.x * 100, direction.z * 100};
    double bottom = footprint_bottom(footprint) / 100.0 - origin.y;
    double top = (footprint->eaves + footprint->roof_height / 2.0) / 100 - origin.y;
    double climb = direction.y == 0 ? 1e-12 : direction.y;
    double enter = max_real(min_real(bottom / climb, top / climb), 0);
    double leave = max_real(bottom / climb, top / climb);
    PointXZ first = xz_step(from, step, enter);
    double nearest = polygon_contains(polygon, first.x, first.z) ? enter : INFINITY;
    for (uint32_t i = 0; i < polygon_point_count(polygon) && nearest > enter; i++) {
        PointXZ a = xz_sub(xz_of(polygon->points[i]), from);
        PointXZ b = xz_sub(xz_of(polygon->points[polygon_next(polygon, i)]), from);
        double a_side = xz_dot(xz_left(step), a), b_side = xz_dot(xz_left(step), b);
        if ((a_side > 0) != (b_side > 0)) {
            PointXZ hit = xz_step(a, xz_sub(b, a), a_side / (a_side - b_side));
            double distance = xz_dot(hit, step) / xz_dot(step, step);
            nearest = distance >= enter ? min_real(nearest, distance) : nearest;
        }
    }
    return nearest <= leave ? nearest : INFINITY;
}

// One step, away from the nearest wall.
static bool push_from_nearest(const Polygon *polygon, PointXZ *point, double radius) {
    PointXZ nearest = *point, along = {1, 0};
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        PointXZ from = xz_of(polygon->points[i]);
        PointXZ to = xz_of(polygon->points[polygon_next(polygon, i)]);
        PointXZ on_edge = nearest_on_segment(from, to, *point);
        double distance = xz_length(xz_sub(on_edge, *point));
        if (distance < least) {
            least = distance;
            nearest = on_edge;
            along = xz_sub(to, from);
        }
    }
    bool inside = polygon_contains(polygon, point->x, point->z);
    if (!inside && least >= radius - 1e-6) {
        return false;
    }
    bool touches = least < 1e-6;
    PointXZ away = xz_unit(touches ? xz_left(along) : xz_sub(*point, nearest));
    *point = xz_step(nearest, away, inside || touches ? -radius : radius);
    return true;
}

bool footprint_push_out(const Footprint *footprint, Vec3 *feet, double radius, double height) {
    enum { MOST_PUSHES = 6 }; // in a corner each wall pushes towards the other
    if (feet->y * 100 >= footprint->eaves ||
        (feet->y + height) * 100 <= footprint_bottom(footprint)) {
        return false;
    }
    PointXZ point = {feet->x * 100, feet->z * 100};
    int pushes = 0;
    while (pushes < MOST_PUSHES && push_from_nearest(&footprint->polygon, &point, radius * 100)) {
        pushes++;
    }
    if (pushes > 0) {
        *feet = (Vec3){point.x / 100, feet->y, point.z / 100};
    }
    return pushes > 0;
}
