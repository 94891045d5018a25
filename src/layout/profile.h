// What the engine needs to know of a city as a whole, before any of it is laid out. Each source
// states its own.
#pragma once

#include "building/options.h"

#include <stddef.h>

// Of a model that stands in for the city, with all its copies. Zero is none.
typedef struct SceneProfile {
    size_t parts, triangles, distinct_triangles;
    double vertices_a_triangle;
} SceneProfile;

typedef struct CityProfile {
    int width, depth, most_cells; // in cells; no larger size than the last gives more city

    // For estimates of memory.
    double buildings_a_cell;
    int usual_lot, usual_floors;
    Range rooms;
    size_t layout_bytes; // that laying out one tile may take at once
    SceneProfile scene;

    bool rough_proxies;  // they only resemble the buildings, so those fade in over them
    bool dense_ground;   // so many triangles a tile that they are culled in blocks
    bool lasting_ground; // it takes no seed, so its meshes outlive a reseed
    bool ornate;         // new buildings should have trim and furniture, as their neighbours do
} CityProfile;

CityProfile generated_profile(const CityOptions *options);
