#include "render/gl_names.h"
#include "render/scene_block.h"
#include "render/state.h"

static void create_layers(ShadowLayers *layers, GLenum format, int count, const char *name) {
    glGenTextures(1, &layers->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)format, CASCADE_TEXELS, CASCADE_TEXELS, count, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    gl_name(GL_TEXTURE, layers->texture, name);
    glGenFramebuffers(count, layers->framebuffers);
    for (int cascade = 0; cascade < count; cascade++) {
        glBindFramebuffer(GL_FRAMEBUFFER, layers->framebuffers[cascade]);
        gl_name(GL_FRAMEBUFFER, layers->framebuffers[cascade], name);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, layers->texture, 0, cascade);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

void shadow_layers_bind(ShadowLayers *layers, int unit, GLenum format, int count,
                        const char *name) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (!layers->texture) {
        create_layers(layers, format, count, name);
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers->texture);
}

static void bind_layers(ShadowLayers *layers, const char *name) {
    shadow_layers_bind(layers, UNIT_SHADOWS, GL_DEPTH_COMPONENT16, CASCADE_COUNT, name);
}

void shadow_layers_free(ShadowLayers *layers) {
    glDeleteTextures(1, &layers->texture);
    glDeleteFramebuffers(CASCADE_COUNT, layers->framebuffers);
}

void shadow_maps_free(ShadowMaps *maps) {
    shadow_layers_free(&maps->standing);
    shadow_layers_free(&maps->with_traffic);
    for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        shadow_cache_free(&maps->kept[cascade]);
    }
    map_update_free(&maps->update);
}

static void upload_scene(const Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    scene_block_upload(renderer->scene_block, drawing->frame, &renderer->materials,
                       renderer->device.reversed_depth);
}

static bool draw_casters(const Drawing *drawing, const DrawList *casters, unsigned features,
                         int cascade) {
    Variant variant;
    if (casters->count == 0) {
        return true;
    }
    if (!use_mesh_program(drawing, SHADER_CASTER, FEATURE_CASTER | features, &variant)) {
        return false;
    }
    glUniform1i(variant.cascade, cascade);
    Pass pass = plain_pass(drawing);
    for (size_t i = 0; i < casters->count; i++) {
        direct_draw(&pass, casters->items[i].mesh);
    }
    return true;
}

// Shaders count from the eye. Here that is the map's middle, so that not even their rounding
// depends on where the camera was when the map was drawn.
static bool draw_update(const Drawing *drawing, int cascade, const MapUpdate *update) {
    Frame frame = *drawing->frame;
    frame.lens.eye = cascade_middle(&frame.cascades, cascade);
    Drawing anchored = *drawing;
    anchored.frame = &frame;
    upload_scene(&anchored);
    glBindFramebuffer(GL_FRAMEBUFFER, drawing->renderer->shadows.standing.framebuffers[cascade]);
    if (update->clear) {
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    return (!update->clear ||
            (draw_hill_casters(&anchored, cascade) && draw_scene_casters(&anchored, cascade) &&
             draw_model_casters(&anchored, MODEL_PASS_LASTING + cascade))) &&
           draw_far_casters(&anchored, &update->far, cascade) &&
           draw_casters(&anchored, &update->buildings, drawing->moving, cascade) &&
           draw_casters(&anchored, &update->ground, FEATURE_FOLIAGE, cascade);
}

static bool draw_what_stands(const Drawing *drawing) {
    ShadowMaps *maps = &drawing->renderer->shadows;
    const MapUpdate *update = &maps->update;
    bool drawn = true, any = false;
    bind_layers(&maps->standing, "shadow maps");
    for (int cascade = 0; drawn && cascade < drawing->frame->cascades.count; cascade++) {
        ShadowCache *map = &maps->kept[cascade];
        drawn = shadow_cache_update(map, drawing->frame, cascade, drawing->store, &maps->update) ||
                fail_memory(drawing->error);
        if (drawn && (update->clear ||
                      update->buildings.count + update->ground.count + update->far.count > 0)) {
            drawn = draw_update(drawing, cascade, update);
            map->key = drawn ? map->key : 0;
            maps->copied[cascade] = false;
            any = true;
        }
    }
    if (any) {
        upload_scene(drawing);
    }
    return drawn;
}

// Vehicles would spoil the maps that are kept, so they go into copies.
static bool draw_what_moves(const Drawing *drawing) {
    const Cascades *cascades = &drawing->frame->cascades;
    ShadowMaps *maps = &drawing->renderer->shadows;
    const size_t *casters = drawing->frame->models.counts + MODEL_PASS_PASSING;
    size_t in_all = 0;
    for (int cascade = 0; cascade < cascades->count; cascade++) {
        in_all += casters[cascade];
    }
    if (in_all == 0) {
        return true;
    }
    bind_layers(&maps->with_traffic, "shadow maps with traffic");
    bool drawn = true;
    for (int cascade = 0; drawn && cascade < cascades->count; cascade++) {
        glBindFramebuffer(GL_FRAMEBUFFER, maps->with_traffic.framebuffers[cascade]);
        if (!maps->copied[cascade]) {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, maps->standing.framebuffers[cascade]);
            glBlitFramebuffer(0, 0, CASCADE_TEXELS, CASCADE_TEXELS, 0, 0, CASCADE_TEXELS,
                              CASCADE_TEXELS, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        }
        maps->copied[cascade] = casters[cascade] == 0;
        drawn = draw_model_casters(drawing, MODEL_PASS_PASSING + cascade);
    }
    return drawn;
}

unsigned renderer_lacking_shadows(const Renderer *renderer, const Frame *frame) {
    unsigned lacking = 0;
    for (int cascade = 0; cascade < frame->cascades.count; cascade++) {
        lacking |= (unsigned)!shadow_cache_holds(&renderer->shadows.kept[cascade], frame, cascade)
                   << cascade;
    }
    return lacking;
}

bool draw_shadows(const Drawing *drawing) {
    glViewport(0, 0, CASCADE_TEXELS, drawing->frame->cascades.rows);
    // A map shows the city as from below, in a mirror.
    glFrontFace(GL_CW);
    bool drawn = draw_what_stands(drawing) && draw_what_moves(drawing);
    glFrontFace(GL_CCW);
    return drawn;
}
