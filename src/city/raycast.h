// What a ray meets first: a building, taken as solid, an added model or the ground.
#pragma once

#include "base/vec3.h"
#include "city/city.h"

// In metres. The direction is a unit vector.
typedef struct Ray {
    Vec3 origin, direction;
} Ray;

typedef struct RayQuery {
    Ray ray;
    double reach; // metres; tiles within it are laid out as needed
    // For cutaways: how many of a building's storeys are there to be hit. NULL means all.
    int (*visible_storeys)(void *context, const Building *building);
    void *context;
} RayQuery;

typedef enum HitKind { HIT_NOTHING, HIT_GROUND, HIT_BUILDING, HIT_MODEL } HitKind;

typedef struct RayHit {
    HitKind kind;
    double distance; // 0 from inside a building
    Vec3 point;
    Building building; // these two only for HIT_BUILDING
    int storey;
    size_t addition; // of a model or a building, counted from 1; else 0
} RayHit;

// Parapets and plant rooms are not hit. Any thread.
RayHit city_raycast(City *city, const RayQuery *query);

// Finding the building that a user means by a cell.
// The building whose corner the cell is, which need not cover it, or else as city_building_at.
// So every corner that a list of lots gives leads to its own building. Any thread.
bool city_building_named(City *city, int x, int z, Building *building);
