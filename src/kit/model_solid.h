// A file's model as something to point at and to walk into. Any thread.
#pragma once

#include "base/bvh.h"
#include "kit/model_set.h"

#include <pthread.h>

// Each hierarchy is built when a question first reaches it. What memory has no room for is not
// solid.
typedef struct ModelSolid {
    const ModelSet *set;
    pthread_mutex_t lock;
    Bvh nodes;
    Bvh *meshes; // of their triangles
} ModelSolid;

void model_solid_init(ModelSolid *solid, const ModelSet *set);
void model_solid_free(ModelSolid *solid);

// In both, `transform` takes the model to the world.

// How far along a unit direction the first triangle lies, or `reach` if none is nearer.
double model_ray_distance(ModelSolid *solid, const Affine *transform, Vec3 origin, Vec3 direction,
                          double reach);

typedef struct ModelContact {
    double height; // of the highest surface that the body can stand on; -INFINITY for none
    bool blocked;
} ModelContact;

// For a body that can step onto whatever is no higher than `step_top`.
ModelContact model_contact(ModelSolid *solid, const Affine *transform, Bounds body,
                           double step_top);
