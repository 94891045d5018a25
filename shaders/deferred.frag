#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades, once, each pixel that gbuffer.frag has noted.
// variants: HIGH_QUALITY INDOORS SHADOWS NIGHT RELIEF MIP_ATLAS FLAT_UNIFORMS

#define DEFERRED
#include "scene.glsl"
#include "uniforms_in.glsl"
#include "face.glsl"
#include "shade_face.glsl"

uniform usampler2DRect gbuffer;

out vec4 colour;

void main() {
    colour = shade_face(face_of(gbuffer_unpack(texelFetch(gbuffer, ivec2(gl_FragCoord.xy)))));
}
