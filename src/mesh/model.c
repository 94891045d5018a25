#include "mesh/model.h"

#include "mesh/bake.h"

#include <string.h>

const Vec3 FACING_NORMALS[FACING_COUNT] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},
                                           {0, 0, -1}, {0, 1, 0},  {0, -1, 0}};

ModelVertex model_vertex(Vec3 position, Vec3 normal, Vec3 origin, Facing facing, int repeats) {
    Vec3 images = vec3_scale(vec3_add(origin, position), (double)repeats / CELL_METRES);
    return (ModelVertex){
        .position = {(float)position.x, (float)position.y, (float)position.z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .uv = {(float)vec3_dot(images, FACING_NORMALS[SIDE_FACINGS[facing][SIDE_RIGHT]]),
               (float)vec3_dot(images, FACING_NORMALS[SIDE_FACINGS[facing][SIDE_BOTTOM]])},
    };
}

// A box's wall is judged by a triangle's first vertex, which is on its bottom edge.
static int export_material_of(const Vertex *first) {
    Material material = surface_material(first->surface);
    if (material < MATERIAL_FACADE) {
        return (int)material;
    }
    FacadePanel panel = first->tag.entrance != NO_ENTRANCE ? PANEL_DOOR
                        : first->y == POSITION_BIAS_CM     ? PANEL_GROUND_WINDOW
                                                           : PANEL_WINDOW;
    return panel_material_index((int)(material - MATERIAL_FACADE), panel);
}

// Fills the model's indices with the mesh's, sorted into parts.
static void group_triangles(Model *model) {
    const Mesh *mesh = &model->mesh;
    uint32_t next[EXPORT_MATERIAL_COUNT] = {0};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        next[export_material_of(&mesh->vertices.items[mesh->indices.items[i]])] += 3;
    }
    uint32_t total = 0;
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        uint32_t count = next[material];
        if (count > 0) {
            model->parts[model->part_count++] =
                (ModelPart){.material = material, .first_index = total, .index_count = count};
        }
        next[material] = total;
        total += count;
    }
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        uint32_t *place = &next[export_material_of(&mesh->vertices.items[mesh->indices.items[i]])];
        memcpy(&model->indices.items[*place], &mesh->indices.items[i], 3 * sizeof(uint32_t));
        *place += 3;
    }
    model->indices.count = total;
}

static ModelVertex convert(const Vertex *vertex, Lot lot, int repeats) {
    Vec3 local = {(vertex->x - POSITION_BIAS_CM - lot.x % TILE_CELLS * CELL_CM) / 100.0,
                  (vertex->y - POSITION_BIAS_CM) / 100.0,
                  (vertex->z - POSITION_BIAS_CM - lot.z % TILE_CELLS * CELL_CM) / 100.0};
    Facing facing = surface_facing(vertex->surface);
    Vec3 normal = FACING_NORMALS[facing];
    if (vertex->extra && surface_material(vertex->surface) < MATERIAL_FACADE) {
        normal = vec3_unit(vec3_add(normal, FACING_NORMALS[vertex->extra - 1]));
    }
    Vec3 corner = {lot.x % UV_WRAP_CELLS * CELL_METRES, 0, lot.z % UV_WRAP_CELLS * CELL_METRES};
    return model_vertex(local, normal, corner, facing, repeats);
}

// Converts a part's vertices in the order of their first use, and points its indices at them.
static void gather_vertices(Model *model, ModelPart *part, Lot lot) {
    int repeats = export_material(part->material).repeats;
    part->first_vertex = (uint32_t)model->vertices.count;
    for (uint32_t i = 0; i < part->index_count; i++) {
        uint32_t *index = &model->indices.items[part->first_index + i];
        uint32_t *moved_to = &model->moved_to.items[*index];
        if (*moved_to == UINT32_MAX) {
            *moved_to = (uint32_t)model->vertices.count++;
            model->vertices.items[*moved_to] =
                convert(&model->mesh.vertices.items[*index], lot, repeats);
        }
        *index = *moved_to;
    }
    part->vertex_count = (uint32_t)model->vertices.count - part->first_vertex;
}

bool model_build(Model *model, const Building *building, const Plan *plan,
                 const MeshOptions *options) {
    Mesh *mesh = &model->mesh;
    model->pieces.count = mesh->vertices.count = mesh->indices.count = 0;
    model->vertices.count = model->indices.count = 0;
    model->part_count = 0;
    if (!building_pieces(building, plan, options, &model->pieces) ||
        !bake_pieces(model->pieces.items, model->pieces.count, mesh) ||
        !array_reserve(&model->vertices, mesh->vertices.count) ||
        !array_reserve(&model->moved_to, mesh->vertices.count) ||
        !array_reserve(&model->indices, mesh->indices.count)) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        model->moved_to.items[i] = UINT32_MAX;
    }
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
