// One frame's passes, in order: shadows, buildings, boxes, ground, far city, backdrop, models,
// effects.
// Each lies mostly behind the one before, so hidden pixels fail the depth test unshaded.
#include "base/clock.h"
#include "render/gl_changes.h"
#include "render/scene_block.h"
#include "render/state.h"

// Released buffers are kept for reuse up to this, or half of what is in use.
enum { KEPT_SPARE_BYTES = 16 << 20 };

static bool use_paint(const Drawing *drawing, const MeshPaint *paint, unsigned features,
                      Variant *variant) {
    if (paint->shader == SHADER_PLAIN) { // facades are plain too
        features &= FEATURE_APPEARING | batch_features(&drawing->frame->settings.strategy);
    }
    if (!use_mesh_program(drawing, paint->shader, paint->features | features, variant)) {
        return false;
    }
    if (variant->plain_colour >= 0) {
        glUniform3fv(variant->plain_colour, 1, paint->colour);
    }
    return true;
}

static Pass pass_with(const Drawing *drawing, const MeshPaint *paint, const Variant *variant) {
    return (Pass){drawing->store, drawing->stats,
                  paint->colour_each_draw ? variant->plain_colour : -1,
                  drawing->renderer->device.software};
}

static bool draw_parts(const Drawing *drawing, const Pass *pass, const Draw *draw) {
    if (draw->part_count == 0) {
        direct_draw(pass, draw->mesh);
        return true;
    }
    return direct_draw_parts(pass, draw->mesh, drawing->frame->box_parts.items + draw->first_part,
                             draw->part_count, &drawing->renderer->part_ranges) ||
           fail_memory(drawing->error);
}

// What is fading comes last, in a shader of its own: one that may discard loses the early depth
// test.
static bool draw_tiles(const Drawing *drawing, const MeshPaint *paint, unsigned features,
                       const DrawList *draws) {
    for (int fading = 0; fading <= 1; fading++) {
        Variant variant = {0};
        const Draw *before = NULL;
        for (size_t i = 0; i < draws->count; i++) {
            const Draw *draw = &draws->items[i];
            if ((draw->hidden_pixels != 0) != fading) {
                continue;
            }
            if (!before &&
                !use_paint(drawing, paint, features | (fading ? FEATURE_FADING : 0), &variant)) {
                return false;
            }
            if (variant.hidden_pixels >= 0 &&
                (!before || draw->hidden_pixels != before->hidden_pixels)) {
                glUniform1i(variant.hidden_pixels, draw->hidden_pixels);
            }
            Pass pass = pass_with(drawing, paint, &variant);
            if (!draw_parts(drawing, &pass, draw)) {
                return false;
            }
            before = draw;
        }
    }
    return true;
}

static bool draw_buildings(const Drawing *drawing, const MeshPaint *paint) {
    const Frame *frame = drawing->frame;
    unsigned features = drawing->moving | (frame->box_buildings ? FEATURE_FACADES : 0) |
                        (paint->shader == SHADER_SURFACE ? indoor_features(drawing) : 0) |
                        batch_features(&frame->settings.strategy);
    Variant variant;
    if (frame->buildings.count == 0) {
        return true;
    }
    begin_pass(drawing, GPU_PASS_BUILDINGS);
    if (!use_paint(drawing, paint, features, &variant)) {
        return false;
    }
    Pass pass = pass_with(drawing, paint, &variant);
    bind_batches(drawing, &frame->settings.strategy);
    return submit_batches(drawing, &frame->settings.strategy, &pass, &variant, &frame->buildings);
}

static bool draw_boxes(const Drawing *drawing, const MeshPaint *paint) {
    const DrawList *boxes = &drawing->frame->boxes;
    return boxes->count == 0 ||
           (begin_pass(drawing, GPU_PASS_BOXES) &&
            draw_tiles(drawing, paint, drawing->moving | FEATURE_FACADES, boxes));
}

static bool draw_ground(const Drawing *drawing, const MeshPaint *paint) {
    const DrawList *ground = &drawing->frame->ground;
    bool leafy = QUALITIES[drawing->frame->settings.quality].fine_shading;
    return ground->count == 0 ||
           (begin_pass(drawing, GPU_PASS_GROUND) &&
            draw_tiles(drawing, paint, FEATURE_GROUND | (leafy ? FEATURE_FOLIAGE : 0), ground));
}

static bool draw_city(const Drawing *drawing, const MeshPaint *paint) {
    return draw_buildings(drawing, paint) && draw_boxes(drawing, paint) &&
           draw_scene(drawing, paint);
}

// Dark faces, pushed back a little, hide the lines behind them.
static bool draw_wire(const Drawing *drawing) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -1);
    bool drawn =
        draw_city(drawing, &(MeshPaint){SHADER_PLAIN, FEATURE_SHADED, false, {0.1F, 0.13F, 0.18F}});
    glDisable(GL_POLYGON_OFFSET_FILL);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    drawn = drawn && draw_city(drawing, &(MeshPaint){SHADER_PLAIN, 0, false, {0.55F, 0.9F, 1}});
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    return drawn;
}

static bool draw_deferred(const Drawing *drawing) {
    const Target *target = &drawing->renderer->target;
    const MeshPaint gbuffer = {.shader = SHADER_GBUFFER};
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
    return drawn && begin_pass(drawing, GPU_PASS_SHADING) && shade_gbuffer(drawing);
}

