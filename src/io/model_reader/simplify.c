// Levels of detail, by meshoptimizer's edge collapses (after Garland and Heckbert). Each is made
// from the one before, and aims at a quarter of its triangles.
#include "io/model_reader/import.h"

#include <meshoptimizer.h>
#include <string.h>

enum { FEWEST_TRIANGLES = 128, REDUCTION = 4 };

// As shares of a mesh's size. The first is a pixel when the mesh is 1,000 wide, and each level
// may stray four times as far as the one before.
static const double FINEST_ERROR = 0.001, COARSEST_ERROR = 0.1;

// A primitive's triangles, counted from the first of its vertices.
typedef struct Simplifier {
    ModelSet *set;
    ARRAY(uint32_t) from, to;
    ARRAY(uint32_t) copies; // where each vertex is in the result, or 0
    uint32_t first_vertex, vertex_count;
} Simplifier;

static bool take_primitive(Simplifier *simplifier, ModelPrimitive primitive) {
    const uint32_t *indices = simplifier->set->indices.items + primitive.first_index;
    simplifier->from.count = simplifier->to.count = 0;
    if (!array_reserve(&simplifier->from, primitive.index_count) ||
        !array_reserve(&simplifier->to, primitive.index_count)) {
        return false;
    }
    VertexRange range = primitive_vertices(simplifier->set, &primitive);
    simplifier->first_vertex = range.first;
    simplifier->vertex_count = range.count;
    for (; simplifier->from.count < primitive.index_count; indices++) {
        simplifier->from.items[simplifier->from.count++] = *indices - range.first;
    }
    return true;
}

// Returns how far the result strays. Collapses keep the topology, and so get nowhere in the soups
// that CAD programs write. There, vertices are clustered on a grid, after Rossignac and Borrel.
static double reduce(Simplifier *simplifier, double tolerance, bool may_cluster) {
    const float *positions = simplifier->set->vertices.items[simplifier->first_vertex].position;
    size_t count = simplifier->from.count, vertices = simplifier->vertex_count;
    float size = meshopt_simplifyScale(positions, vertices, sizeof(ModelVertex)), error = 0;
    float share = size > tolerance ? (float)(tolerance / size) : 1;
    uint32_t *from = simplifier->from.items, *to = simplifier->to.items;
    simplifier->to.count =
        meshopt_simplify(to, from, count, positions, vertices, sizeof(ModelVertex),
                         count / REDUCTION / 3 * 3, share, 0, &error);
    if (!may_cluster || simplifier->to.count < count / 10 * 9) {
        return (double)error * size;
    }
    simplifier->to.count = meshopt_simplifySloppy(to, from, count, positions, vertices,
                                                  sizeof(ModelVertex), 0, share, NULL);
    return simplifier->to.count < count ? tolerance : 0;
}

static Vec3 normal_of(const ModelVertex *vertex) {
    return (Vec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]};
}

// Collapses spare the seams between normals, and a faceted mesh is all seams.
static bool is_faceted(const Simplifier *simplifier, uint32_t material) {
    const ModelSet *set = simplifier->set;
    const ModelVertex *vertices = set->vertices.items + simplifier->first_vertex;
    bool faceted = set->materials.items[material].image == 0 && set->colours.count == 0;
    for (size_t i = 0; faceted && i < simplifier->from.count; i++) {
        const uint32_t *from = simplifier->from.items;
        faceted =
            vec3_dot(normal_of(&vertices[from[i]]), normal_of(&vertices[from[i / 3 * 3]])) > 0.9999;
    }
    return faceted;
}

// Collapses do not look at normals, and would leave a broad face with those of a bevel beside it.
// So they are made anew, from the faces weighted by their areas.
static void renew_normals(ModelSet *set, size_t first_vertex, size_t first_index) {
    ModelVertex *vertices = set->vertices.items;
    for (size_t i = first_index; i < set->indices.count; i += 3) {
        const uint32_t *corners = set->indices.items + i;
        Vec3 area =
            area_vector(&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]]);
        for (int c = 0; c < 3; c++) {
            set_floats(vertices[corners[c]].normal,
                       vec3_add(normal_of(&vertices[corners[c]]), area));
        }
    }
    for (size_t i = first_vertex; i < set->vertices.count; i++) {
        set_normal(&vertices[i], normal_of(&vertices[i]));
    }
}

