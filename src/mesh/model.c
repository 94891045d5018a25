#include "mesh/model.h"

#include "mesh/bake.h"

#include <assert.h>
#include <string.h>

void model_uv(Vec3 point, Vec3 normal, int repeats, float uv[2]) {
    Vec3 right = fabs(normal.y) == 1 ? (Vec3){1, 0, 0} : vec3_unit((Vec3){normal.z, 0, -normal.x});
    Vec3 images = vec3_scale(point, (double)repeats / CELL_METRES);
    uv[0] = (float)vec3_dot(images, right);
    uv[1] = (float)vec3_dot(images, vec3_cross(right, normal));
}

// A box's wall is judged by a triangle's first vertex, which is on its bottom edge.
static int export_material_of(const Vertex *first) {
    Material material = surface_material(first->surface);
    if (material < MATERIAL_FACADE) {
        return (int)material;
    }
    FacadePanel panel = facade_entrance(first->extra) != NO_ENTRANCE ? PANEL_DOOR
                        : first->y == POSITION_BIAS_CM               ? PANEL_GROUND_WINDOW
                                                                     : PANEL_WINDOW;
    return panel_material_index((int)(material - MATERIAL_FACADE), panel);
}

TintedMaterial model_material(const Model *model, size_t index) {
    const Mesh *mesh = &model->mesh;
    const Vertex *first = &mesh->vertices.items[mesh->indices.items[index]];
    int material = export_material_of(first);
    TintedMaterial tinted = {(uint16_t)material,
                             {UINT8_MAX, UINT8_MAX, UINT8_MAX},
                             material == MATERIAL_GLASS && model->has_rooms};
    if (export_material_is_tinted(tinted.material)) {
        memcpy(tinted.tint, mesh->placements.items[first->placement].tint, sizeof tinted.tint);
    }
    return tinted;
}

// The part of the triangle that starts at an index, which is added in its place if it is new.
static ModelPart *part_of(Model *model, size_t index) {
    TintedMaterial tinted = model_material(model, index);
    ModelPart *part = model->parts, *end = part + model->part_count;
    while (part < end && tinted_compare(&part->tinted, &tinted) < 0) {
        part++;
    }
    if (part == end || tinted_compare(&part->tinted, &tinted) != 0) {
        assert(model->part_count < MAX_MODEL_PARTS);
        memmove(part + 1, part, (size_t)(end - part) * sizeof *part);
        *part = (ModelPart){.tinted = tinted};
        model->part_count++;
    }
    return part;
}

// Fills the model's indices with the mesh's, sorted into parts.
static void group_triangles(Model *model) {
    const Mesh *mesh = &model->mesh;
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        part_of(model, i)->index_count += 3;
    }
    for (ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        part->first_index = (uint32_t)model->indices.count;
        model->indices.count += part->index_count;
        part->index_count = 0;
    }
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        ModelPart *part = part_of(model, i);
        memcpy(&model->indices.items[part->first_index + part->index_count],
               &mesh->indices.items[i], 3 * sizeof(uint32_t));
        part->index_count += 3;
    }
}

static ModelVertex convert(const Mesh *mesh, const Vertex *vertex, Lot lot, int repeats) {
    const Placement *placement = &mesh->placements.items[vertex->placement];
    Vec3 local = vertex_position(vertex);
    Vec3 from_corner =
        vec3_sub(placement_point(placement, local),
                 (Vec3){lot.x % TILE_CELLS * CELL_CM, 0, lot.z % TILE_CELLS * CELL_CM});
    ModelVertex converted =
        model_vertex((Vec3){from_corner.x / 100, from_corner.y / 100, from_corner.z / 100},
                     placement_normal(placement, vertex_normal(vertex)));
    // On the grid, whole images from the corner make the UVs world positions.
    Vec3 normal = vertex_texture_normal(vertex);
    bool square = fabs(normal.x) + fabs(normal.y) + fabs(normal.z) == 1;
    Vec3 corner = {lot.x % UV_WRAP_CELLS * CELL_METRES, 0, lot.z % UV_WRAP_CELLS * CELL_METRES};
    model_uv(
        vec3_add(vec3_scale(corner, square), (Vec3){local.x / 100, local.y / 100, local.z / 100}),
        normal, repeats, converted.uv);
    return converted;
}

// Converts a part's vertices in the order of their first use, and points its indices at them.
static void gather_vertices(Model *model, ModelPart *part, Lot lot) {
    int repeats = export_material(part->tinted.material).repeats;
    part->first_vertex = (uint32_t)model->vertices.count;
    for (uint32_t i = 0; i < part->index_count; i++) {
        uint32_t *index = &model->indices.items[part->first_index + i];
        uint32_t *moved_to = &model->moved_to.items[*index];
        if (*moved_to == UINT32_MAX) {
            *moved_to = (uint32_t)model->vertices.count++;
            model->vertices.items[*moved_to] =
                convert(&model->mesh, &model->mesh.vertices.items[*index], lot, repeats);
        }
        *index = *moved_to;
    }
    part->vertex_count = (uint32_t)model->vertices.count - part->first_vertex;
}

static bool has_rooms(const PieceList *pieces) {
    for (size_t i = 0; i < pieces->count; i++) {
        if (pieces->items[i].materials[SKIN_FRONT] == MATERIAL_FLOOR) {
            return true;
        }
    }
    return false;
}

bool model_build(Model *model, const Building *building, const Interior *interior,
                 const MeshOptions *options) {
    Mesh *mesh = &model->mesh;
    mesh_clear(mesh);
    model->pieces.count = model->moved_to.count = 0;
    model->vertices.count = model->indices.count = 0;
    model->part_count = 0;
    if (!building_pieces(building, interior, options, &model->pieces, &mesh->placements) ||
        !bake_pieces(model->pieces.items, model->pieces.count, mesh) ||
        !array_reserve(&model->vertices, mesh->vertices.count) ||
        !array_reserve(&model->moved_to, mesh->vertices.count) ||
        !array_reserve(&model->indices, mesh->indices.count)) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        model->moved_to.items[i] = UINT32_MAX;
    }
    model->has_rooms = has_rooms(&model->pieces);
    group_triangles(model);
    for (int i = 0; i < model->part_count; i++) {
        gather_vertices(model, &model->parts[i], building->lot);
    }
    return true;
}

void model_free(Model *model) {
    array_free(&model->vertices);
    array_free(&model->indices);
    model_free_scratch(model);
}

void model_free_scratch(Model *model) {
    array_free(&model->pieces);
    array_free(&model->moved_to);
    mesh_free(&model->mesh);
}
