#version 430 core
#extension GL_GOOGLE_include_directive : require
// Fills one level of the depth pyramid with the farthest depth, which is the least, of each block.
// variants: MULTISAMPLED

#include "scene.glsl"
#include "submit_measures.h"

layout(local_size_x = PYRAMID_GROUP, local_size_y = PYRAMID_GROUP) in;

layout(r32f, binding = 0) writeonly uniform image2D reduced;
layout(location = 0) uniform ivec2 source_size;
layout(location = 1) uniform int block;
layout(location = 3) uniform float inverse_height; // of the eye above the floor; 0 for no floor

#ifdef MULTISAMPLED
layout(binding = UNIT_DEPTH) uniform sampler2DMS source;
layout(location = 2) uniform int samples;

float depth_at(ivec2 texel) {
    float farthest = 1.0;
    for (int i = 0; i < samples; i++) {
        farthest = min(farthest, texelFetch(source, texel, i).x);
    }
    return farthest;
}
#else
layout(binding = UNIT_DEPTH) uniform sampler2D source;
layout(location = 2) uniform int level;

float depth_at(ivec2 texel) {
    return texelFetch(source, texel, level).x;
}
#endif

// Roads and fields have no depth, but no object shows beyond the place where a ray meets the floor.
float floor_depth(ivec2 pixel) {
    float rise = scene.corner_ray.y + float(pixel.y + 1) * scene.ray_per_y.y; // the camera never rolls
    return -rise * inverse_height * scene.near_plane;
}

void main() {
    ivec2 own = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(own * block, source_size))) {
        return;
    }
    float farthest = 1.0;
    for (int y = 0; y < block; y++) {
        for (int x = 0; x < block; x++) {
            ivec2 texel = min(own * block + ivec2(x, y), source_size - 1);
            farthest = min(farthest, max(depth_at(texel), floor_depth(texel)));
        }
    }
    imageStore(reduced, own, vec4(farthest));
}
