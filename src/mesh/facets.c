#include "mesh/facets.h"

#include "base/convex.h"
#include "base/hash.h"

#include <assert.h>
#include <string.h>

void facets_add(Facets *facets, TintedMaterial tinted, const ModelVertex *corners, int count) {
    if (count < 3) {
        return;
    }
    Facet face = {tinted, (uint32_t)facets->corners.count, (uint32_t)count};
    if (!array_reserve(&facets->corners, face.corner_count) || !array_push(&facets->faces, face)) {
        facets->out_of_memory = true;
        return;
    }
    memcpy(facets->corners.items + face.first_corner, corners, face.corner_count * sizeof *corners);
    facets->corners.count += face.corner_count;
}

// Zero if it has no area.
static Vec3 normal_of(const Vec3 *points, int count) {
    Vec3 normal = {0, 0, 0};
    for (int i = 2; i < count; i++) {
        normal = vec3_add(
            normal, vec3_cross(vec3_sub(points[i - 1], points[0]), vec3_sub(points[i], points[0])));
    }
    return vec3_length(normal) < 1e-8       ? (Vec3){0, 0, 0}
           : normal.x == 0 && normal.z == 0 ? (Vec3){0, copysign(1, normal.y), 0}
                                            : vec3_unit(normal);
}

typedef struct FacetLook {
    Facets *facets;
    TintedMaterial tinted;
    Vec3 image_normal; // of the plane that its UVs lie in
} FacetLook;

static void add_in_look(const FacetLook *look, const Vec3 *points, int count, Vec3 normal) {
    assert(count <= MOST_PIECE_CORNERS);
    if (vec3_dot(normal, normal) == 0) {
        return;
    }
    int repeats = export_material(look->tinted.material).repeats;
    ModelVertex corners[MOST_PIECE_CORNERS];
    for (int i = 0; i < count; i++) {
        corners[i] = model_vertex(points[i], normal);
        model_uv(points[i], look->image_normal, repeats, corners[i].uv);
    }
    facets_add(look->facets, look->tinted, corners, count);
}

void facets_add_flat(Facets *facets, TintedMaterial tinted, const Vec3 *points, int count) {
    Vec3 normal = normal_of(points, count);
    add_in_look(&(FacetLook){facets, tinted, normal}, points, count, normal);
}

static bool add_draped_piece(void *context, const Vec3 *points, int count) {
    FacetLook look = *(const FacetLook *)context;
    Vec3 normal = normal_of(points, count);
    if (look.tinted.material == MATERIAL_GRASS && look.image_normal.y == 1 &&
        normal.y < ROCK_NORMAL_Y) {
        look.tinted = untinted(MATERIAL_CONCRETE);
    }
    add_in_look(&look, points, count, normal);
    return true;
}

void facets_add_ground(Facets *facets, TintedMaterial tinted, const Vec3 *points, int count) {
    FacetLook look = {facets, tinted, normal_of(points, count)};
    if (vec3_dot(look.image_normal, look.image_normal) > 0) {
        drape_polygon(&(Drape){facets->terrain, facets->origin, 0, add_draped_piece, &look}, points,
                      count);
    }
}

static int compare_faces(const void *first, const void *second) {
    const Facet *a = first, *b = second;
    int by_material = tinted_compare(&a->tinted, &b->tinted);
    return by_material ? by_material
                       : (a->first_corner > b->first_corner) - (a->first_corner < b->first_corner);
}

// `moved_to` serves as a hash table of the vertices, in which those of earlier parts count as
// empty.
static uint32_t shared_vertex(Model *model, const ModelPart *part, const ModelVertex *vertex) {
    size_t slot = hash_bytes(0, vertex, sizeof *vertex) % model->moved_to.count;
    for (;; slot = (slot + 1) % model->moved_to.count) {
        uint32_t *known = &model->moved_to.items[slot];
        if (*known == UINT32_MAX || *known < part->first_vertex) {
            *known = (uint32_t)model->vertices.count;
            model->vertices.items[model->vertices.count++] = *vertex;
            return *known;
        }
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only like bits need to match
        if (memcmp(&model->vertices.items[*known], vertex, sizeof *vertex) == 0) {
            return *known;
        }
    }
}

static bool has_area(const ModelVertex *a, const ModelVertex *b, const ModelVertex *c) {
    Vec3 from = model_position(a);
    return vec3_length(vec3_cross(vec3_sub(model_position(b), from),
                                  vec3_sub(model_position(c), from))) > 1e-8;
}

static void add_triangle(Model *model, TintedMaterial tinted, const ModelVertex *const corners[3]) {
    if (model->part_count == 0 ||
        tinted_compare(&model->parts[model->part_count - 1].tinted, &tinted)) {
        assert(model->part_count < MAX_MODEL_PARTS);
        model->parts[model->part_count++] = (ModelPart){tinted, (uint32_t)model->vertices.count, 0,
                                                        (uint32_t)model->indices.count, 0};
    }
    ModelPart *part = &model->parts[model->part_count - 1];
    for (int i = 0; i < 3; i++) {
        model->indices.items[model->indices.count++] = shared_vertex(model, part, corners[i]);
    }
    part->index_count += 3;
    part->vertex_count = (uint32_t)model->vertices.count - part->first_vertex;
}

bool facets_to_model(Facets *facets, Model *model) {
    size_t corner_count = facets->corners.count, face_count = facets->faces.count;
    bool ready = !facets->out_of_memory;
    facets->corners.count = facets->faces.count = 0;
    facets->out_of_memory = false;
    model->vertices.count = model->indices.count = model->moved_to.count = 0;
    model->part_count = 0;
    if (!ready || face_count == 0) {
        return ready;
    }
    if (!array_reserve(&model->vertices, corner_count) ||
        !array_reserve(&model->indices, 3 * (corner_count - 2 * face_count)) ||
        !array_reserve(&model->moved_to, 2 * corner_count)) {
        return false;
    }
    model->moved_to.count = 2 * corner_count;
    memset(model->moved_to.items, 0xFF, model->moved_to.count * sizeof(uint32_t));
    qsort(facets->faces.items, face_count, sizeof(Facet), compare_faces);
    for (const Facet *face = facets->faces.items; face < facets->faces.items + face_count; face++) {
        const ModelVertex *at = facets->corners.items + face->first_corner;
        for (uint32_t i = 2; i < face->corner_count; i++) {
            if (has_area(at, at + i - 1, at + i)) {
                add_triangle(model, face->tinted, (const ModelVertex *[]){at, at + i - 1, at + i});
            }
        }
    }
    return true;
}

void facets_free(Facets *facets) {
    array_free(&facets->faces);
    array_free(&facets->corners);
}
