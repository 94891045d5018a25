#include "kit/model_builder.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool materials_equal(const ModelMaterial *a, const ModelMaterial *b) {
    return strcmp(a->name, b->name) == 0 && memcmp(&a->colour, &b->colour, sizeof a->colour) == 0 &&
           a->image == b->image && a->alpha == b->alpha && a->finish == b->finish &&
           a->tinted == b->tinted && a->two_sided == b->two_sided;
}

uint32_t model_add_material(ModelBuilder *builder, const ModelMaterial *material) {
    ModelSet *set = builder->set;
    uint32_t number = 0;
    while (number < set->materials.count &&
           !materials_equal(&set->materials.items[number], material)) {
        number++;
    }
    builder->failed |= number == set->materials.count && !array_push(&set->materials, *material);
    return number;
}

void model_add_vertices(ModelBuilder *builder, uint32_t material, const ModelVertex *vertices,
                        int count) {
    ModelSet *set = builder->set;
    LooseFace face = {material, (uint32_t)set->vertices.count, (uint32_t)count};
    builder->failed |= !array_push(&builder->faces, face);
    for (int i = 0; i < count; i++) {
        builder->failed |= !array_push(&set->vertices, vertices[i]);
    }
}

void model_add_face(ModelBuilder *builder, uint32_t material, const Vec3 *corners, int count,
                    Vec3 inside) {
    assert(count <= MAX_FACE_CORNERS);
    Vec3 normal = {0};
    for (int i = 2; i < count; i++) {
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                             vec3_sub(corners[i], corners[0])));
    }
    if (vec3_length(normal) < 1e-9) {
        return;
    }
    bool backwards = vec3_dot(normal, vec3_sub(corners[0], inside)) < 0;
    normal = vec3_scale(vec3_unit(normal), backwards ? -1 : 1);
    ModelVertex vertices[MAX_FACE_CORNERS];
    for (int i = 0; i < count; i++) {
        vertices[i] = model_vertex(corners[backwards ? count - 1 - i : i], normal);
    }
    model_add_vertices(builder, material, vertices, count);
}

void model_add_box(ModelBuilder *builder, uint32_t material, Bounds box) {
    // A corner's bits choose the greatest x, y and z.
    static const int SIDES[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    for (int side = 0; side < 6; side++) {
        Vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            int bits = SIDES[side][i];
            corners[i] = (Vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                                bits & 4 ? box.max.z : box.min.z};
        }
        model_add_face(builder, material, corners, 4, vec3_lerp(box.min, box.max, 0.5));
    }
}

static bool add_primitive(ModelBuilder *builder, uint32_t material) {
    ModelSet *set = builder->set;
    ModelPrimitive primitive = {material, (uint32_t)set->indices.count, 0};
    for (size_t f = 0; f < builder->faces.count; f++) {
        LooseFace face = builder->faces.items[f];
        for (uint32_t i = 2; face.material == material && i < face.vertex_count; i++) {
            if (!array_push(&set->indices, face.first_vertex) ||
                !array_push(&set->indices, face.first_vertex + i - 1) ||
                !array_push(&set->indices, face.first_vertex + i)) {
                return false;
            }
            primitive.index_count += 3;
        }
    }
    return primitive.index_count == 0 || array_push(&set->primitives, primitive);
}

void model_end_level(ModelBuilder *builder, double error) {
    ModelSet *set = builder->set;
    assert(builder->mesh.level_count < MAX_MODEL_LEVELS);
    size_t first = set->primitives.count;
    for (uint32_t material = 0; !builder->failed && material < set->materials.count; material++) {
        builder->failed = !add_primitive(builder, material);
    }
    builder->mesh.levels[builder->mesh.level_count++] =
        (ModelLevel){(uint32_t)first, (uint32_t)(set->primitives.count - first), (float)error};
    builder->faces.count = 0;
}

void model_end_mesh(ModelBuilder *builder, const char *name) {
    assert(builder->mesh.level_count > 0 && builder->faces.count == 0);
    snprintf(builder->mesh.name, sizeof builder->mesh.name, "%s", name);
    builder->failed |= !array_push(&builder->set->meshes, builder->mesh);
    builder->mesh = (ModelMesh){0};
}

bool model_builder_finish(ModelBuilder *builder) {
    array_free(&builder->faces);
    (builder->failed ? model_set_free : model_set_seal)(builder->set);
    return !builder->failed;
}
