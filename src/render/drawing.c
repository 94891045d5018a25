// What the passes of a frame share.
#include "render/state.h"

bool use_mesh_program(const Drawing *drawing, Shader shader, unsigned features, Variant *variant) {
    (features & FEATURE_APPEARING ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    return variant_use(&drawing->renderer->variants, shader, features, variant, drawing->error);
}

bool begin_pass(const Drawing *drawing, GpuPass pass) {
    pass_timer_switch(&drawing->renderer->pass_timer, pass);
    return true;
}

void begin_blending(GLenum source_factor) {
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(source_factor, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void end_blending(void) {
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}
