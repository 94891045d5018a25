#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades, once, each pixel that record.frag has noted.
// variants: NIGHT RELAY

#define DEFERRED
#include "scene.glsl"
#include "relay_in.glsl"
#include "record.glsl"
#include "shade_face.glsl"

uniform usampler2D records;

out vec4 colour;

void main() {
    colour = shade_face(unpack_face(texelFetch(records, ivec2(gl_FragCoord.xy), 0).xy));
}
