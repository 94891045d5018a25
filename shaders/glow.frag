#version 330 core
#extension GL_GOOGLE_include_directive : require
// The glow round lights, at a quarter of the resolution: the picture's bright parts (GATHER), then a blur
// across and (UPWARDS) one up.
// variants: GATHER UPWARDS FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "lit_picture.glsl"

uniform sampler2DRect glow;

out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
#ifdef GATHER
    for (int i = 0; i < 4; i++) {
        vec2 pixel = 4.0 * gl_FragCoord.xy + vec2(i & 1, i >> 1) * 2.0 - 1.0;
        vec3 lit = texture(lit_colour, pixel).rgb;
        bool sky = inverse_depth_at(pixel) == 0.0;
        sum += sky ? vec3(0.0) : 0.25 * lit * smoothstep(0.5, 0.9, max(lit.r, lit.g));
    }
#else
#ifdef UPWARDS
    vec2 step = vec2(0.0, 1.0);
#else
    vec2 step = vec2(1.0, 0.0);
#endif
    // The same share of the picture at any resolution, as far as thirteen taps allow.
    step *= clamp(float(textureSize(glow).y) / 200.0, 0.4, 2.0);
    float total = 0.0;
    for (int i = -6; i <= 6; i++) {
        float weight = 1.0 / (1.0 + 0.35 * float(i * i)) - 0.055;
        sum += weight * texture(glow, gl_FragCoord.xy + float(i) * step).rgb;
        total += weight;
    }
    sum /= total;
#endif
    colour = vec4(sum, 1.0);
}
