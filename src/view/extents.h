// The space that buildings and tiles take up in one frame, as they move and are cut away.
#pragma once

#include "city/city.h"
#include "frame/appearing.h"
#include "frame/bounds.h"

// Trees and lamps can be taller than a city of low buildings.
#define GROUND_TOP 20.0

static inline double building_height(int floors) {
    return building_top_cm(floors) / 100.0;
}

static inline Bounds cell_bounds(int x0, int z0, int x1, int z1, double top) {
    return (Bounds){{x0 * CELL_METRES, 0, z0 * CELL_METRES},
                    {x1 * CELL_METRES, top, z1 * CELL_METRES}};
}

static inline Bounds block_bounds(const Lot *lot, const Block *block) {
    return cell_bounds(lot->x + block->x0, lot->z + block->z0, lot->x + block->x1,
                       lot->z + block->z1, block->floors * CELL_METRES);
}

static inline Bounds bounds_grown(Bounds bounds, double margin) {
    Vec3 all_round = {margin, margin, margin};
    return (Bounds){vec3_sub(bounds.min, all_round), vec3_add(bounds.max, all_round)};
}

// With room for walls that an edit has left standing on the lot's edge.
static inline Bounds lot_bounds(const Lot *lot, double lift) {
    return bounds_grown(cell_bounds(lot->x, lot->z, lot->x + lot->width, lot->z + lot->depth,
                                    building_height(lot->floors) + lift),
                        WALL_CM / 100.0);
}

// Nothing in the city is higher.
static inline double city_ceiling(const City *city, const Appearing *appearing) {
    double lift = appearing->animate == ANIMATE_DROP ? DROP_HEIGHT : 0;
    return max_real(building_height(city_max_floors(city)) + lift, GROUND_TOP);
}

// All that the square's tiles can hold, known without laying them out.
static inline Bounds square_bounds(const City *city, TileSquare square, double ceiling) {
    const CityOptions *options = city_options(city);
    int overhang = city_max_lot(city);
    Bounds bounds = cell_bounds(
        square.x * TILE_CELLS, square.z * TILE_CELLS,
        min_int((square.x + square.side) * TILE_CELLS + overhang, options->width),
        min_int((square.z + square.side) * TILE_CELLS + overhang, options->depth), ceiling);
    return bounds_grown(bounds, CELL_METRES); // pavements reach beyond their lots
}
