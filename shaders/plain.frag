#version 330 core
#extension GL_GOOGLE_include_directive : require
// One colour for a whole draw: masks, wire frames and the colours of --shade batch.
// variants: SHADED

#include "scene.glsl"
#include "face.glsl"

uniform vec3 plain_colour;

#ifdef SHADED
flat in uvec2 face_words;
#endif

out vec4 colour;

void main() {
#ifdef SHADED
    colour = vec4(plain_colour * (0.76 + dot(unpack_normal(face_words), vec3(0.1, 0.24, 0.18))), 1.0);
#else
    colour = vec4(plain_colour, 1.0);
#endif
}
