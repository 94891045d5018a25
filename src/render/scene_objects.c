// A model that stands in for the city. This sets the state of each run, and submit_batches draws
// it.
#include "render/state.h"

// One pass on its way, with what has been set so far.
typedef struct SceneSweep {
    const Drawing *drawing;
    int pass;
    const MeshPaint *plain; // in place of the materials; may be NULL
    Strategy strategy;
    const UploadedSet *images;
    Variant variant;
    GLuint texture;
    bool two_sided;
} SceneSweep;

static bool use_program(SceneSweep *sweep, ModelLayer layer) {
    static const Shader SHADERS[MODEL_LAYERS] = {[LAYER_PLAIN] = SHADER_OBJECT,
                                                 [LAYER_TEXTURED] = SHADER_OBJECT_TEXTURED,
                                                 [LAYER_CUT_OUT] = SHADER_OBJECT_CUT_OUT,
                                                 [LAYER_GLASS] = SHADER_OBJECT_GLASS};
    const Drawing *drawing = sweep->drawing;
    Shader shader = SHADERS[layer];
    unsigned features =
        drawing->lighting & (FEATURE_HIGH_QUALITY | FEATURE_SHADOWS | FEATURE_NIGHT);
    if (sweep->plain) {
        shader = SHADER_OBJECT_PLAIN;
        features = sweep->plain->features;
    } else if (sweep->pass != SCENE_PICTURE || drawing->frame->settings.shade == SHADE_MASK) {
        shader = layer == LAYER_CUT_OUT ? shader : SHADER_OBJECT;
        features = sweep->pass == SCENE_PICTURE ? FEATURE_MASK : FEATURE_CASTER;
    }
    features |= batch_features(&sweep->strategy) & ~(unsigned)FEATURE_INSTANCED; // by their records
    if (sweep->variant.program && sweep->variant.shader == shader) {
        return true;
    }
    if (!use_mesh_program(drawing, shader, features, &sweep->variant)) {
        return false;
    }
    if (sweep->plain) {
        glUniform3fv(sweep->variant.plain_colour, 1, sweep->plain->colour);
    } else if (sweep->pass != SCENE_PICTURE) {
        glUniform1i(sweep->variant.cascade, sweep->pass);
    }
    return true;
}

static bool draw_run(SceneSweep *sweep, const SceneRun *run) {
    const Drawing *drawing = sweep->drawing;
    ModelLayer layer = model_layer(run->material);
    if (!use_program(sweep, layer)) {
        return false;
    }
    GLuint texture = sweep->images->textures.items[run->material->image];
    if (layer != LAYER_PLAIN && texture != sweep->texture) {
        glActiveTexture(GL_TEXTURE0 + UNIT_MODEL_IMAGE);
        glBindTexture(GL_TEXTURE_2D, sweep->texture = texture);
    }
    if (run->material->two_sided != sweep->two_sided) {
        sweep->two_sided = run->material->two_sided;
        (sweep->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    }
    Pass pass = plain_pass(drawing);
    pass.colour_uniform =
        sweep->plain && sweep->plain->colour_each_draw ? sweep->variant.plain_colour : -1;
    DrawList draws = {drawing->frame->scene_draws.items + run->first_draw, run->draw_count, 0};
    return submit_batches(drawing, &sweep->strategy, &pass, &sweep->variant, &draws);
}

static bool draw_runs(const Drawing *drawing, int pass, bool glass, const MeshPaint *plain) {
    const Frame *frame = drawing->frame;
    if (frame->scene_runs.count == 0) {
        return true;
    }
    SceneSweep sweep = {drawing, pass, plain,
                        scene_strategy(&frame->settings.strategy, pass, glass),
                        .images = uploaded_images(&drawing->renderer->models, frame->scene_set)};
    // The runs bind the images and switch the programs.
    if (sweep.strategy.state >= STATE_TEXTURE) {
        sweep.strategy.state = STATE_UNIFORM;
        sweep.strategy.sort = SORT_DEPTH;
    }
    bool drawn = sweep.images || fail_memory(drawing->error);
    for (size_t i = 0; drawn && i < frame->scene_runs.count; i++) {
        const SceneRun *run = &frame->scene_runs.items[i];
        if (run->pass != pass || (run->material->alpha == ALPHA_BLENDED) != glass) {
            continue;
        }
        if (!sweep.variant.program) {
            bind_batches(drawing, &sweep.strategy);
        }
        drawn = draw_run(&sweep, run);
    }
    glEnable(GL_CULL_FACE);
    return drawn;
}

bool draw_scene_casters(const Drawing *drawing, int cascade) {
    return draw_runs(drawing, cascade, false, NULL);
}

bool draw_scene(const Drawing *drawing, const MeshPaint *paint) {
    if (drawing->frame->scene_runs.count == 0) {
        return true;
    }
    Shade shade = drawing->frame->settings.shade;
    const MeshPaint *plain = shade == SHADE_BATCH || shade == SHADE_WIRE ? paint : NULL;
    return begin_pass(drawing, GPU_PASS_BUILDINGS) &&
           draw_runs(drawing, SCENE_PICTURE, false, plain) &&
           (shade == SHADE_LIT || draw_runs(drawing, SCENE_PICTURE, true, plain));
}

bool draw_scene_glass(const Drawing *drawing) {
    if (drawing->frame->scene_runs.count == 0 || drawing->frame->settings.shade != SHADE_LIT) {
        return true;
    }
    glDepthFunc(GL_GREATER);
    begin_blending(GL_ONE);
    bool drawn = draw_runs(drawing, SCENE_PICTURE, true, NULL);
    end_blending();
    return drawn;
}
