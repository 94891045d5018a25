#version 330 core
#extension GL_GOOGLE_include_directive : require
// Ambient occlusion, at half the resolution. Inverse depth is linear across any plane, so a pixel lies in
// a corner as far as two opposite neighbours are, on average, nearer than it. That needs no normals.
// variants: FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "lit_picture.glsl"

out vec4 openness;

const float REACH = 0.9; // metres
const int PAIRS = 4;

void main() {
    vec2 pixel = 2.0 * floor(gl_FragCoord.xy) + 0.5;
    float middle = inverse_depth_at(pixel);
    vec2 edge = min(pixel - 0.5, vec2(textureSize(lit_depth)) - 0.5 - pixel);
    float radius = min(REACH * middle, 0.09) / pixel_size;
    // Neighbours look in other directions and at other distances; the composite averages them.
    bool odd = ((int(gl_FragCoord.x) ^ int(gl_FragCoord.y)) & 1) != 0;
    vec2 direction = odd ? vec2(0.92, 0.38) : vec2(0.0, 1.0);

    float occlusion = 0.0, most = 0.0;
    for (int pair = 0; pair < PAIRS; pair++) {
        float share = (float(pair) + (odd ? 1.0 : 0.5)) / float(PAIRS);
        vec2 step = clamp(floor(direction * radius * share + 0.5), -edge, edge);
        vec2 nearer = vec2(inverse_depth_at(pixel + step), inverse_depth_at(pixel - step)) - middle;
        float span = (length(step) + 0.5) * pixel_size * middle + 1e-12; // as inverse depth, at 45 degrees
        float hollow = clamp((nearer.x + nearer.y) / span * 0.6 - 0.05, 0.0, 1.0);
        // What stands far in front hides nothing of the sky.
        hollow *= clamp(2.0 - max(abs(nearer.x), abs(nearer.y)) / (3.0 * span), 0.0, 1.0);
        occlusion += hollow;
        most = max(most, hollow);
        direction = mat2(-0.71, 0.71, -0.71, -0.71) * direction;
    }
    // What one pair alone meets is as thin as a lamp post, and would show as its ghost.
    openness = vec4(1.0 - 0.6 / float(PAIRS - 1) * (occlusion - most) * smoothstep(1.5, 5.0, radius));
}
