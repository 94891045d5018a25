// Models as plain data, much as glTF has them: vehicles, furniture and the user's own files alike.
// Units are metres, +y is up, and triangles are anticlockwise from outside.
#pragma once

#include "base/affine.h"
#include "base/array.h"
#include "kit/measures.h"

#include <stdint.h>

typedef struct ModelVertex {
    float position[3];
    float normal[3];
    float uv[2]; // v runs down, as an image's rows do
} ModelVertex;

static inline Vec3 model_position(const ModelVertex *vertex) {
    return (Vec3){vertex->position[0], vertex->position[1], vertex->position[2]};
}

// With no UV yet.
static inline ModelVertex model_vertex(Vec3 position, Vec3 normal) {
    return (ModelVertex){.position = {(float)position.x, (float)position.y, (float)position.z},
                         .normal = {(float)normal.x, (float)normal.y, (float)normal.z}};
}

static inline ModelVertex model_vertex_moved(const ModelVertex *vertex, const Affine *transform) {
    Vec3 normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
    Vec3 turned = affine_normal(transform, normal);
    ModelVertex moved = model_vertex(affine_point(transform, model_position(vertex)),
                                     vec3_length(turned) > 0 ? vec3_unit(turned) : normal);
    moved.uv[0] = vertex->uv[0];
    moved.uv[1] = vertex->uv[1];
    return moved;
}

typedef struct ModelColour {
    uint8_t r, g, b, a; // sRGB, and the opacity
} ModelColour;

typedef enum Wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

// Rows run from the top.
typedef struct ModelImage {
    int width, height;
    ModelColour *pixels;
    Wrap wrap[2]; // along u and v
} ModelImage;

typedef enum AlphaMode {
    ALPHA_OPAQUE,
    ALPHA_CUT_OUT,    // nothing is drawn where the opacity is under a half
    ALPHA_BLENDED,    // glass: drawn last, and casts no shadow
    ALPHA_ROAD_MARKS, // a vehicle's shadow and beams: see shaders/road_marks.frag
} AlphaMode;

enum { MODEL_NAME_SIZE = 48, MAX_MODEL_LEVELS = 6 };

// Zero, with a colour, is plain and matt.
typedef struct ModelMaterial {
    char name[MODEL_NAME_SIZE];
    ModelColour colour;
    uint32_t image; // that multiplies the colour, counted from 1; 0 for none
    AlphaMode alpha;
    int finish;  // a FINISH_ of measures.h
    bool tinted; // the instance's tint multiplies it too
    bool two_sided;
} ModelMaterial;

// Triangles of one material. Indices count from the set's first vertex, and primitives of
// different materials share no vertices.
typedef struct ModelPrimitive {
    uint32_t material, first_index, index_count;
} ModelPrimitive;

// A level of detail serves once its error is under a pixel.
typedef struct ModelLevel {
    uint32_t first_primitive, primitive_count;
    float error; // how far it strays from the first level
} ModelLevel;

typedef struct ModelMesh {
    char name[MODEL_NAME_SIZE];
    ModelLevel levels[MAX_MODEL_LEVELS]; // from the finest
    int level_count;
    Bounds bounds; // by model_set_seal
} ModelMesh;

// A file's tree of nodes, flattened: one mesh at its place in the file's scene.
typedef struct ModelNode {
    uint32_t mesh;
    Affine transform;
} ModelNode;

// Meshes that share their buffers, materials and images. Zero is valid and empty. It owns its
// images' pixels, and never changes once it is sealed.
typedef struct ModelSet {
    ARRAY(ModelVertex) vertices;
    ARRAY(ModelColour) colours; // that multiply the materials': one for each vertex, or none
    ARRAY(uint32_t) indices;
    ARRAY(ModelPrimitive) primitives;
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelImage) images;
    ARRAY(ModelNode) nodes; // none where code places the meshes

    // By model_set_seal.
    Bounds bounds;   // of the nodes
    uint64_t serial; // no two sets have the same, so a renderer knows which it has uploaded
} ModelSet;

// The position of the vertex that one of the set's indices names.
static inline Vec3 model_corner(const ModelSet *set, uint32_t index) {
    return model_position(&set->vertices.items[set->indices.items[index]]);
}

void model_set_seal(ModelSet *set);
void model_set_free(ModelSet *set);

typedef struct VertexRange {
    uint32_t first, count;
} VertexRange;

// The least that holds all that the primitive uses.
VertexRange primitive_vertices(const ModelSet *set, const ModelPrimitive *primitive);

size_t level_triangles(const ModelSet *set, const ModelLevel *level);

// The coarsest level that strays by no more than this, once it is transformed.
static inline int level_within(const ModelMesh *mesh, const Affine *transform, double tolerance) {
    int level = mesh->level_count - 1;
    double scale = level > 0 ? affine_scale(transform) : 1;
    while (level > 0 && mesh->levels[level].error * scale > tolerance) {
        level--;
    }
    return level;
}

// The material's, times the vertex's own.
ModelColour vertex_colour(const ModelSet *set, const ModelMaterial *material, uint32_t vertex);

// One mesh in the world.
typedef struct ModelInstance {
    const ModelSet *set;
    uint32_t mesh;
    Affine transform;
    uint8_t tint[3]; // sRGB, for its tinted materials
    float signal;    // 0 to 1: how hard it brakes, or how strong its marks on the road are
    float lift;      // of its origin above the ground, for the light
    bool buried;     // what is under the ground must not show
    bool indoors;    // lit as rooms are
    bool highlighted;
    bool hidden; // by the city, so that only its shadow can show
} ModelInstance;
