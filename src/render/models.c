// Models: an instanced draw for each batch, split only where images or blending differ. They come
// after the backdrop, which their glass and their marks on the road are blended with.
#include "render/state.h"

// One layer of one pass on its way, with what has been set so far.
typedef struct ModelSweep {
    const Drawing *drawing;
    int pass;
    ModelLayer layer;
    Variant variant;
    GLuint vertex_array, texture;
    bool mirrored, two_sided;
} ModelSweep;

static bool is_picture(const ModelSweep *sweep) {
    return sweep->pass == MODEL_PASS_PICTURE;
}

static bool use_program(ModelSweep *sweep, const ModelBatch *batch) {
    static const Shader SHADERS[MODEL_LAYERS] = {SHADER_MODEL, SHADER_MODEL_TEXTURED,
                                                 SHADER_MODEL_CUT_OUT, SHADER_ROAD_MARKS,
                                                 SHADER_MODEL_GLASS};
    const Drawing *drawing = sweep->drawing;
    unsigned lighting = drawing->lighting &
                        (FEATURE_HIGH_QUALITY | FEATURE_SHADOWS | FEATURE_NIGHT | FEATURE_RELIEF);
    Shader shader = SHADERS[sweep->layer];
    unsigned features =
        lighting | (batch->indoors ? feature_of_role(ROLE_INDOORS) | indoor_features(drawing) : 0);
    if (!is_picture(sweep) || drawing->frame->settings.shade == SHADE_MASK) {
        shader = sweep->layer == LAYER_CUT_OUT ? shader : SHADER_MODEL;
        features = is_picture(sweep) ? FEATURE_MASK : FEATURE_CASTER;
    } else if (sweep->layer == LAYER_ROAD_MARKS) {
        features = lighting & FEATURE_NIGHT;
    }
    features |= batch->sunk ? FEATURE_APPEARING : 0;
    if (sweep->variant.program && sweep->variant.shader == shader &&
        sweep->variant.features == features) {
        return true;
    }
    if (!use_mesh_program(drawing, shader, features, &sweep->variant)) {
        return false;
    }
    if (!is_picture(sweep)) {
        glUniform1i(sweep->variant.cascade, (sweep->pass - MODEL_PASS_PASSING) % CASCADE_COUNT);
    }
    return true;
}

static void point_at_instances(const ModelObjects *objects, const ModelBatch *batch) {
    const GLsizei stride = sizeof(DrawnModel);
    size_t start = batch->first * sizeof(DrawnModel);
    glBindBuffer(GL_ARRAY_BUFFER, objects->instances.name);
    for (GLuint row = 0; row < 3; row++) {
        glVertexAttribPointer(MODEL_AT_ROWS + row, 4, GL_FLOAT, GL_FALSE, stride,
                              buffer_offset(start + row * sizeof(float[4])));
    }
    glVertexAttribPointer(MODEL_AT_LIFT, 1, GL_FLOAT, GL_FALSE, stride,
                          buffer_offset(start + offsetof(DrawnModel, lift)));
    glVertexAttribPointer(MODEL_AT_TINT, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          buffer_offset(start + offsetof(DrawnModel, tint)));
    glVertexAttribPointer(MODEL_AT_HIGHLIGHTED, 1, GL_UNSIGNED_BYTE, GL_FALSE, stride,
                          buffer_offset(start + offsetof(DrawnModel, highlighted)));
}

// A shadow map is a mirror image already.
static void set_faces(ModelSweep *sweep, bool mirrored, bool two_sided) {
    if (mirrored != sweep->mirrored) {
        glFrontFace(mirrored == is_picture(sweep) ? GL_CW : GL_CCW);
    }
    if (two_sided != sweep->two_sided) {
        (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    }
    sweep->mirrored = mirrored;
    sweep->two_sided = two_sided;
}

static bool draw_run(ModelSweep *sweep, const ModelBatch *batch, ModelPrimitive run) {
    ModelObjects *objects = &sweep->drawing->renderer->models;
    const ModelMaterial *material = &batch->set->materials.items[run.material];
    const UploadedSet *uploaded = uploaded_set(objects, batch->set);
    if (!uploaded) {
        return fail_memory(sweep->drawing->error);
    }
    if (!use_program(sweep, batch)) {
        return false;
    }
    if (sweep->vertex_array != uploaded->vertex_array) {
        glBindVertexArray(sweep->vertex_array = uploaded->vertex_array);
    }
    GLuint texture = uploaded->textures.items[material->image];
    if (sweep->layer != LAYER_PLAIN && sweep->layer != LAYER_ROAD_MARKS &&
        sweep->texture != texture) {
        glActiveTexture(GL_TEXTURE0 + UNIT_MODEL_IMAGE);
        glBindTexture(GL_TEXTURE_2D, sweep->texture = texture);
    }
    set_faces(sweep, batch->mirrored, material->two_sided);
    point_at_instances(objects, batch);
    Pass pass = plain_pass(sweep->drawing);
    pass_count_draw(&pass, 0, (uint64_t)batch->count * run.index_count / 3);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)run.index_count, GL_UNSIGNED_INT,
                            buffer_offset(run.first_index * sizeof(uint32_t)),
                            (GLsizei)batch->count);
    return true;
}

