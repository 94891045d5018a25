// A model that stands in for a whole city, once or in rows and columns of copies.
#pragma once

#include "kit/model_set.h"

enum { MAX_SCENE_OBJECTS = 16000000 }; // of all copies

// The first copy lies where its file says, and the others towards +x and +z.
typedef struct ModelScene {
    const ModelSet *set;
    uint64_t digest; // of one copy
    int columns, rows;
    Vec3 pitch;    // from one copy to the next
    Bounds bounds; // of them all
} ModelScene;

ModelScene model_scene(const ModelSet *set, uint64_t digest, int columns, int rows);

// An object is one copy of a node.
static inline size_t scene_object_count(const ModelScene *scene) {
    return scene->set->nodes.count * (size_t)scene->columns * (size_t)scene->rows;
}

ModelNode scene_object(const ModelScene *scene, uint32_t object);

// What one object has of one material: the least that can be a draw.
typedef struct ScenePart {
    uint32_t object, material;
} ScenePart;

// Of one copy, at its finest.
typedef struct SceneCensus {
    size_t objects, meshes, materials, images, parts;
    size_t triangles, most_triangles; // in all objects, and in the largest
} SceneCensus;

SceneCensus scene_census(const ModelSet *set);
