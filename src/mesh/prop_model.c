#include "mesh/prop_model.h"

#include "base/numbers.h"
#include "mesh/facets.h"

enum { TREE_RADIUS_CM = 300, TREE_HEIGHT_CM = 800 };

// The viewer's shader frays a crown into leaves. Here a smaller crown bristles with sprays of them.
static const double CORE_SHARE = 0.8, SPRAY_METRES = 0.6, SPRAYS_A_SQUARE_METRE = 3;

static Prop model_prop(int shape) {
    return shape == LAMP_SHAPE
               ? (Prop){PROP_LAMP, 0, 0, LAMP_RADIUS_CM, LAMP_HEIGHT_CM, .random = 0}
               : (Prop){PROP_TREE, 0, 0, TREE_RADIUS_CM, TREE_HEIGHT_CM, .random = (uint64_t)shape};
}

PropInstance prop_instance(const Prop *prop, const Terrain *terrain, PointXZ origin) {
    double land =
        terrain_height(terrain, (PointXZ){origin.x + prop->x / 100.0, origin.z + prop->z / 100.0});
    int shape = prop->kind == PROP_LAMP ? LAMP_SHAPE : (int)(prop->random % TREE_LOOKS);
    Prop model = model_prop(shape);
    double spread = (double)prop->radius / model.radius;
    return (PropInstance){shape,
                          {prop->x / 100.0, land + (prop->lift - KERB_CM) / 100.0, prop->z / 100.0},
                          {spread, (double)prop->height / model.height, spread}};
}

static double random_share(uint64_t random, int draw) {
    return pick(mix(random, (uint64_t)draw), 0, 1000) / 1000.0;
}

static Vec3 in_core(Vec3 point) {
    return (Vec3){point.x * CORE_SHARE, point.y, point.z * CORE_SHARE};
}

static void add_spray(Facets *facets, TintedMaterial tinted, const Vec3 face[3], uint64_t random) {
    Vec3 on_edge = vec3_lerp(face[1], face[2], random_share(random, 0));
    Vec3 on_face = vec3_lerp(face[0], on_edge, sqrt(random_share(random, 1)));
    Vec3 middle = vec3_lerp(in_core(on_face), on_face, random_share(random, 2));
    Vec3 points[3];
    for (int i = 0; i < 3; i++) {
        Vec3 way = {random_share(random, 3 * i + 3) - 0.5, random_share(random, 3 * i + 4) - 0.5,
                    random_share(random, 3 * i + 5) - 0.4995};
        points[i] = vec3_add(middle, vec3_scale(vec3_unit(way), SPRAY_METRES));
    }
    Vec3 normal = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
    Vec3 outwards = vec3_cross(vec3_sub(face[1], face[0]), vec3_sub(face[2], face[0]));
    bool turned = vec3_dot(normal, outwards) < 0;
    facets_add_flat(facets, tinted, (Vec3[]){points[0], points[1 + turned], points[2 - turned]}, 3);
}

static void add_foliage(Facets *facets, TintedMaterial tinted, const Vec3 face[3],
                        uint64_t random) {
    facets_add_flat(facets, tinted, (Vec3[]){in_core(face[0]), in_core(face[1]), in_core(face[2])},
                    3);
    double area =
        vec3_length(vec3_cross(vec3_sub(face[1], face[0]), vec3_sub(face[2], face[0]))) / 2;
    for (int i = 0; i < (int)(area * SPRAYS_A_SQUARE_METRE); i++) {
        add_spray(facets, tinted, face, mix(random, (uint64_t)i));
    }
}

bool model_build_prop(Model *model, int shape) {
    Mesh *mesh = &model->mesh;
    Prop prop = model_prop(shape);
    mesh_clear(mesh);
    Facets facets = {.out_of_memory = !prop_mesh(&prop, 0, mesh)};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        Vec3 face[3];
        for (size_t corner = 0; corner < 3; corner++) {
            Vec3 at = vertex_position(&mesh->vertices.items[mesh->indices.items[i + corner]]);
            face[corner] = (Vec3){at.x / 100, (at.y + KERB_CM) / 100, at.z / 100};
        }
        TintedMaterial tinted = model_material(model, i);
        if (tinted.material == MATERIAL_LEAVES) {
            add_foliage(&facets, tinted, face, mix((uint64_t)shape, i));
        } else {
            facets_add_flat(&facets, tinted, face, 3);
        }
    }
    bool built = facets_to_model(&facets, model);
    facets_free(&facets);
    return built;
}

bool model_build_furniture(Model *model, FurnitureKind kind, const uint8_t tint[3]) {
    const ModelSet *set = furniture_models();
    model->vertices.count = model->indices.count = 0;
    model->part_count = 0;
    const ModelLevel *level = set ? set->meshes.items[kind].levels : NULL;
    for (uint32_t n = 0; level && n < level->primitive_count; n++) {
        const ModelPrimitive *primitive = &set->primitives.items[level->first_primitive + n];
        const ModelMaterial *material = &set->materials.items[primitive->material];
        uint32_t first = (uint32_t)model->indices.count, count = primitive->index_count;
        ModelPart *part = &model->parts[model->part_count++];
        bool glows = material->finish == FINISH_GLOWING;
        *part = (ModelPart){untinted(glows ? MATERIAL_LIGHT : MATERIAL_EMULSION), first, count,
                            first, count};
        const uint8_t own[] = {material->colour.r, material->colour.g, material->colour.b};
        for (int i = 0; i < 3; i++) {
            part->tinted.tint[i] =
                material->tinted ? (uint8_t)(own[i] * tint[i] / UINT8_MAX) : own[i];
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t index = set->indices.items[primitive->first_index + i];
            if (!array_push(&model->vertices, set->vertices.items[index]) ||
                !array_push(&model->indices, first + i)) {
                return false;
            }
        }
    }
    return level != NULL;
}
