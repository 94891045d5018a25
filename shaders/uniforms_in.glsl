// Gives a fragment shader the scene's pixel fields by their bare names.
//
// llvmpipe spends some 22 instructions on each uniform float in a fragment shader, for every eight
// pixels, and one on a flat input. So on software renderers (FLAT_UNIFORMS) the passes that cover the
// screen get them as flat varyings instead; the linker drops those that a program does not use.

#ifdef FLAT_UNIFORMS
#define SCENE_PIXEL_FIELD(type, name) flat in type name;
#else
#define SCENE_PIXEL_FIELD(type, name) type name = scene.name;
#endif
#include "scene_fields.h"
