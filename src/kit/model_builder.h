// Makes a set's meshes from flat faces, given in any order of materials:
//
//     faces, model_end_level, [faces, model_end_level, ...] model_end_mesh, ...
//     model_builder_finish
#pragma once

#include "kit/model_set.h"

enum { MAX_FACE_CORNERS = 32 };

typedef struct LooseFace {
    uint32_t material, first_vertex, vertex_count;
} LooseFace;

// Zero, with a set, is ready. A lack of memory shows only at the end.
typedef struct ModelBuilder {
    ModelSet *set;
    ModelMesh mesh;
    ARRAY(LooseFace) faces;
    bool failed;
} ModelBuilder;

// The number of an equal material, which is added if the set has none.
uint32_t model_add_material(ModelBuilder *builder, const ModelMaterial *material);

// A convex face with normals and UVs of its own.
void model_add_vertices(ModelBuilder *builder, uint32_t material, const ModelVertex *vertices,
                        int count);

// A flat convex face, turned to look away from `inside`.
void model_add_face(ModelBuilder *builder, uint32_t material, const Vec3 *corners, int count,
                    Vec3 inside);
void model_add_box(ModelBuilder *builder, uint32_t material, Bounds box);

// `error` is as in ModelLevel.
void model_end_level(ModelBuilder *builder, double error);

// Meshes are numbered from 0, in this order.
void model_end_mesh(ModelBuilder *builder, const char *name);

// Seals the set and frees the builder. False, with the set emptied, if memory ran out.
bool model_builder_finish(ModelBuilder *builder);
