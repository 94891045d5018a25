// The vertex shader's end of uniforms_in.glsl.

#ifdef FLAT_UNIFORMS
#define SCENE_PIXEL_FIELD(type, name) flat out type name;
#include "scene_fields.h"
#undef SCENE_PIXEL_FIELD
#endif

void pass_uniforms() {
#ifdef FLAT_UNIFORMS
#define SCENE_PIXEL_FIELD(type, name) name = scene.name;
#include "scene_fields.h"
#endif
}
