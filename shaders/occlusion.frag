#version 330 core
#extension GL_GOOGLE_include_directive : require
// Ambient occlusion, at half the resolution. Inverse depth is linear across any plane, so a pixel lies in
// a corner as far as two opposite neighbours are, on average, nearer than it. That needs no normals.
// Sampling is interleaved: the pixels of each 3x3 block look in other places (GATHER), and then a
// bilateral blur averages those that lie on one surface.
// variants: GATHER FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "lit_picture.glsl"

out vec4 openness; // and, for the blur, the fraction of the depth's logarithm

#ifdef GATHER
const float REACH = 1.2; // metres

// 0 on a plane, and 2 in a right-angled corner that faces the eye.
float hollowness(vec2 pixel, float middle, vec2 offset) {
    vec2 edge = min(pixel - 0.5, vec2(textureSize(lit_depth)) - 0.5 - pixel);
    vec2 step = clamp(floor(offset + 0.5), -edge, edge);
    float nearer = inverse_depth_at(pixel + step) + inverse_depth_at(pixel - step) - 2.0 * middle;
    return nearer / ((length(step) + 0.1) * pixel_size * middle + 1e-12);
}

// A corner grows hollower with distance. What stands free in front, such as a rail, is met at only one of
// two distances or seems hollower at the shorter, and would show as its own ghost.
float occlusion_towards(vec2 pixel, float middle, vec2 offset) {
    float outer = hollowness(pixel, middle, offset), inner = hollowness(pixel, middle, 0.5 * offset);
    float attached = clamp(5.0 - 3.5 * inner / max(outer, 1e-3), 0.0, 1.0) * clamp(3.0 - 0.8 * outer, 0.0, 1.0);
    return clamp(0.6 * inner - 0.04, 0.0, 1.0) * attached;
}

void main() {
    vec2 pixel = 2.0 * floor(gl_FragCoord.xy) + 0.5;
    float middle = inverse_depth_at(pixel);
    float radius = min(REACH * middle, 0.11) / pixel_size;
    float turn = dot(floor(3.0 * fract(gl_FragCoord.xy * (1.0 / 3.0))), vec2(1.0, 3.0));
    vec2 direction = vec2(cos(turn * 0.349), sin(turn * 0.349)) * radius;
    float share = 0.25 + 0.375 * fract(turn * (4.0 / 9.0) + 0.05);
    float occlusion = occlusion_towards(pixel, middle, direction * share) +
                      occlusion_towards(pixel, middle, vec2(-direction.y, direction.x) * (1.25 - share));
    openness = vec4(1.0 - 0.27 * occlusion * smoothstep(1.5, 5.0, radius), fract(rough_log2(middle)), 0.0, 1.0);
}
#else
uniform sampler2DRect occlusion;

void main() {
    float depth = texelFetch(occlusion, ivec2(gl_FragCoord.xy)).g;
    ivec2 last = textureSize(occlusion) - 1;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 beside = texelFetch(occlusion, clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1, ivec2(0), last)).rg;
        sum += vec2(beside.r, 1.0) * step(abs(fract(beside.g - depth + 0.5) - 0.5), 0.09);
    }
    openness = vec4(sum.x / sum.y);
}
#endif
