#include "map/entrance.h"

#include "building/bays.h"
#include "map/cover.h"

enum { LEAST_DOOR_WALL_CM = 200, MAPPED_REACH_CM = 60 };

typedef struct DoorSearch {
    const Map *map;
    MapPoint origin;
    Footprint *footprint; // with the door that is being tried
    double highest;       // of the ground at its corners
} DoorSearch;

// `place` is in the footprint's centimetres.
static double ground_at(const DoorSearch *search, PointXZ place) {
    return terrain_height(&search->map->terrain, xz_step(in_metres(search->origin), place, 0.01));
}

static PointXZ door_place(const DoorSearch *search) {
    return xz_step((PointXZ){0, 0}, entrance_point(search->footprint), 100);
}

// Whether a way leads this far in from the door.
static bool is_free_behind(const DoorSearch *search, double depth_cm) {
    enum { FIRST_CM = 40, STEP_CM = 50, HALF_WAY_CM = 85 };
    const Polygon *polygon = &search->footprint->polygon;
    PointXZ in = xz_left(xz_unit(edge_step(polygon, (uint32_t)search->footprint->entrance_edge)));
    for (int cm = FIRST_CM; cm < depth_cm; cm += STEP_CM) {
        if (polygon_clearance(polygon, xz_step(door_place(search), in, cm)) <
            min_int(cm / 2 + 10, HALF_WAY_CM)) {
            return false;
        }
    }
    return true;
}

// It has no neighbour against it, and room behind it to come in.
static bool can_hold_door(const DoorSearch *search, uint32_t edge) {
    const Footprint *footprint = search->footprint;
    return xz_length(edge_step(&footprint->polygon, edge)) >= LEAST_DOOR_WALL_CM &&
           !(footprint->party_heights && footprint->party_heights[edge] > 0) &&
           is_free_behind(search, LEAST_DOOR_WALL_CM / 2.0);
}

// Floors lie above the highest ground, perhaps by most of a storey. Returns how far the door is
// below that ground, in metres, if steep steps would have no room to climb it, and else 0.
static double unclimbed_drop(const DoorSearch *search) {
    static const double LEAST_DROP = 0.3, STOREY = 2.5, SLOPE = 1.35, LANDINGS = 1.6;
    double drop = search->highest - ground_at(search, door_place(search));
    return drop < LEAST_DROP ||
                   is_free_behind(search,
                                  100 * (min_real(2 * drop, drop + STOREY) / SLOPE + LANDINGS))
               ? 0
               : drop;
}

// By how many metres a raised way would bury the door, or else 0.
static double buried_depth(const DoorSearch *search) {
    static const double KERB = 0.3, STEP_CM = 50;
    const Footprint *footprint = search->footprint;
    PointXZ in =
        xz_left(xz_unit(edge_step(&footprint->polygon, (uint32_t)footprint->entrance_edge)));
    PointXZ before = xz_step(door_place(search), in, -STEP_CM);
    PointXZ place = xz_step(in_metres(search->origin), before, 0.01);
    double ground = ground_at(search, before);
    double depth = map_deck_height(search->map, (Vec3){place.x, ground, place.z}) - ground;
    return depth > KERB ? depth : 0;
}

static double unreached_height(const DoorSearch *search) {
    return unclimbed_drop(search) + (search->map->stations.count > 0 ? buried_depth(search) : 0);
}

static PointXZ nearest_on_edge(const Polygon *polygon, uint32_t edge, PointXZ point) {
    PointXZ from = xz_of(polygon->points[edge]);
    return nearest_on_segment(from, xz_step(from, edge_step(polygon, edge), 1), point);
}

// A part has its own, or else its building's.
static bool use_mapped_entrance(const DoorSearch *search, const MapBuilding *building) {
    const Map *map = search->map;
    Footprint *footprint = search->footprint;
    const BuildingTraits *traits = building->traits.door_lon || building->traits.door_lat
                                       ? &building->traits
                                       : &map->buildings.items[building->owner].traits;
    if (!traits->door_lon && !traits->door_lat) {
        return false;
    }
    const Polygon *polygon = &footprint->polygon;
    PointXZ place =
        project(&map->projection, (LonLat){traits->door_lon / 1e7, traits->door_lat / 1e7});
    place = xz_step((PointXZ){0, 0}, xz_sub(place, in_metres(search->origin)), 100);
    for (uint32_t edge = 0; edge < polygon->ring_ends[0]; edge++) {
        PointXZ on_edge = nearest_on_edge(polygon, edge, place);
        int bays = edge_bays(polygon, edge);
        if (bays > 0 && xz_length(xz_sub(on_edge, place)) < MAPPED_REACH_CM) {
            double share = xz_length(xz_sub(on_edge, xz_of(polygon->points[edge]))) /
                           xz_length(edge_step(polygon, edge));
            int middle = bays / 2;
            footprint->entrance_edge = (int32_t)edge;
            footprint->entrance_shift = (int16_t)(min_int((int)(share * bays), bays - 1) - middle);
            if (can_hold_door(search, edge) && unreached_height(search) == 0) {
                return true;
            }
        }
    }
    return false;
}

void place_entrance(const Map *map, const MapBuilding *building, const MapPoint *street,
                    MapPoint origin, Footprint *footprint) {
    static const double HEIGHT_COST = 1e5; // for each metre: more than any way to a street
    const Polygon *polygon = &footprint->polygon;
    DoorSearch search = {map, origin, footprint, -INFINITY};
    for (uint32_t i = 0; map->terrain.hilly && i < polygon->ring_ends[0]; i++) {
        search.highest = max_real(search.highest, ground_at(&search, xz_of(polygon->points[i])));
    }
    if (use_mapped_entrance(&search, building)) {
        return;
    }
    PointXZ goal = street ? (PointXZ){(street->x - origin.x) / 10.0, (street->z - origin.z) / 10.0}
                          : (PointXZ){0, 0};
    int32_t best = NO_EDGE;
    double least = INFINITY;
    footprint->entrance_shift = 0;
    for (uint32_t edge = 0; edge < polygon->ring_ends[0]; edge++) {
        PointXZ step = edge_step(polygon, edge);
        double cost = -xz_length(step);
        if (street) {
            PointXZ to_street = xz_sub(goal, nearest_on_edge(polygon, edge, goal));
            double distance = xz_length(to_street);
            double facing = -xz_dot(xz_left(xz_unit(step)), to_street) / (distance + 1);
            cost = distance + 1500 * (1 - facing);
        }
        footprint->entrance_edge = (int32_t)edge;
        if (cost < least && can_hold_door(&search, edge)) {
            cost += HEIGHT_COST * unreached_height(&search);
            best = cost < least ? (int32_t)edge : best;
            least = min_real(cost, least);
        }
    }
    footprint->entrance_edge = best;
}
