#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades a model. GLASS gives premultiplied colours, and CASTER nothing but its depth.
// variants: CASTER CUT_OUT GLASS HIGH_QUALITY INDOORS MASK NIGHT SHADOWS TEXTURED

#include "scene.glsl"

#ifdef TEXTURED
uniform sampler2D model_image;
in vec2 uv;
#endif
centroid in vec4 albedo_and_opacity;

#ifndef CASTER
out vec4 colour;
#endif

#if !defined CASTER && !defined MASK
#include "uniforms_in.glsl"
#include "light.glsl"

centroid in vec4 from_the_eye;
centroid in vec3 smooth_normal;
centroid in vec3 emission;
flat in vec2 gloss_and_highlight;

vec4 shade_model(vec3 albedo, float opacity, vec3 emitted) {
    vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
    vec3 position = from_the_eye.xyz;
    float distance = length(sight_to(position));
    vec3 direction = sight_to(position) / distance;
    float height = max(from_the_eye.w, 0.0);
    albedo = mix(albedo, highlighted_albedo(albedo), gloss_and_highlight.y);

#ifdef ONLY_ROLE
#ifdef INDOORS
    float sun = sunlit(position, normal, clearance_indoors(position));
#else
    const float sun = 0.0;
#endif
    vec3 lit = albedo * indoor_light(position, normal, 0.0, sun) + emitted;
    vec3 mirrored = vec3(0.0);
#else
    vec3 lit = albedo * outdoor_light(normal, height, sunlit(position + 0.25 * normal, normal, 0.4)) + emitted;
    lit += lamplit(albedo, lamp_level(position.xz), max(height - 3.0, 0.0), distance) * (0.36 + 0.24 * normal.y);

    // Panels are flat, so they mirror as if they bulged: the road low down, and the sky above.
    float glancing = 1.0 - abs(dot(direction, normal));
    glancing *= glancing;
    float rise = reflect(direction, normal).y + 0.5 * min(height, 3.0) - 0.3;
    vec3 sky = mix(horizon_colour, zenith_colour, clamp(rise, 0.0, 0.7)) * clamp(0.5 + rise, 0.15, 1.0);
    float mirroring = gloss_and_highlight.x * (1.0 + 4.0 * glancing * glancing);
    vec3 mirrored = sky * mirroring;
#ifdef GLASS
    // What it mirrors hides what is behind it.
    float hidden = mix(opacity, 1.0, mirroring);
    lit = (lit * opacity + mirrored) / max(hidden, 1e-3) - mirrored;
    opacity = hidden;
#endif
#endif
    vec4 shown = seen_surface(lit + mirrored, direction, distance, normal, false);
#if defined GLASS && !defined GEOMETRY
    shown *= opacity;
#endif
    return shown;
}
#endif

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURED
    texel = texture(model_image, uv);
    texel.rgb = decode_srgb(texel.rgb);
#endif
    vec4 surface = albedo_and_opacity * texel;
#ifdef CUT_OUT
    if (surface.a < 0.5) {
        discard;
    }
#endif
#ifdef MASK
    colour = vec4(1.0);
#elif !defined CASTER
    colour = shade_model(surface.rgb, surface.a, emission * texel.rgb);
#endif
}
