#version 330 core
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_sample_shading : enable
// Only notes which face each pixel shows, for deferred.frag. A sliver then costs little, though it
// wakes a whole block of pixels, and a pixel that is covered again has not been shaded in vain.
// variants: FACADES GROUND FOLIAGE FADING

#include "scene.glsl"
#include "face.glsl"
#include "pixel_face.glsl"

out uvec4 texel;

void main() {
    texel = gbuffer_pack(pixel_fragment());
    cut_out_gaps();
}
