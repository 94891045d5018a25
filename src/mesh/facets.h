// Flat convex faces in any order, from which a Model is made.
#pragma once

#include "mesh/model.h"
#include "terrain/drape.h"

typedef struct Facet {
    TintedMaterial tinted;
    uint32_t first_corner, corner_count;
} Facet;

// Zero is valid and empty.
typedef struct Facets {
    ARRAY(Facet) faces;
    ARRAY(ModelVertex) corners;
    bool out_of_memory;
    const Terrain *terrain; // for facets_add_ground,
    PointXZ origin;         // with the place in the city from which points count
} Facets;

// The corners run anticlockwise seen from outside. Fewer than three add nothing.
void facets_add(Facets *facets, TintedMaterial tinted, const ModelVertex *corners, int count);

// The same for points in metres, which are given the face's normal and UVs.
void facets_add_flat(Facets *facets, TintedMaterial tinted, const Vec3 *points, int count);

// The same for points whose heights count from the terrain. Steep grass becomes rock.
void facets_add_ground(Facets *facets, TintedMaterial tinted, const Vec3 *points, int count);

// Replaces the model's triangles, sharing equal vertices, and empties the list. False if memory has
// run out, now or while faces were added.
bool facets_to_model(Facets *facets, Model *model);

void facets_free(Facets *facets);
