// One frame's passes, in order: shadows, buildings, boxes, ground, far layer, backdrop.
// Each lies mostly behind the one before, so hidden pixels fail the depth test unshaded.
#include "base/clock.h"
#include "render/scene_block.h"
#include "render/state.h"

// Released buffers are kept for reuse up to this, or half of what is in use.
enum { KEPT_SPARE_BYTES = 16 << 20 };

// How the meshes of one pass are coloured.
typedef struct Paint {
    Shader shader;
    unsigned features;
    bool colour_each_draw;
    float colour[3];
} Paint;

bool use_mesh_program(const Drawing *drawing, Shader shader, unsigned features, Variant *variant) {
    (features & FEATURE_APPEARING ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    return variant_use(&drawing->renderer->variants, shader, features, variant, drawing->error);
}

static bool begin_pass(const Drawing *drawing, const Paint *paint, unsigned features, Pass *pass) {
    if (paint->shader == SHADER_PLAIN) {
        features &= FEATURE_INSTANCED | FEATURE_APPEARING; // facades are plain too
    }
    Variant variant;
    if (!use_mesh_program(drawing, paint->shader, paint->features | features, &variant)) {
        return false;
    }
    glUniform3fv(variant.plain_colour, 1, paint->colour);
    *pass =
        (Pass){drawing->store, drawing->stats, paint->colour_each_draw ? variant.plain_colour : -1,
               drawing->renderer->device.software};
    return true;
}

static void draw_each(const Pass *pass, const DrawList *draws) {
    for (size_t i = 0; i < draws->count; i++) {
        direct_draw(pass, draws->items[i].mesh);
    }
}

static bool draw_buildings(const Drawing *drawing, const Paint *paint) {
    const Frame *frame = drawing->frame;
    Batch batch = frame->settings.strategy.batch;
    unsigned features = drawing->moving | (frame->box_buildings ? FEATURE_FACADES : 0) |
                        (batch == BATCH_INSTANCED ? FEATURE_INSTANCED : 0);
    Pass pass;
    if (frame->buildings.count == 0) {
        return true;
    }
    if (!begin_pass(drawing, paint, features, &pass)) {
        return false;
    }
    if (batch == BATCH_INSTANCED) {
        instancing_draw(&drawing->renderer->instancing, &pass);
    } else if (batch == BATCH_INDIRECT) {
        indirect_draw(&drawing->renderer->indirect, &pass);
    } else {
        draw_each(&pass, &frame->buildings);
    }
    return true;
}

static bool draw_boxes(const Drawing *drawing, const Paint *paint) {
    const Frame *frame = drawing->frame;
    Pass pass;
    if (frame->boxes.count > 0 &&
        !begin_pass(drawing, paint, drawing->moving | FEATURE_FACADES, &pass)) {
        return false;
    }
    for (size_t i = 0; i < frame->boxes.count; i++) {
        const Draw *draw = &frame->boxes.items[i];
        if (!direct_draw_parts(&pass, draw->mesh, frame->box_parts.items + draw->first_part,
                               draw->part_count, &drawing->renderer->part_ranges)) {
            return fail_memory(drawing->error);
        }
    }
    return true;
}

static bool draw_ground(const Drawing *drawing, const Paint *paint) {
    Pass pass;
    if (drawing->frame->ground.count == 0) {
        return true;
    }
    if (!begin_pass(drawing, paint, FEATURE_GROUND, &pass)) {
        return false;
    }
    draw_each(&pass, &drawing->frame->ground);
    return true;
}

static bool draw_city(const Drawing *drawing, const Paint *paint) {
    return draw_buildings(drawing, paint) && draw_boxes(drawing, paint);
}

// Dark faces, pushed back a little, hide the lines behind them.
static bool draw_wire(const Drawing *drawing) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -1);
    bool drawn =
        draw_city(drawing, &(Paint){SHADER_PLAIN, FEATURE_SHADED, false, {0.1F, 0.13F, 0.18F}});
    glDisable(GL_POLYGON_OFFSET_FILL);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    drawn = drawn && draw_city(drawing, &(Paint){SHADER_PLAIN, 0, false, {0.55F, 0.9F, 1}});
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    return drawn;
}