// The result gets vertices of its own. A faceted one shares none between its triangles.
static bool add_result(Simplifier *simplifier, bool faceted) {
    ModelSet *set = simplifier->set;
    size_t count = simplifier->to.count, first_vertex = set->vertices.count,
           first_index = set->indices.count;
    bool coloured = set->colours.count > 0;
    if (!array_reserve(&set->indices, count) || !array_reserve(&set->vertices, count) ||
        !array_reserve(&set->colours, coloured ? count : 0) ||
        !array_reserve(&simplifier->copies, simplifier->vertex_count)) {
        return false;
    }
    memset(simplifier->copies.items, 0, simplifier->vertex_count * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        uint32_t *copy = &simplifier->copies.items[simplifier->to.items[i]];
        uint32_t original = simplifier->first_vertex + simplifier->to.items[i];
        if (*copy == 0 || faceted) {
            *copy = (uint32_t)set->vertices.count++;
            set->vertices.items[*copy] = set->vertices.items[original];
            set_floats(set->vertices.items[*copy].normal, (Vec3){0});
            if (coloured) {
                set->colours.items[set->colours.count++] = set->colours.items[original];
            }
        }
        set->indices.items[set->indices.count++] = *copy;
    }
    renew_normals(set, first_vertex, first_index);
    return true;
}

static bool add_simpler(Simplifier *simplifier, ModelPrimitive primitive, double tolerance,
                        ModelLevel *level) {
    ModelSet *set = simplifier->set;
    if (!take_primitive(simplifier, primitive)) {
        return false;
    }
    bool faceted = is_faceted(simplifier, primitive.material);
    if (faceted) { // its vertices are joined by position alone, and given new normals afterwards
        meshopt_generateShadowIndexBuffer(
            simplifier->from.items, simplifier->from.items, simplifier->from.count,
            set->vertices.items + simplifier->first_vertex, simplifier->vertex_count,
            sizeof set->vertices.items->position, sizeof(ModelVertex));
    }
    level->error = (float)max_real(level->error, reduce(simplifier, tolerance, faceted));
    level->primitive_count += simplifier->to.count > 0;
    if (simplifier->to.count == 0 || simplifier->to.count == primitive.index_count) {
        return simplifier->to.count == 0 || array_push(&set->primitives, primitive);
    }
    return array_push(&set->primitives,
                      (ModelPrimitive){primitive.material, (uint32_t)set->indices.count,
                                       (uint32_t)simplifier->to.count}) &&
           add_result(simplifier, faceted);
}

static bool simplify_mesh(Simplifier *simplifier, ModelMesh *mesh) {
    ModelSet *set = simplifier->set;
    double size = vec3_length(vec3_sub(mesh->bounds.max, mesh->bounds.min));
    for (int step = 0; mesh->level_count < MAX_MODEL_LEVELS; step++) {
        const ModelLevel *finer = &mesh->levels[mesh->level_count - 1];
        double share = ldexp(FINEST_ERROR, 2 * step);
        size_t triangles = level_triangles(set, finer), vertices = set->vertices.count,
               indices = set->indices.count;
        if (triangles < FEWEST_TRIANGLES || share > COARSEST_ERROR) {
            break;
        }
        ModelLevel level = {.first_primitive = (uint32_t)set->primitives.count};
        for (uint32_t i = 0; i < finer->primitive_count; i++) {
            if (!add_simpler(simplifier, set->primitives.items[finer->first_primitive + i],
                             share * size, &level)) {
                return false;
            }
        }
        level.error += finer->error;
        if (level.primitive_count > 0 && level_triangles(set, &level) <= triangles / 3 * 2) {
            mesh->levels[mesh->level_count++] = level;
        } else { // it saves too little to be worth its memory
            set->primitives.count = level.first_primitive;
            set->vertices.count = vertices;
            set->colours.count = min_size(set->colours.count, vertices);
            set->indices.count = indices;
        }
    }
    return true;
}

bool simplify_meshes(ModelSet *set) {
    Simplifier simplifier = {.set = set};
    bool done = true;
    for (size_t i = 0; done && i < set->meshes.count; i++) {
        done = simplify_mesh(&simplifier, &set->meshes.items[i]);
    }
    array_free(&simplifier.from);
    array_free(&simplifier.to);
    array_free(&simplifier.copies);
    return done;
}
