// The shape of the land: a fine grid of heights under the city, inside a coarse one that reaches
// the horizon. Between the posts it is the planar triangles of terrain/triangles.h. Lengths are
// metres. Once it is finished, any thread may look.
#pragma once

#include "base/height_grid.h"
#include "base/rotation.h"
#include "base/vec3.h"

#include <stdbool.h>
#include <stdint.h>

enum { LOWEST_GROUND = -500, HIGHEST_GROUND = 9000, SURROUNDINGS_METRES = 30000 };

typedef struct HeightRange {
    float low, high;
} HeightRange;

// What is lost if the triangles that meet at a post are not split there.
typedef struct PostError {
    uint16_t cm : 15;  // the most that the surface moves; never less than at a finer post below it
    uint16_t seam : 1; // the edge between two tiles moves
} PostError;

typedef struct TerrainLayer {
    HeightGrid grid;
    PostError *errors;
    uint8_t *water;       // in 255ths, for each post
    int first_x, first_z; // the first post's place on the lattice
} TerrainLayer;

enum { MAX_RANGE_LEVELS = 16 };

// Zero is an endless plain at height 0.
typedef struct Terrain {
    TerrainLayer inner, outer;
    int outer_shift;     // an outer step is 1 << this of the lattice's, which are the inner grid's
    HeightRange range;   // of all of it. Beyond the outer grid lies a plain at the lowest height
    double steepest;     // rise for each metre
    bool hilly;          // the city itself is not all at 0
    double width, depth; // of the city
    double underlay;     // how far its ground reaches below the surface, besides a kerb
    uint64_t version;    // differs each time that any terrain is finished
    // Of the inner grid, for blocks of its cells that are twice as wide at each level.
    HeightRange *block_ranges[MAX_RANGE_LEVELS];
} Terrain;

typedef struct TerrainDesc {
    double width, depth;     // of the city
    double step, outer_step; // the finest that are wanted; each is a tile times a power of two
    int most_posts, most_outer_posts;
} TerrainDesc;

// Level until its grids are filled in and it is finished. False when memory runs out.
bool terrain_init(Terrain *terrain, const TerrainDesc *desc);
void terrain_free(Terrain *terrain);

// Joins the grids to each other and to the plain, and flattens what is planar to a few centimetres.
void terrain_finish(Terrain *terrain);

double terrain_height(const Terrain *terrain, PointXZ place);

// Holds the heights between two corners, and is quick.
HeightRange terrain_range(const Terrain *terrain, PointXZ low, PointXZ high);

// Exactly those along a line in the city.
HeightRange terrain_range_along(const Terrain *terrain, PointXZ from, PointXZ to);

// How far a ray goes before it meets the ground from above, or INFINITY if that is beyond `reach`.
// The direction is a unit vector.
double terrain_ray_distance(const Terrain *terrain, Vec3 origin, Vec3 direction, double reach);

static inline HeightRange height_range_union(HeightRange a, HeightRange b) {
    return (HeightRange){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
