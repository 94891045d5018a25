#include "stream/scene_meshes.h"

#include "base/hash.h"

#include <string.h>

static const uint32_t UNUSED_VERTEX = UINT32_MAX;

uint64_t scene_order_key(const SceneOrder *order) {
    // Programs and textures need nothing of a mesh that a transform does not.
    uint64_t state = order->state >= STATE_TEXTURE ? STATE_UNIFORM : order->state;
    uint64_t form = (uint64_t)order->cells << 12 | order->batch << 8 | state << 4;
    uint64_t key = mix(mix(0, (uint64_t)order->parts->object << 32 | order->parts->material),
                       form << 32 | order->part_count);
    return order->levels ? hash_bytes(key, order->levels, order->part_count)
                         : mix(key, (uint64_t)order->level);
}

// Of no indices, if simplifying has left nothing of the material.
static ModelPrimitive primitive_of(const SceneOrder *order, const ModelScene *scene,
                                   uint32_t index) {
    const ModelSet *set = scene->set;
    ScenePart part = order->parts[index];
    const ModelMesh *mesh = &set->meshes.items[scene_object(scene, part.object).mesh];
    const ModelLevel *level = &mesh->levels[order->levels ? order->levels[index] : order->level];
    const ModelPrimitive *first = set->primitives.items + level->first_primitive;
    for (const ModelPrimitive *each = first; each < first + level->primitive_count; each++) {
        if (each->material == part.material) {
            return *each;
        }
    }
    return (ModelPrimitive){0};
}

static uint32_t parts_with_triangles(const SceneOrder *order) {
    return order->batch == BATCH_INSTANCED ? 1 : order->part_count;
}

size_t scene_order_triangles(const SceneOrder *order, const ModelScene *scene) {
    size_t indices = 0;
    for (uint32_t i = 0; i < parts_with_triangles(order); i++) {
        indices += primitive_of(order, scene, i).index_count;
    }
    return indices / 3;
}

static uint32_t pack_normal(const float normal[3]) {
    uint32_t word = 0;
    for (int axis = 0; axis < 3; axis++) {
        word |= (uint32_t)(normal[axis] * 511 + 512.5F) << 10 * axis;
    }
    return word;
}

static ObjectVertex baked_vertex(const ModelSet *set, uint32_t index, const ModelMaterial *material,
                                 uint32_t object) {
    const ModelVertex *from = &set->vertices.items[index];
    return (ObjectVertex){{from->position[0], from->position[1], from->position[2]},
                          pack_normal(from->normal),
                          {from->uv[0], from->uv[1]},
                          vertex_colour(set, material, index),
                          object << 8 | (uint32_t)material->finish};
}

// A coarse level uses few of its vertices, so they are taken as the indices come to them.
static bool bake_primitive(const ModelSet *set, ModelPrimitive primitive, uint32_t object,
                           bool mirrored, IndexList *scratch, MeshData *data) {
    if (primitive.index_count == 0) {
        return true;
    }
    VertexRange range = primitive_vertices(set, &primitive);
    scratch->count = 0;
    if (!array_reserve(scratch, range.count) ||
        !array_reserve(&data->mesh.indices, primitive.index_count) ||
        !array_reserve(&data->object_vertices, min_size(range.count, primitive.index_count))) {
        return false;
    }
    memset(scratch->items, 0xFF, range.count * sizeof *scratch->items);
    const ModelMaterial *material = &set->materials.items[primitive.material];
    const uint32_t *indices = set->indices.items + primitive.first_index;
    for (uint32_t i = 0; i < primitive.index_count; i++) {
        uint32_t index = indices[mirrored ? i + 2 - 2 * (i % 3) : i];
        uint32_t *baked = &scratch->items[index - range.first];
        if (*baked == UNUSED_VERTEX) {
            *baked = (uint32_t)data->object_vertices.count++;
            data->object_vertices.items[*baked] = baked_vertex(set, index, material, object);
        }
        data->mesh.indices.items[data->mesh.indices.count++] = *baked;
    }
    return true;
}

static ObjectTransform transform_of(const Affine *a, double floor_level) {
    const double origin[3] = {a->origin.x, a->origin.y, a->origin.z};
    ObjectTransform transform = {.rows = {{(float)a->x.x, (float)a->y.x, (float)a->z.x},
                                          {(float)a->x.y, (float)a->y.y, (float)a->z.y},
                                          {(float)a->x.z, (float)a->y.z, (float)a->z.z}},
                                 .lift = (float)(a->origin.y - floor_level)};
    for (int axis = 0; axis < 3; axis++) {
        double whole_cm = floor(clamp_real(origin[axis] * 100, -1e9, 1e9));
        transform.origin_cm[axis] = (int32_t)whole_cm;
        transform.rows[axis][3] = (float)(origin[axis] - whole_cm / 100);
    }
    return transform;
}

bool scene_order_build(const SceneOrder *order, const ModelScene *scene, IndexList *scratch,
                       MeshData *data) {
    const ModelSet *set = scene->set;
    bool records = data->storage == STORAGE_RECORDS;
    data->objects_repeat = order->batch == BATCH_INSTANCED;
    data->transform_blocks = order->state == STATE_BLOCK;
    for (uint32_t i = 0; i < order->part_count; i++) {
        ModelNode object = scene_object(scene, order->parts[i].object);
        bool mirrored = affine_determinant(&object.transform) < 0;
        // A record names its object's transform, so its vertices need not.
        if ((i < parts_with_triangles(order) &&
             !bake_primitive(set, primitive_of(order, scene, i), records ? 0 : i, mirrored, scratch,
                             data)) ||
            !array_push(&data->object_transforms,
                        transform_of(&object.transform, scene->bounds.min.y)) ||
            (records &&
             !array_push(&data->objects,
                         (MeshObject){affine_bounds(&object.transform,
                                                    &set->meshes.items[object.mesh].bounds),
                                      i * PLACEMENTS_A_TRANSFORM,
                                      (uint32_t)data->mesh.indices.count}))) {
            return false;
        }
    }
    return order->state == STATE_SHARED ||
           array_push(&data->submeshes,
                      (Submesh){.index_count = (uint32_t)data->mesh.indices.count});
}
