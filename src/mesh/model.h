// A building as other programs want it: metres, normals and UVs, and triangles grouped by material.
#pragma once

#include "kit/model_set.h"
#include "mesh/export_material.h"
#include "mesh/pieces.h"

enum { MAX_MODEL_PARTS = EXPORT_MATERIAL_COUNT }; // several times what any building has

// A part has vertices of its own. Its indices count from the model's first vertex.
typedef struct ModelPart {
    TintedMaterial tinted;
    uint32_t first_vertex, vertex_count, first_index, index_count;
} ModelPart;

// Zero is a valid empty model, and a model that is built again reuses its memory.
typedef struct Model {
    ARRAY(ModelVertex) vertices; // from the lot's corner
    ARRAY(uint32_t) indices;
    ModelPart parts[MAX_MODEL_PARTS]; // by material, then by tint
    int part_count;

    // Scratch.
    PieceList pieces;
    Mesh mesh;
    bool has_rooms;
    ARRAY(uint32_t) moved_to;
} Model;

// `interior` is as interior_for_mesh leaves it. False when memory runs out.
bool model_build(Model *model, const Building *building, const Interior *interior,
                 const MeshOptions *options);
void model_free(Model *model);
void model_free_scratch(Model *model);

// That of the triangle which starts at an index of the model's `mesh`.
TintedMaterial model_material(const Model *model, size_t index);

// A point's place, in images, in the plane that has this unit normal: u runs level and to the
// right, and v down, as an image's rows do. The twin of face_axes in shaders/face.glsl.
void model_uv(Vec3 point, Vec3 normal, int repeats, float uv[2]);

// UVs count from the last multiple of this many cells, which is a whole number of images, so that
// floats resolve a texel anywhere in the city.
enum { UV_WRAP_CELLS = 1024 };
