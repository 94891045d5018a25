// The far city on the device. Its vertices have no attributes: shaders/far_box.vert makes them from
// their numbers and the store's records, so all draws share one buffer of indices.
#include "render/state.h"

enum {
    RECORDS_A_DRAW = 4096,
    VERTICES_A_RECORD = 8,
    TEXELS_A_QUAD = 8, // along a side of a patch's height field
    MOST_QUADS = 16,
};

// A record's triangles. The last corner of each is the one that describes its face.
typedef struct RecordShape {
    int count;
    uint8_t corners[24];
    unsigned feature;
} RecordShape;

#define BOX_SHAPE                                                                                  \
    { 18, {0, 2, 6, 4, 0, 6, 0, 1, 5, 4, 0, 5, 0, 1, 3, 2, 0, 3}, 0 }

static const RecordShape SHAPES[FAR_PART_COUNT] = {
    [FAR_BOXES] = BOX_SHAPE,
    [FAR_ROOF_BOXES] = BOX_SHAPE,
    [FAR_CHIMNEYS] = BOX_SHAPE,
    [FAR_ROOFS] = {24,
                   {1, 3, 0, 3, 2, 0, 5, 7, 1, 7, 3, 1, 4, 6, 5, 6, 7, 5, 0, 2, 4, 2, 6, 4},
                   FEATURE_ROOFS},
    [FAR_COVER] = {6, {0, 1, 5, 4, 0, 5}, 0},
};

static size_t index_offset(FarPart part) {
    return (size_t)part * RECORDS_A_DRAW * COUNT_OF(SHAPES[0].corners) * sizeof(uint16_t);
}

static bool create_indices(FarObjects *far) {
    uint16_t *indices = calloc(1, index_offset(FAR_PART_COUNT));
    if (!indices) {
        return false;
    }
    for (FarPart part = 0; part < FAR_PART_COUNT; part++) {
        const RecordShape *shape = &SHAPES[part];
        uint16_t *next = indices + index_offset(part) / sizeof *indices;
        for (int i = 0; i < RECORDS_A_DRAW * shape->count; i++) {
            next[i] =
                (uint16_t)(i / shape->count * VERTICES_A_RECORD + shape->corners[i % shape->count]);
        }
    }
    glGenTextures(1, &far->words);
    glGenVertexArrays(1, &far->vertex_array);
    glGenBuffers(1, &far->indices);
    glBindVertexArray(far->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, far->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_offset(FAR_PART_COUNT), indices,
                 GL_STATIC_DRAW);
    free(indices);
    return true;
}

bool bind_far_store(const Drawing *drawing) {
    FarObjects *far = &drawing->renderer->far;
    if (!far->indices && !create_indices(far)) {
        return fail_memory(drawing->error);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_FAR_WORDS);
    glBindTexture(GL_TEXTURE_BUFFER, far->words);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, drawing->store->far.shared);
    return true;
}

void far_objects_free(FarObjects *far) {
    const GLuint textures[] = {far->inverse_depth, far->surfaces, far->words, far->light_table};
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteBuffers(1, &far->indices);
    glDeleteVertexArrays(1, &far->vertex_array);
}

// Draws that select their program only when it changes, and so compile only what they use.
typedef struct FarRun {
    const Drawing *drawing;
    int cascade; // for casters
    Variant variant;
    Pass pass;
} FarRun;

static FarRun begin_run(const Drawing *drawing) {
    // A box's corners are mirrored towards the eye, and its triangles' winding with them.
    glDisable(GL_CULL_FACE);
    glBindVertexArray(drawing->renderer->far.vertex_array);
    return (FarRun){drawing, .pass = plain_pass(drawing)};
}

static bool end_run(bool drawn) {
    glEnable(GL_CULL_FACE);
    return drawn;
}

static bool run_use(FarRun *run, Shader shader, unsigned features) {
    if (run->variant.program && run->variant.shader == shader &&
        run->variant.features == features) {
        return true;
    }
    if (!use_mesh_program(run->drawing, shader, features, &run->variant)) {
        return false;
    }
    glUniform1i(run->variant.cascade, run->cascade);
    return true;
}

// Draws the parts from `first` to `last`, which have one shape.
static bool draw_records(FarRun *run, const FarDraw *draw, FarPart first, FarPart last,
                         unsigned features) {
    const StoredFar *far = &stored_mesh(run->drawing->store, draw->mesh)->far;
    const RecordShape *shape = &SHAPES[first];
    for (uint32_t start = far->starts[first]; start < far->starts[last + 1];
         start += RECORDS_A_DRAW) {
        if (!run_use(run, features & FEATURE_CASTER ? SHADER_FAR_CASTER : SHADER_FAR_BOX,
                     features | shape->feature)) {
            return false;
        }
        int count = min_int((int)(far->starts[last + 1] - start), RECORDS_A_DRAW) * shape->count;
        pass_count_draw(&run->pass, 0, (uint64_t)count / 3);
        glDrawElementsBaseVertex(GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
                                 buffer_offset(index_offset(first)),
                                 (GLint)(start * VERTICES_A_RECORD));
    }
    return true;
}