static bool continues_run(const ModelSet *set, const ModelPrimitive *run,
                          const ModelPrimitive *next) {
    const ModelMaterial *a = &set->materials.items[run->material];
    const ModelMaterial *b = &set->materials.items[next->material];
    return next->first_index == run->first_index + run->index_count && a->image == b->image &&
           a->alpha == b->alpha && a->two_sided == b->two_sided;
}

static bool draw_batch(ModelSweep *sweep, const ModelBatch *batch) {
    const ModelSet *set = batch->set;
    const ModelLevel *level = &set->meshes.items[batch->mesh].levels[batch->level];
    const ModelPrimitive *next = set->primitives.items + level->first_primitive;
    for (const ModelPrimitive *end = next + level->primitive_count; next < end;) {
        ModelPrimitive run = *next++;
        while (next < end && continues_run(set, &run, next)) {
            run.index_count += next++->index_count;
        }
        if (model_layer(&set->materials.items[run.material]) == sweep->layer &&
            !draw_run(sweep, batch, run)) {
            return false;
        }
    }
    return true;
}

static bool draw_layer(const Drawing *drawing, int pass, ModelLayer layer) {
    const ModelList *list = &drawing->frame->models;
    ModelSweep sweep = {.drawing = drawing, .pass = pass, .layer = layer};
    bool drawn = true;
    for (size_t i = 0; drawn && i < list->batches.count; i++) {
        drawn = list->batches.items[i].pass != pass || draw_batch(&sweep, &list->batches.items[i]);
    }
    set_faces(&sweep, false, false);
    return drawn;
}

static bool draw_solids(const Drawing *drawing, int pass) {
    return draw_layer(drawing, pass, LAYER_PLAIN) && draw_layer(drawing, pass, LAYER_TEXTURED) &&
           draw_layer(drawing, pass, LAYER_CUT_OUT);
}

bool upload_models(const Drawing *drawing) {
    const ModelList *list = &drawing->frame->models;
    Renderer *renderer = drawing->renderer;
    renderer->models.frames++;
    for (size_t i = 0; i < list->batches.count; i++) {
        if (!uploaded_set(&renderer->models, list->batches.items[i].set)) {
            return fail_memory(drawing->error);
        }
    }
    if (list->instances.count > 0) {
        upload_whole(&renderer->uploader, &renderer->models.instances, list->instances.items,
                     list->instances.count * sizeof(DrawnModel), "model instances");
    }
    return true;
}

bool draw_model_casters(const Drawing *drawing, int pass) {
    return drawing->frame->models.counts[pass] == 0 || draw_solids(drawing, pass);
}

bool draw_models(const Drawing *drawing) {
    if (drawing->frame->models.counts[MODEL_PASS_PICTURE] == 0) {
        return true;
    }
    glDepthFunc(GL_GREATER);
    bool drawn = draw_solids(drawing, MODEL_PASS_PICTURE);
    if (!draws_colours(&drawing->frame->settings)) {
        return drawn && draw_layer(drawing, MODEL_PASS_PICTURE, LAYER_GLASS);
    }
    begin_blending(GL_ONE_MINUS_DST_COLOR);
    drawn = drawn && draw_layer(drawing, MODEL_PASS_PICTURE, LAYER_ROAD_MARKS);
    begin_blending(GL_ONE);
    drawn = drawn && draw_layer(drawing, MODEL_PASS_PICTURE, LAYER_GLASS);
    end_blending();
    return drawn;
}