static bool draw_forward(const Drawing *drawing) {
    Shade shade = drawing->frame->settings.shade;
    const MeshPaint lit = {.shader = SHADER_SURFACE, .features = drawing->lighting};
    const MeshPaint by_draw = {SHADER_PLAIN, FEATURE_SHADED, true, {0}};
    glClear(GL_DEPTH_BUFFER_BIT);
    return (shade == SHADE_WIRE ? draw_wire(drawing)
                                : draw_city(drawing, shade == SHADE_BATCH ? &by_draw : &lit)) &&
           draw_ground(drawing, &lit);
}

static bool draw_picture(const Drawing *drawing) {
    Shade shade = drawing->frame->settings.shade;
    if (shade == SHADE_MASK) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return draw_city(drawing, &(MeshPaint){SHADER_PLAIN, 0, false, {1, 1, 1}}) &&
               begin_pass(drawing, GPU_PASS_FAR) && draw_far_city(drawing) &&
               draw_hills(drawing, FEATURE_MASK) && draw_models(drawing);
    }
    // The colour needs no clearing, as the backdrop covers every pixel that is left.
    const DrawSettings *settings = &drawing->frame->settings;
    bool deferred = shade == SHADE_LIT && drawing->renderer->target.samples == 0 &&
                    !drawing->frame->scene_set && !settings->forward &&
                    !strategy_needs_forward(&settings->strategy);
    return (deferred ? draw_deferred(drawing) : draw_forward(drawing)) &&
           begin_pass(drawing, GPU_PASS_FAR) && draw_far_city(drawing) &&
           begin_pass(drawing, GPU_PASS_BACKDROP) && draw_backdrop(drawing) &&
           draw_scene_glass(drawing) && draw_models(drawing) && draw_glows(drawing);
}

static void upload_frame(const Drawing *drawing) {
    Renderer *renderer = drawing->renderer;
    const Frame *frame = drawing->frame;
    scene_block_upload(renderer->scene_block, frame, &renderer->materials,
                       renderer->device.reversed_depth);
    upload_far_layer(drawing);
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
    glActiveTexture(GL_TEXTURE0 + UNIT_TEXTURES);
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer->materials.textures);
    glBindSampler(UNIT_TEXTURES, renderer->materials.samplers[QUALITIES[quality].multisampled]);
}

static void restore_state(void) {
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(UNIT_TEXTURES, 0);
    glDisable(GL_CLIP_DISTANCE0);
    glBindVertexArray(0);
}

static unsigned lighting_features(const Frame *frame, const DeviceInfo *device) {
    const QualitySwitches *quality = &QUALITIES[frame->settings.quality];
    return (quality->fine_shading ? FEATURE_HIGH_QUALITY : 0U) |
           (quality->multisampled && !device->anisotropy ? FEATURE_OWN_ANISOTROPY : 0U) |
           (frame->cascades.count > 0 ? FEATURE_SHADOWS : 0U) |
           (device->software ? FEATURE_MIP_ATLAS : 0U) |
           (frame->daylight.night > 0 ? FEATURE_NIGHT : 0U) |
           (frame->terrain->hilly ? FEATURE_RELIEF : 0U);
}

static bool finish_picture(const Drawing *drawing) {
    const Target *target = &drawing->renderer->target;
    const DrawSettings *settings = &drawing->frame->settings;
    begin_pass(drawing, GPU_PASS_RESOLVE);
    target_resolve(target);
    if (QUALITIES[settings->quality].effects && settings->shade == SHADE_LIT &&
        draws_colours(settings) && !draw_effects(drawing)) {
        return false;
    }
    picture_take(&drawing->renderer->picture,
                 (DrawnFrame){target->resolved, target->width, target->height},
                 drawing->frame->picture_width, drawing->frame->picture_height);
    return true;
}

static void count_frame(MeshStore *store, FrameStats *stats) {
    StateChanges changes = gl_changes_take();
    stats->uniform_updates += changes.uniforms;
    stats->texture_binds += changes.textures;
    stats->program_switches += changes.programs;
    stats->buffer_switches += changes.vertex_arrays;
    stats->range_binds += changes.ranges;
    stats->bytes_uploaded += store->uploaded;
    stats->gpu_bytes = store->bytes;
    stats->gpu_bytes_estimated = store->buffers.used_buffers * BUFFER_OVERHEAD_BYTES;
    store->uploaded = 0;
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
    buffers_release_spares(&store->buffers, KEPT_SPARE_BYTES + store->bytes / 2);
    upload_frame(&drawing);
    bool drawn = upload_land(&drawing) && upload_models(&drawing) && device_had_memory(error);
    double uploaded = clock_ms();

    pass_timer_begin(&renderer->pass_timer, stats);
    triangle_counter_begin(&renderer->triangle_counter);
    set_state(renderer, store, settings->quality);
    renderer->variants.frame_features =
        (lens_is_orthographic(&frame->lens) ? FRAME_ORTHOGRAPHIC : 0U) |
        (settings->channels == CHANNELS_GEOMETRY ? FRAME_GEOMETRY : 0U);
    drawn = drawn && bind_light_table(&drawing) && bind_far_store(&drawing) &&
            (frame->cascades.count == 0 ||
             (begin_pass(&drawing, GPU_PASS_SHADOWS) && draw_shadows(&drawing))) &&
            bind_indoors(&drawing) && target_bind(&renderer->target, settings, error) &&
            draw_picture(&drawing) && finish_picture(&drawing);
    pass_timer_end(&renderer->pass_timer);
    triangle_counter_end(&renderer->triangle_counter);
    restore_state();

    stats->ms[STAGE_UPLOAD] += uploaded - start;
    stats->ms[STAGE_SUBMIT] += clock_ms() - uploaded;
    stats->bytes_uploaded += renderer->uploader.total - uploaded_before;
    count_frame(store, stats);
    return drawn && device_had_memory(error);
}
