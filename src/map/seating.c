#include "map/seating.h"

#include "building/bays.h"

#include <math.h>

enum { LEAST_SHOWING_CM = 340 }; // a storey and its parapet

static double lowest_round(const Map *map, const MapBuilding *building) {
    MapPath ring = map_path(map, building->polygon.first_ring);
    double lowest = INFINITY;
    for (uint32_t i = 0; i < ring.count; i++) {
        lowest = min_real(lowest, terrain_range_along(&map->terrain, in_metres(ring.points[i]),
                                                      in_metres(ring.points[(i + 1) % ring.count]))
                                      .low);
    }
    return lowest;
}

static PointXZ corner_at(const Polygon *polygon, uint32_t point, MapPoint origin) {
    return (PointXZ){in_metres(origin).x + polygon->points[point].x / 100.0,
                     in_metres(origin).z + polygon->points[point].z / 100.0};
}

// Absolute heights, for now.
static HeightRange survey_edges(const Terrain *terrain, const Polygon *polygon, MapPoint origin,
                                int32_t *ground_heights) {
    HeightRange all = {INFINITY, -INFINITY};
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        PointXZ from = corner_at(polygon, edge, origin);
        PointXZ to = corner_at(polygon, polygon_next(polygon, edge), origin);
        double start = terrain_height(terrain, from), end = terrain_height(terrain, to), bulge = 0;
        int samples = (int)(2 * xz_length(xz_sub(to, from)) / terrain->inner.grid.step) + 1;
        for (int i = 1; i < samples; i++) {
            double share = (double)i / samples;
            double between = terrain_height(terrain, xz_step(from, xz_sub(to, from), share));
            bulge = max_real(bulge, between - lerp(start, end, share));
        }
        ground_heights[2 * (size_t)edge] = (int32_t)lround((start + bulge) * 100);
        ground_heights[2 * (size_t)edge + 1] = (int32_t)lround((end + bulge) * 100);
        all = height_range_union(all, terrain_range_along(terrain, from, to));
    }
    return all;
}

static uint8_t storeys_in(double count) {
    return (uint8_t)clamp_real(count + 0.5, 1, MAX_FLOORS);
}

FootprintSeat seat_footprint(const Map *map, const MapBuilding *building, MapPoint origin,
                             const Style *style, Footprint *footprint, int32_t *ground_heights) {
    HeightRange ground = survey_edges(&map->terrain, &footprint->polygon, origin, ground_heights);
    bool shares_base = building->part || building->remainder || building->parts_top > 0;
    double base =
        shares_base ? lowest_round(map, &map->buildings.items[building->owner]) : ground.low;
    base = base > ground.high + CELL_METRES ? ground.low : base; // the owner lies elsewhere
    double storey = footprint_storey_height(footprint, style) / 100;
    double showing =
        footprint->canopy ? footprint->eaves : min_int(footprint->eaves, LEAST_SHOWING_CM);
    double top = max_real(base + footprint->eaves / 100.0, ground.high + showing / 100);
    double parapet = (double)footprint_parapet(footprint, style) / CELL_CM; // in storeys
    double door = footprint->entrance_edge == NO_EDGE
                      ? base
                      : terrain_height(&map->terrain,
                                       xz_step(in_metres(origin), entrance_point(footprint), 1));
    int below_door =
        (int)clamp_real((door - base) / storey + (shares_base ? 0.5 : 0), 0, MAX_FLOORS - 1);
    if (shares_base || footprint->underside > 0) {
        footprint->storeys =
            storeys_in((top - base - footprint->underside / 100.0) / storey - parapet);
    } else {
        // The storeys are stretched a little, so that one of them starts at the door.
        int above_door = storeys_in((top - door) / storey - parapet);
        base = door - below_door * (top - door) / (above_door + parapet);
        footprint->storeys = storeys_in(below_door + above_door);
    }
    footprint->eaves = (int32_t)clamp_real(round((top - base) * 100), footprint->underside + 1,
                                           MAX_FOOTPRINT_HEIGHT_CM);
    footprint->entrance_storey = (uint8_t)min_int(below_door, footprint->storeys - 1);
    for (uint32_t i = 0; i < 2 * polygon_point_count(&footprint->polygon); i++) {
        ground_heights[i] -= (int32_t)lround(base * 100);
    }
    footprint->ground_heights = ground_heights;
    double middle = map_polygon_contains(map, &building->polygon, building->centre)
                        ? terrain_height(&map->terrain, in_metres(building->centre))
                        : ground.high;
    footprint->ground_top = (int32_t)lround((max_real(ground.high, middle) - base) * 100);
    return (FootprintSeat){base, min_real(ground.low, base)};
}
