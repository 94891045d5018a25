// The space that buildings and tiles take up in one frame, as they move.
#pragma once

#include "city/city.h"
#include "frame/appearing.h"
#include "frame/bounds.h"

// Trees and lamps can be taller than a city of low buildings.
#define GROUND_TOP 20.0

enum { TILE_METRES = TILE_CELLS * CELL_METRES };

static inline double ground_top(const City *city) {
    enum { OVER_A_DECK = 6 }; // its lamps
    return max_real(GROUND_TOP, city_highest_deck(city) + OVER_A_DECK);
}

// How far a rising building sinks to be out of sight.
static inline double building_height(int floors) {
    return building_top_cm(floors) / 100.0;
}

static inline double greatest_lift(const Appearing *appearing) {
    return appearing->animate == ANIMATE_DROP ? DROP_HEIGHT : 0;
}

// The terrain between two corners.
static inline Bounds land_bounds(const City *city, PointXZ low, PointXZ high) {
    const Terrain *terrain = city_terrain(city);
    HeightRange range = terrain->hilly ? terrain_range(terrain, low, high) : (HeightRange){0};
    return (Bounds){{low.x, range.low, low.z}, {high.x, range.high, high.z}};
}

// The same, with all that lies and stands on it but buildings.
static inline Bounds ground_bounds(const City *city, PointXZ low, PointXZ high) {
    Bounds bounds = land_bounds(city, low, high);
    bounds.min.y -= CELL_METRES;
    bounds.max.y += ground_top(city);
    return bounds;
}

// All that the square's tiles can hold, known without laying them out.
static inline Bounds square_bounds(const City *city, TileSquare square, double lift) {
    Bounds bounds = city_square_bounds(city, square);
    Bounds land = land_bounds(city, (PointXZ){bounds.min.x, bounds.min.z},
                              (PointXZ){bounds.max.x, bounds.max.z});
    bounds.max.y = max_real(bounds.max.y + lift, land.max.y + ground_top(city));
    return bounds_grown(&bounds, CELL_METRES); // pavements and trees reach beyond their lots
}

static inline Bounds city_bounds(const City *city, double lift) {
    return city_scene(city) ? city_scene(city)->bounds
                            : square_bounds(city, whole_city(city_options(city)), lift);
}

static inline bool square_in_city(const City *city, TileSquare square) {
    const CityOptions *options = city_options(city);
    return square.x * TILE_CELLS < options->width && square.z * TILE_CELLS < options->depth;
}

// Quarters 0 to 3 come in order of their distance from a point.
static inline TileSquare square_quarter(TileSquare square, int index, Vec3 from) {
    int half = square.side / 2;
    int near_x = from.x >= (double)(square.x + half) * TILE_METRES;
    int near_z = from.z >= (double)(square.z + half) * TILE_METRES;
    return (TileSquare){square.x + ((index & 1) ^ near_x) * half,
                        square.z + ((index >> 1) ^ near_z) * half, half};
}

// Of a typical building there, or of a house where there is none.
static inline double built_width(const BuiltUp *built) {
    return built->count > 0 && built->area > 0 ? sqrt((double)(built->area / built->count)) : 12;
}

static inline double built_height(const BuiltUp *built) {
    return built->area > 0 ? built->volume / built->area : 0;
}
