// The terrain on the device: its mesh, and the texture from which shaders learn the ground's height
// and slope (shaders/terrain.glsl).
#include "render/state.h"

#include <math.h>
#include <stdlib.h>

typedef struct ReliefTexel {
    uint16_t height, normal_x, normal_z, water;
} ReliefTexel;

static uint16_t unorm(float share) {
    return (uint16_t)(share * UINT16_MAX + 0.5F);
}

static void fill_texels(ReliefTexel *texels, const TerrainLayer *layer, HeightRange range) {
    const HeightGrid *grid = &layer->grid;
    float per_metre = 1 / (range.high - range.low), per_rise = (float)(0.5 / grid->step);
    for (int row = 0, i = 0; row < grid->rows; row++) {
        int north = row > 0 ? grid->columns : 0, south = row + 1 < grid->rows ? grid->columns : 0;
        for (int column = 0; column < grid->columns; column++, i++) {
            const float *at = &grid->heights[i];
            float x = (*(at - (column > 0)) - at[column + 1 < grid->columns]) * per_rise;
            float z = (*(at - north) - at[south]) * per_rise;
            float half = 0.5F / sqrtf(x * x + z * z + 1);
            texels[i] = (ReliefTexel){unorm((*at - range.low) * per_metre), unorm(0.5F + x * half),
                                      unorm(0.5F + z * half), (uint16_t)(layer->water[i] * 257)};
        }
    }
}

// The inner grid lies above the outer one.
static bool upload_relief(const Drawing *drawing) {
    const Terrain *terrain = drawing->frame->terrain;
    const HeightGrid *inner = &terrain->inner.grid, *outer = &terrain->outer.grid;
    size_t most = (size_t)max_int(inner->columns * inner->rows, outer->columns * outer->rows);
    ReliefTexel *texels = malloc(most * sizeof *texels);
    if (!texels) {
        return fail_memory(drawing->error);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, max_int(inner->columns, outer->columns),
                 inner->rows + outer->rows, 0, GL_RGBA, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < 2; i++) {
        const TerrainLayer *layer = i ? &terrain->outer : &terrain->inner;
        fill_texels(texels, layer, terrain->range);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, i * inner->rows, layer->grid.columns, layer->grid.rows,
                        GL_RGBA, GL_UNSIGNED_SHORT, texels);
        drawing->renderer->uploader.total +=
            (size_t)layer->grid.columns * (size_t)layer->grid.rows * sizeof *texels;
    }
    free(texels);
    drawing->renderer->land.terrain_version = terrain->version;
    return true;
}

static void create_objects(LandObjects *land) {
    glGenTextures(1, &land->relief);
    glGenBuffers(COUNT_OF(land->buffers), land->buffers);
    glGenVertexArrays(1, &land->vertex_array);
    glBindVertexArray(land->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, land->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, land->buffers[1]);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(LandVertex), NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(LandVertex),
                          buffer_offset(offsetof(LandVertex, lean)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

bool upload_land(const Drawing *drawing) {
    const LandMesh *mesh = &drawing->frame->land;
    const Terrain *terrain = drawing->frame->terrain;
    LandObjects *land = &drawing->renderer->land;
    if (terrain->range.low == terrain->range.high) {
        return true;
    }
    if (!land->relief) {
        create_objects(land);
    }
    if (land->mesh_key != mesh->key) {
        size_t vertices = mesh->vertices.count * sizeof(LandVertex);
        size_t indices = mesh->indices.count * sizeof(uint32_t);
        glBindVertexArray(land->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, land->buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertices, mesh->vertices.items, GL_STATIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)indices, mesh->indices.items,
                     GL_STATIC_DRAW);
        drawing->renderer->uploader.total += vertices + indices;
        land->mesh_key = mesh->key;
    }
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0 + UNIT_RELIEF);
    glBindTexture(GL_TEXTURE_2D, land->relief);
    return land->terrain_version == terrain->version || upload_relief(drawing);
}

void land_objects_free(LandObjects *land) {
    glDeleteTextures(1, &land->relief);
    glDeleteBuffers(COUNT_OF(land->buffers), land->buffers);
    glDeleteVertexArrays(1, &land->vertex_array);
}

// Those that are seen or, given a cascade, those that it holds.
static bool draw_land_parts(const Drawing *drawing, Shader shader, unsigned features, int cascade) {
    const Frame *frame = drawing->frame;
    GLsizei counts[LAND_PARTS], ranges = 0;
    const void *offsets[LAND_PARTS];
    uint64_t indices = 0;
    for (uint32_t i = 0, end = 0; i < LAND_PARTS; i++) {
        const LandPart *part = &frame->land.parts[i];
        if (cascade < 0 ? !part->seen
                        : part->index_count == 0 ||
                              !cascade_touches(&frame->cascades, cascade, &part->bounds)) {
            continue;
        }
        if (ranges == 0 || part->first_index != end) {
            counts[ranges] = 0;
            offsets[ranges++] = buffer_offset(part->first_index * sizeof(uint32_t));
        }
        counts[ranges - 1] += (GLsizei)part->index_count;
        end = part->first_index + part->index_count;
        indices += part->index_count;
    }
    Variant variant;
    if (ranges == 0 || !use_mesh_program(drawing, shader, features, &variant)) {
        return ranges == 0;
    }
    glUniform1i(variant.cascade, cascade);
    Pass pass = plain_pass(drawing);
    pass_count_draw(&pass, 0, indices / 3);
    glBindVertexArray(drawing->renderer->land.vertex_array);
    glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_INT, offsets, ranges);
    return true;
}

// Only slopes that face away from the sun cast, so that a coarse hill cannot shade its own face.
bool draw_hill_casters(const Drawing *drawing, int cascade) {
    glCullFace(GL_FRONT);
    bool drawn = !drawing->frame->terrain->hilly ||
                 draw_land_parts(drawing, SHADER_HILLS_CASTER, FEATURE_CASTER, cascade);
    glCullFace(GL_BACK);
    return drawn;
}

bool draw_hills(const Drawing *drawing, unsigned features) {
    const DeviceInfo *device = &drawing->renderer->device;
    features |= FEATURE_RELIEF | FEATURE_HILLS | (device->software ? FEATURE_FLAT_UNIFORMS : 0U) |
                (device->reversed_depth ? 0U : FEATURE_OWN_DEPTH);
    return draw_land_parts(drawing, SHADER_HILLS, features, -1);
}
