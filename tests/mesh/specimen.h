// Buildings to test the mesher on, and a ray caster that judges their triangles.
#pragma once

#include "base/vec3.h"
#include "mesh/pieces.h"

typedef struct Specimen {
    Building building;
    City *city;
} Specimen;

// A generated building on a lot of up to `cells` a side.
Specimen specimen_generated(uint32_t seed, int cells, int floors);

// Any cells and edges at all. `tidiness`, from 0 to 100, is how often the outline gets its wall.
Specimen specimen_scribbled(uint32_t seed, int width, int depth, int floors, int tidiness);

// Storeys as text, with rows ended by new lines; NULL ends the list.
Specimen specimen_drawn(int width, int depth, const char *const *storeys);

// Frees the entry's plan.
Specimen specimen_stored(Entry *entry);

void specimen_free(Specimen *specimen);

typedef struct Triangle {
    Vec3 corners[3]; // centimetres from the lot's corner on the ground
    Vec3 normal;     // from the winding, and twice as long as the area
    Vertex last;
    PieceKind kind;
} Triangle;

typedef struct Solid {
    PieceList pieces;
    ARRAY(Triangle) triangles;
} Solid;

Solid solid_of(const Specimen *specimen, MeshOptions options);
void solid_free(Solid *solid);

typedef struct Ray {
    Vec3 from, direction;
} Ray;

typedef struct SelectionContext {
    const Triangle *seen; // the nearest that faces the ray, or NULL
    double distance;
    // A nearer one that faces away and is meant to be opaque, which shows that a solid is open.
    const Triangle *hollow;
} SelectionContext;

SelectionContext solid_sight(const Solid *solid, Ray ray);

// Both start in the open and aim near a post, where the joints are.
Ray ray_from_outside(const Specimen *specimen, uint64_t seed);
Ray ray_from_a_cell(const Specimen *specimen, uint64_t seed);
