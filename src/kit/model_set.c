#include "kit/model_set.h"

#include <stdatomic.h>

static Bounds mesh_bounds(const ModelSet *set, const ModelMesh *mesh) {
    Bounds bounds = NO_BOUNDS;
    const ModelLevel *finest = &mesh->levels[0];
    for (uint32_t p = 0; p < finest->primitive_count; p++) {
        const ModelPrimitive *primitive = &set->primitives.items[finest->first_primitive + p];
        for (uint32_t i = 0; i < primitive->index_count; i++) {
            Vec3 at = model_position(
                &set->vertices.items[set->indices.items[primitive->first_index + i]]);
            bounds = bounds_union(&bounds, &(Bounds){at, at});
        }
    }
    return bounds.min.x <= bounds.max.x ? bounds : (Bounds){0};
}

void model_set_seal(ModelSet *set) {
    static atomic_uint_fast64_t sealed;
    for (size_t i = 0; i < set->meshes.count; i++) {
        set->meshes.items[i].bounds = mesh_bounds(set, &set->meshes.items[i]);
    }
    set->bounds = set->nodes.count > 0 ? NO_BOUNDS : (Bounds){0};
    for (size_t i = 0; i < set->nodes.count; i++) {
        const ModelNode *node = &set->nodes.items[i];
        Bounds placed = affine_bounds(&node->transform, &set->meshes.items[node->mesh].bounds);
        set->bounds = bounds_union(&set->bounds, &placed);
    }
    set->serial = ++sealed;
}

void model_set_free(ModelSet *set) {
    for (size_t i = 0; i < set->images.count; i++) {
        free(set->images.items[i].pixels);
    }
    array_free(&set->vertices);
    array_free(&set->colours);
    array_free(&set->indices);
    array_free(&set->primitives);
    array_free(&set->meshes);
    array_free(&set->materials);
    array_free(&set->images);
    array_free(&set->nodes);
}

VertexRange primitive_vertices(const ModelSet *set, const ModelPrimitive *primitive) {
    const uint32_t *indices = set->indices.items + primitive->first_index;
    uint32_t least = indices[0], greatest = indices[0];
    for (uint32_t i = 1; i < primitive->index_count; i++) {
        least = indices[i] < least ? indices[i] : least;
        greatest = indices[i] > greatest ? indices[i] : greatest;
    }
    return (VertexRange){least, greatest - least + 1};
}

size_t level_triangles(const ModelSet *set, const ModelLevel *level) {
    size_t indices = 0;
    for (uint32_t i = 0; i < level->primitive_count; i++) {
        indices += set->primitives.items[level->first_primitive + i].index_count;
    }
    return indices / 3;
}

static uint8_t product(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

ModelColour vertex_colour(const ModelSet *set, const ModelMaterial *material, uint32_t vertex) {
    ModelColour a = material->colour;
    if (set->colours.count == 0) {
        return a;
    }
    ModelColour b = set->colours.items[vertex];
    return (ModelColour){product(a.r, b.r), product(a.g, b.g), product(a.b, b.b),
                         product(a.a, b.a)};
}
