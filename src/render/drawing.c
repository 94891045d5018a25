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
