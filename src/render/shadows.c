#include "render/gl_names.h"
#include "render/state.h"

static void create_maps(ShadowMaps *maps) {
    glGenTextures(1, &maps->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, CASCADE_TEXELS, CASCADE_TEXELS,
                 CASCADE_COUNT, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glGenFramebuffers(1, &maps->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    gl_name(GL_TEXTURE, maps->texture, "shadow maps");
    gl_name(GL_FRAMEBUFFER, maps->framebuffer, "shadow maps");
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static bool draw_casters(const Drawing *drawing, const DrawList *casters, unsigned features,
                         int cascade) {
    Variant variant;
    if (!use_mesh_program(drawing, SHADER_CASTER, FEATURE_CASTER | features, &variant)) {
        return false;
    }
    glUniform1i(variant.cascade, cascade);
    Pass pass = plain_pass(drawing);
    for (size_t i = 0; i < casters->count; i++) {
        if (cascade_touches(&drawing->frame->cascades, cascade, &casters->items[i].bounds)) {
            direct_draw(&pass, casters->items[i].mesh);
        }
    }
    return true;
}

bool draw_shadows(const Drawing *drawing) {
    const Frame *frame = drawing->frame;
    ShadowMaps *maps = &drawing->renderer->shadows;
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOWS);
    if (!maps->texture) {
        create_maps(maps);
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    glViewport(0, 0, CASCADE_TEXELS, frame->cascades.rows);
    // A map shows the city as from below, in a mirror.
    glFrontFace(GL_CW);
    bool drawn = true;
    for (int cascade = 0; drawn && cascade < frame->cascades.count; cascade++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, cascade);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawn = draw_far_casters(drawing, cascade) &&
                draw_casters(drawing, &frame->building_casters, drawing->moving, cascade) &&
                (!cascade_shows_trees(&frame->cascades, cascade) ||
                 (draw_casters(drawing, &frame->ground_casters, FEATURE_FOLIAGE, cascade) &&
                  draw_traffic_casters(drawing, cascade)));
    }
    glFrontFace(GL_CCW);
    return drawn;
}
