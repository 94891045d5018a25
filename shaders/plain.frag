#version 330 core
#extension GL_GOOGLE_include_directive : require
// One colour for a whole draw: masks, wire frames and the colours of --shade batch.
// variants: SHADED CASTER

#include "scene.glsl"
#include "record.glsl"

uniform vec3 plain_colour;

#ifdef SHADED
flat in uvec2 face;
#endif

#ifdef CASTER
void main() {
}
#else
out vec4 colour;

void main() {
#ifdef SHADED
    colour = vec4(plain_colour * (0.76 + dot(facing_normal(unpack_face(face).facing), vec3(0.1, 0.24, 0.18))), 1.0);
#else
    colour = vec4(plain_colour, 1.0);
#endif
}
#endif
