#version 330 core
#extension GL_GOOGLE_include_directive : require
// Only notes which face each pixel shows, for deferred.frag. A sliver then costs little, though it
// wakes a whole block of pixels, and a pixel that is covered again has not been shaded in vain.
// variants: FACADES GROUND

#include "scene.glsl"
#include "record.glsl"
#include "pixel_face.glsl"

out uvec2 record;

void main() {
    record = pixel_face();
}