bool draw_far_casters(const Drawing *drawing, const FarDrawList *casters, int cascade) {
    const Cascades *cascades = &drawing->frame->cascades;
    FarPart last = finest_part(5 * cascade_texel(cascades, cascade)); // its filter blurs them
    unsigned features = FEATURE_CASTER | drawing->moving;
    FarRun run = begin_run(drawing);
    run.cascade = cascade;
    bool drawn = true;
    for (int roofs = 0; roofs <= 1; roofs++) {
        for (size_t i = 0; drawn && i < casters->count; i++) {
            drawn = draw_records(&run, &casters->items[i], roofs ? FAR_ROOFS : FAR_BOXES,
                                 roofs ? FAR_ROOFS : last, features);
        }
    }
    return end_run(drawn);
}

// The far city has no textures, and most of it lies beyond the shadow maps.
static unsigned far_features(const Drawing *drawing, const FarDraw *draw) {
    const Frame *frame = drawing->frame;
    bool shadowed = bounds_distance(&draw->bounds, frame->lens.eye) < frame->cascades.reach;
    unsigned lighting =
        FEATURE_HIGH_QUALITY | FEATURE_NIGHT | FEATURE_RELIEF | (shadowed ? FEATURE_SHADOWS : 0U);
    return (frame->settings.shade == SHADE_MASK
                ? FEATURE_MASK | (drawing->lighting & FEATURE_RELIEF)
                : drawing->lighting & lighting) |
           (drawing->renderer->device.reversed_depth ? 0U : FEATURE_OWN_DEPTH);
}

// The gap between a curve and its chords falls with the square of their number.
static int quads_for_relief(const Frame *frame, const FarDraw *draw) {
    const Bounds *all = &draw->bounds;
    HeightRange land = terrain_range(frame->terrain, (PointXZ){all->min.x, all->min.z},
                                     (PointXZ){all->max.x, all->max.z});
    double pixels = (land.high - land.low) * frame->lens.focal /
                    max_real(bounds_distance(all, frame->lens.eye), 1);
    int quads = 1;
    while (frame->terrain->hilly && quads < MOST_QUADS && quads * quads < 2 * pixels) {
        quads *= 2;
    }
    return quads;
}

static bool draw_patch(FarRun *run, const FarDraw *draw) {
    const Drawing *drawing = run->drawing;
    if (!run_use(run, SHADER_FAR_PATCH, far_features(drawing, draw) | drawing->moving)) {
        return false;
    }
    const StoredFar *far = &stored_mesh(drawing->store, draw->mesh)->far;
    int first_word = (int)(far->starts[FAR_PART_COUNT] * (sizeof(FarBox) / sizeof(FarTexel)));
    int quads =
        clamp_int(draw->texels / TEXELS_A_QUAD, quads_for_relief(drawing->frame, draw), MOST_QUADS);
    const GLint square[8] = {draw->cell_x, draw->cell_z, draw->width, draw->depth,
                             first_word,   draw->texels, quads,       draw->cells};
    int triangles = 2 * (quads + 2) * (quads + 2);
    glUniform4iv(run->variant.patch_square, 2, square);
    pass_count_draw(&run->pass, 0, (uint64_t)triangles);
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
    return true;
}

bool draw_far_city(const Drawing *drawing) {
    const FarDrawList *draws = &drawing->frame->far_draws;
    const FarDraw *end = draws->items + draws->count;
    bool drawn = draw_far_layer(drawing);
    FarRun run = begin_run(drawing);
    for (const FarDraw *draw = draws->items; drawn && draw != end; draw++) {
        drawing->stats->far_buildings += stored_mesh(drawing->store, draw->mesh)->far.buildings;
        drawn = draw_records(&run, draw, FAR_BOXES, draw->finest,
                             far_features(drawing, draw) | drawing->moving);
    }
    for (const FarDraw *draw = draws->items; drawn && draw != end; draw++) {
        drawn = draw_records(&run, draw, FAR_ROOFS, FAR_ROOFS,
                             far_features(drawing, draw) | drawing->moving);
    }
    for (const FarDraw *draw = draws->items; drawn && draw != end; draw++) {
        drawn = draw_records(&run, draw, FAR_COVER, FAR_COVER,
                             far_features(drawing, draw) | FEATURE_GROUND);
    }
    for (const FarDraw *draw = draws->items; drawn && draw != end; draw++) {
        drawn = draw->texels == 0 || draw_patch(&run, draw);
    }
    return end_run(drawn);
}