static bool draw_deferred(const Drawing *drawing) {
    const Target *target = &drawing->renderer->target;
    const Paint gbuffer = {.shader = SHADER_GBUFFER};
    const Frame *frame = drawing->frame;
    if (frame->buildings.count + frame->boxes.count + frame->ground.count == 0) {
        glClear(GL_DEPTH_BUFFER_BIT);
        return true;
    }
    // Even the texels that stay unshaded are cleared, where the driver chooses mipmap levels: it
    // may take one for a 2x2 block of pixels from any of them.
    glBindFramebuffer(GL_FRAMEBUFFER, target->gbuffer_pass);
    if (!(drawing->lighting & FEATURE_MIP_ATLAS)) {
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    bool drawn = draw_city(drawing, &gbuffer) && draw_ground(drawing, &gbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    return drawn && shade_gbuffer(drawing);
}

static bool draw_forward(const Drawing *drawing) {
    Shade shade = drawing->frame->settings.shade;
    const Paint lit = {.shader = SHADER_SURFACE, .features = drawing->lighting};
    const Paint by_draw = {SHADER_PLAIN, FEATURE_SHADED, true, {0}};
    glClear(GL_DEPTH_BUFFER_BIT);
    return (shade == SHADE_WIRE ? draw_wire(drawing)
                                : draw_city(drawing, shade == SHADE_BATCH ? &by_draw : &lit)) &&
           draw_ground(drawing, &lit);
}

static bool draw_picture(const Drawing *drawing) {
    Shade shade = drawing->frame->settings.shade;
    if (shade == SHADE_MASK) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return draw_city(drawing, &(Paint){SHADER_PLAIN, 0, false, {1, 1, 1}}) &&
               draw_far_layer(drawing);
    }
    // The colour needs no clearing, as the backdrop covers every pixel that is left.
    bool deferred = shade == SHADE_LIT && drawing->renderer->target.samples == 0;
    return (deferred ? draw_deferred(drawing) : draw_forward(drawing)) && draw_far_layer(drawing) &&
           draw_backdrop(drawing);
}

static bool upload_frame(const Drawing *drawing) {
    Renderer *renderer = drawing->renderer;
    const Frame *frame = drawing->frame;
    scene_block_upload(renderer->scene_block, frame, &renderer->materials,
                       renderer->device.reversed_depth);
    upload_far_layer(drawing);
    switch (frame->settings.strategy.batch) {
    case BATCH_INSTANCED:
        return instancing_prepare(&renderer->instancing, drawing->store, &frame->buildings,
                                  &renderer->uploader) ||
               fail_memory(drawing->error);
    case BATCH_INDIRECT:
        return indirect_prepare(&renderer->indirect, drawing->store, frame, &renderer->uploader,
                                drawing->error);
    default:
        return true;
    }
}

// Overlays and the fill floor share the context, so nothing is assumed about its state.
static void set_state(const Renderer *renderer, const MeshStore *store, Quality quality) {
    if (renderer->device.reversed_depth) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_SURFACES, renderer->materials.surfaces);
    glActiveTexture(GL_TEXTURE0 + UNIT_PLACEMENTS);
    glBindTexture(GL_TEXTURE_BUFFER, renderer->placements);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, store->placements.shared);
    glActiveTexture(GL_TEXTURE0 + UNIT_MEAN_COLOURS);
    glBindTexture(GL_TEXTURE_2D, renderer->materials.mean_colours);
    glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURES);
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer->materials.textures);
    glBindSampler(UNIT_TEXTURES, renderer->materials.samplers[quality == QUALITY_HIGH]);
}

static void restore_state(void) {
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(UNIT_TEXTURES, 0);
    glDisable(GL_CLIP_DISTANCE0);
    glBindVertexArray(0);
}

static unsigned lighting_features(const Frame *frame, const DeviceInfo *device) {
    unsigned high = FEATURE_HIGH_QUALITY | (device->anisotropy ? 0U : FEATURE_OWN_ANISOTROPY);
    return (frame->settings.quality == QUALITY_HIGH ? high : 0U) |
           (casts_shadows(&frame->settings) ? FEATURE_SHADOWS : 0U) |
           (device->software ? FEATURE_MIP_ATLAS : 0U) |
           (frame->daylight.night > 0 ? FEATURE_NIGHT : 0U);
}

bool renderer_draw(Renderer *renderer, MeshStore *store, const Frame *frame, FrameStats *stats,
                   Error *error) {
    const DrawSettings *settings = &frame->settings;
    Drawing drawing = {renderer,
                       store,
                       frame,
                       stats,
                       error,
                       lighting_features(frame, &renderer->device),
                       frame->appearing.animate != ANIMATE_NONE ? FEATURE_APPEARING : 0};
    double start = clock_ms();
    uint64_t uploaded_before = renderer->uploader.total;
    buffers_trim(&store->buffers, KEPT_SPARE_BYTES + store->bytes / 2);
    bool drawn = upload_frame(&drawing);
    double uploaded = clock_ms();

    set_state(renderer, store, settings->quality);
    // A mask holds pure black and white, so it is never smoothed.
    bool multisampled = settings->quality == QUALITY_HIGH && settings->shade != SHADE_MASK;
    drawn =
        drawn && (!casts_shadows(settings) || draw_shadows(&drawing)) &&
        target_bind(&renderer->target, settings->width, settings->height, multisampled, error) &&
        draw_picture(&drawing);
    if (drawn) {
        target_resolve(&renderer->target);
    }
    restore_state();

    stats->ms[STAGE_UPLOAD] += uploaded - start;
    stats->ms[STAGE_SUBMIT] += clock_ms() - uploaded;
    stats->bytes_uploaded += store->uploaded + renderer->uploader.total - uploaded_before;
    stats->gpu_bytes = store->bytes;
    store->uploaded = 0;
    return drawn;
}
