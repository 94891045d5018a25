// What a user adds to a city from other programs' files: models, and a map's footprints. The
// source's buildings, trees and traffic give way to them, and nothing else of the source changes.
#pragma once

#include "city/city.h"
#include "city/model_sites.h"
#include "kit/model_solid.h"
#include "layout/source.h"

enum { MAX_ADDITIONS = 1000, MAX_ADDITION_METRES = 10000, MOST_RAISE = 1000 };
#define LEAST_SCALE 0.001
#define MOST_SCALE 1000.0

typedef ARRAY(MadeBuilding) MadeBuildings;

// A file as it was read, which any number of additions and cities may share.
typedef struct Scheme Scheme;
struct Scheme {
    atomic_int sharers; // besides the first owner
    char *path;         // absolute, where that can be known
    int unit, up;       // how the user said to read it, for whoever saves the city
    bool missing;       // it has nothing but those
    uint64_t digest;
    Bounds bounds;  // in its own space
    bool has_place; // it knows where in the city
    PointXZ origin; // that space begins

    ModelSet model;
    ModelSolid solid;
    ModelSites sites;

    // Instead of a model. The transform's heights count from the ground.
    void *footprints;
    bool (*build)(const Scheme *scheme, const CitySource *source, const Affine *transform,
                  MadeBuildings *made);
    void (*release)(void *footprints);
};

// Missing, so far. NULL when memory runs out.
Scheme *scheme_create(const char *path);
void scheme_release(Scheme *scheme);

static inline bool scheme_is_model(const Scheme *scheme) {
    return scheme->model.nodes.count > 0;
}

// How a scheme stands. Lengths are metres in the city.
typedef struct Stance {
    PointXZ origin; // where the scheme's own lies, before the shift
    PointXZ shift;
    double angle; // as a building's
    double raise, scale;
    // The file chose the origin, and its heights are the city's. It then turns and grows about the
    // middle of its foot. Otherwise it does about its origin, which is on the ground.
    bool own_place;
    bool removed;
} Stance;

typedef struct Addition {
    Scheme *scheme;
    Stance stance;
    bool stands;      // it is not missing, removed or outside the city
    Affine transform; // from the scheme's space
    Bounds bounds;
} Addition;

// What a scheme would be in a stance, with no change to the city. Any thread.
Addition city_try_addition(const City *city, Scheme *scheme, Stance stance);

// The city shares the scheme. These two are false, with nothing changed, when memory runs out.
bool city_add(City *city, Scheme *scheme, Stance stance);
bool city_set_stance(City *city, size_t addition, Stance stance);

// The rest are for any thread. Additions keep their numbers, even once they are removed.

size_t city_addition_count(const City *city);
const Addition *city_addition(const City *city, size_t index);

// One more than the number of the addition that a building is part of; 0 if there is none.
size_t city_addition_of(const City *city, const Building *building);

// Whether an addition takes the ground at a place.
bool city_addition_covers(const City *city, PointXZ place);

// Of all the models: see model_contact.
ModelContact city_model_contact(const City *city, Bounds body, double step_top);

// One of the nodes of an addition's model.
ModelInstance city_added_instance(const City *city, const Addition *addition, size_t node);
