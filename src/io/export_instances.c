#include "io/export_instances.h"

#include <string.h>

static bool add_images(ExportMaterials *materials, const ModelSet *set) {
    for (size_t i = 0; i < set->images.count; i++) {
        if (!array_push(&materials->own_images, (OwnImage){.image = &set->images.items[i]})) {
            return false;
        }
    }
    return true;
}

static bool find_set(ExportInstances *instances, ExportMaterials *materials, const ModelSet *set,
                     ExportedSet *found, Error *error) {
    for (size_t i = 0; i < instances->sets.count; i++) {
        *found = instances->sets.items[i];
        if (found->set == set) {
            return true;
        }
    }
    *found = (ExportedSet){set, PROP_SHAPES + instances->shape_count,
                           EXPORT_MATERIAL_COUNT + (int)materials->own.count};
    if ((size_t)found->first_material + set->materials.count > UINT16_MAX) {
        return fail(error, STATUS_BAD_INPUT,
                    "the models have over %d materials in all, which is "
                    "too many to export; leave some out",
                    UINT16_MAX - EXPORT_MATERIAL_COUNT);
    }
    instances->shape_count += (int)set->meshes.count;
    int image_before = EXPORT_MATERIAL_COUNT + (int)materials->own_images.count - 1;
    for (size_t i = 0; i < set->materials.count; i++) {
        const ModelMaterial *material = &set->materials.items[i];
        OwnMaterial own = {material,
                           material->image ? image_before + (int)material->image : NO_IMAGE};
        if (!array_push(&materials->own, own)) {
            return fail_memory(error);
        }
    }
    return (add_images(materials, set) && array_push(&instances->sets, *found)) ||
           fail_memory(error);
}

// NO_SHAPE when memory runs out.
static int tinted_shape(ExportInstances *instances, int plain, const uint8_t tint[3]) {
    for (size_t i = 0; i < instances->tinted.count; i++) {
        const TintedShape *known = &instances->tinted.items[i];
        if (known->plain == plain && memcmp(known->tint, tint, sizeof known->tint) == 0) {
            return known->shape;
        }
    }
    TintedShape added = {
        plain, PROP_SHAPES + instances->shape_count++, {tint[0], tint[1], tint[2]}};
    return array_push(&instances->tinted, added) ? added.shape : NO_SHAPE;
}

// Colours of vertices are averaged into the tint.
static void tint_part(ModelPart *part, const ModelInstance *instance,
                      const ModelPrimitive *primitive) {
    const ModelSet *set = instance->set;
    const ModelMaterial *material = &set->materials.items[primitive->material];
    Vec3 mean = set->colours.count > 0 ? (Vec3){0} : (Vec3){1, 1, 1};
    for (uint32_t i = 0; set->colours.count > 0 && i < primitive->index_count; i++) {
        ModelColour own = set->colours.items[set->indices.items[primitive->first_index + i]];
        mean = vec3_add(mean, vec3_scale((Vec3){own.r, own.g, own.b},
                                         1.0 / UINT8_MAX / primitive->index_count));
    }
    const double colour[] = {material->colour.r * mean.x, material->colour.g * mean.y,
                             material->colour.b * mean.z};
    for (int i = 0; i < 3; i++) {
        double share = material->tinted ? instance->tint[i] / (double)UINT8_MAX : 1;
        part->tinted.tint[i] = (uint8_t)lround(colour[i] * share);
    }
}

// `moved_to` has, for each of the set's vertices, where it may have gone in the model.
static bool copy_part(Model *model, ModelPart *part, const ModelSet *set,
                      const ModelPrimitive *primitive, uint32_t *moved_to) {
    const uint32_t *indices = set->indices.items + primitive->first_index;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        moved_to[indices[i]] = UINT32_MAX;
    }
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        uint32_t *moved = &moved_to[indices[i]];
        if (*moved == UINT32_MAX) {
            *moved = part->first_vertex + part->vertex_count++;
            if (!array_push(&model->vertices, set->vertices.items[indices[i]])) {
                return false;
            }
        }
        if (!array_push(&model->indices, *moved)) {
            return false;
        }
    }
    return true;
}

static bool is_sheared(const Affine *a) {
    Vec3 x = vec3_unit(a->x), y = vec3_unit(a->y), z = vec3_unit(a->z);
    return !(fabs(vec3_dot(x, y)) + fabs(vec3_dot(y, z)) + fabs(vec3_dot(z, x)) < 1e-5);
}

static void bake(Model *model, const Affine *axes) {
    for (size_t i = 0; i < model->vertices.count; i++) {
        model->vertices.items[i] = model_vertex_moved(&model->vertices.items[i], axes);
    }
    for (size_t i = 0; affine_determinant(axes) < 0 && i < model->indices.count; i += 3) {
        uint32_t *corners = model->indices.items + i, first = corners[0];
        corners[0] = corners[1];
        corners[1] = first;
    }
}

bool export_instance(ExportInstances *instances, ExportMaterials *materials,
                     const ModelInstance *instance, uint32_t node, Model *model,
                     ExportedInstance *exported, Error *error) {
    const ModelSet *set = instance->set;
    const ModelLevel *level = &set->meshes.items[instance->mesh].levels[0];
    ExportedSet known;
    if (!find_set(instances, materials, set, &known, error)) {
        return false;
    }
    model->vertices.count = model->indices.count = 0;
    model->part_count = 0;
    bool copied = array_reserve(&instances->moved_to, set->vertices.count), tinted = false;
    for (uint32_t i = node * MAX_MODEL_PARTS;
         copied && i < level->primitive_count && model->part_count < MAX_MODEL_PARTS; i++) {
        const ModelPrimitive *primitive = &set->primitives.items[level->first_primitive + i];
        ModelPart *part = &model->parts[model->part_count++];
        *part =
            (ModelPart){{.material = (uint16_t)(known.first_material + (int)primitive->material)},
                        (uint32_t)model->vertices.count,
                        0,
                        (uint32_t)model->indices.count,
                        primitive->index_count};
        tint_part(part, instance, primitive);
        tinted |= set->materials.items[primitive->material].tinted;
        copied = copy_part(model, part, set, primitive, instances->moved_to.items);
    }
    int plain = known.first_shape + (int)instance->mesh;
    *exported = (ExportedInstance){tinted ? tinted_shape(instances, plain, instance->tint) : plain,
                                   instance->transform};
    exported->axes.origin = (Vec3){0};
    if (copied && (is_sheared(&exported->axes) || export_instance_nodes(instance) > 1)) {
        bake(model, &exported->axes);
        *exported = (ExportedInstance){NO_SHAPE, AFFINE_IDENTITY};
    }
    return copied || fail_memory(error);
}

void export_instances_free(ExportInstances *instances) {
    array_free(&instances->sets);
    array_free(&instances->tinted);
    array_free(&instances->moved_to);
}
