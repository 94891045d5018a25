#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades a vehicle or, with GROUND, its marks on the road: light to add, and in alpha a shadow.
// variants: GROUND HIGH_QUALITY SHADOWS NIGHT

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "light.glsl"

out vec4 colour;

#ifdef GROUND
in vec2 on_sheet;
flat in vec3 sheet;

void main() {
    vec2 outside = max(abs(on_sheet) - sheet.xy + 0.3, 0.0);
    colour = vec4(0.0, 0.0, 0.0, 0.62 * (1.0 - smoothstep(0.0, 0.85, length(outside))));
#ifdef NIGHT
    float ahead = on_sheet.x - sheet.x;
    float aside = abs(on_sheet.y) / (sheet.y + 0.3 + 0.16 * max(ahead, 0.0));
    float beam = smoothstep(0.0, 2.5, ahead) * (1.0 - smoothstep(1.0, 15.0, ahead));
    float behind = -on_sheet.x - sheet.x;
    float tail = smoothstep(-0.2, 0.4, behind) * (1.0 - smoothstep(0.2, 2.0, behind));
    colour.rgb = (vec3(0.34, 0.31, 0.24) * beam + vec3(0.12, 0.01, 0.0) * tail) *
                 (night * night * (1.0 - smoothstep(0.3, 1.0, aside)));
#endif
    colour *= sheet.z;
}
#else
centroid in vec4 from_the_eye;
flat in vec4 face;
flat in vec4 finish;

void main() {
    int part = int(face.w + 0.5);
    vec3 normal = face.xyz;
    vec3 position = from_the_eye.xyz;
    float distance = length(position);
    vec3 direction = position / distance;
    float above_road = clamp(from_the_eye.w, 0.0, 3.0);

    vec3 light = outdoor_light(normal, above_road, sunlit(position + 0.25 * normal, normal, 0.4));
    vec3 albedo = part == PART_PAINT ? finish.rgb : part == PART_METAL || part == PART_HEADLAMP ? vec3(0.55)
                : part == PART_TAIL_LAMP ? vec3(0.3, 0.01, 0.01) : vec3(0.012, 0.014, 0.016);

    // Panels are flat, so they mirror as if they bulged: the road low down, and the sky above.
    float glancing = 1.0 - abs(dot(direction, normal));
    glancing *= glancing;
    float rise = reflect(direction, normal).y + 0.5 * above_road - 0.3;
    vec3 sky = mix(horizon_colour, zenith_colour, clamp(rise, 0.0, 0.7)) * clamp(0.5 + rise, 0.15, 1.0);
    float gloss = part == PART_GLASS ? 0.1 : part == PART_RUBBER ? 0.0 : 0.035;
    vec3 lit = albedo * light + sky * (gloss * (1.0 + 4.0 * glancing * glancing));

    lit += part == PART_TAIL_LAMP ? vec3(1.0, 0.015, 0.01) * (0.7 * night + 1.3 * finish.a) : vec3(0.0);
#ifdef NIGHT
    lit += lamplit(albedo, lamp_level(position.xz), 0.0, distance) * (0.36 + 0.24 * normal.y);
    lit += part == PART_HEADLAMP ? vec3(5.0, 4.6, 3.6) * night : vec3(0.0);
    // Only a bus has glass this high, and its lights are on.
    lit += part == PART_GLASS ? vec3(0.3, 0.28, 0.2) * (night * smoothstep(1.8, 2.5, above_road)) : vec3(0.0);
#endif
    colour = display_colour(hazed(lit, direction, distance));
}
#endif
