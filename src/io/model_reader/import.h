// One model on its way from assimp's scene to a ModelSet, and the stages of that, in order.
#pragma once

#include "io/model_module.h"
#include "io/model_reader/nearby.h"

#include <assimp/scene.h>
#include <string.h>

static const ModelColour WHITE = {255, 255, 255, 255};

enum { MATERIAL_SLOTS = 2 * MAX_MODEL_MATERIALS };

// How a material lays its image on a mesh.
typedef struct UvMapping {
    unsigned channel;
    float rows[2][3]; // for (u, v, 1), with v running down
} UvMapping;

typedef struct ImportedMaterial {
    uint32_t number; // in the set, counted from 1; 0 until a mesh uses it
    UvMapping mapping;
} ImportedMaterial;

// What became of a pair of names: of a colour image, and of an opacity image.
typedef struct ImportedImage {
    uint64_t key;
    uint32_t number; // as in ModelMaterial
    AlphaMode alpha; // that its pixels call for
} ImportedImage;

typedef struct Import {
    const ModelJob *job;
    ModelFile *file;
    Error *error;
    Nearby nearby;
    const struct aiScene *scene;
    ImportedMaterial *materials;             // one for each of the scene's
    uint16_t material_slots[MATERIAL_SLOTS]; // a hash table of the set's, counted from 1
    ARRAY(ImportedImage) images;
    size_t lost_images;
    Error first_lost;
} Import;

// Refuses what assimp would misread, or take long to refuse, and finds an export's place on earth.
bool inspect_file(Import *import);

// Flattens the tree into the set's nodes, and converts the meshes that they use.
bool import_nodes(Import *import);

// Appends the mesh that a node shows, with a primitive for each material, unless it has no
// triangle.
bool import_mesh(Import *import, const struct aiNode *node);

// Converts a mesh's material on first use. NULL on failure.
const ImportedMaterial *import_material(Import *import, const struct aiMesh *user);

// Either name may be empty. An image that cannot be had is counted, and has the number 0. NULL when
// memory runs out.
const ImportedImage *import_image(Import *import, const char *colour, const char *opacity,
                                  const Wrap wrap[2]);

// Turns and scales the nodes to metres with +y up.
bool stand_upright(Import *import);

// Adds the coarser levels of every mesh. False when memory runs out.
bool simplify_meshes(ModelSet *set);

#define DISTINCT_TRIANGLES "triangles in distinct meshes"

static inline bool check_limit(Import *import, uint64_t count, int limit, const char *things) {
    return count <= (uint64_t)limit ||
           fail(import->error, STATUS_BAD_INPUT, "it passes the limit of %d million %s",
                limit / 1000000, things);
}

static inline bool fail_empty(Import *import) {
    return fail(import->error, STATUS_BAD_INPUT, "its scene is empty: it has no triangles");
}

static inline Error *next_warning(Import *import) {
    return &import->file->warnings[import->file->warning_count++];
}

// A long name is cut between the characters of its UTF-8.
static inline void copy_name(char to[MODEL_NAME_SIZE], const char *name) {
    size_t length = strnlen(name, MODEL_NAME_SIZE - 1);
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) {
        length--;
    }
    memcpy(to, name, length);
    to[length] = '\0';
}

static inline void set_floats(float to[3], Vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

// Along the triangle's normal, and twice as long as its area.
static inline Vec3 area_vector(const ModelVertex *a, const ModelVertex *b, const ModelVertex *c) {
    Vec3 first = model_position(a);
    return vec3_cross(vec3_sub(model_position(b), first), vec3_sub(model_position(c), first));
}

// Upwards, if there is no such direction.
static inline void set_normal(ModelVertex *vertex, Vec3 direction) {
    set_floats(vertex->normal,
               isnormal(vec3_dot(direction, direction)) ? vec3_unit(direction) : (Vec3){0, 1, 0});
}

// As assimp has it, with its translation in the last column.
static inline Affine affine_of(const struct aiMatrix4x4 *m) {
    return (Affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

// glTF's root may be one of the file's own nodes. The others' only holds assimp's idea of their
// unit and axes, which is left to stand_upright.
static inline bool root_is_real(const Import *import) {
    return is_gltf(import->job->format);
}
