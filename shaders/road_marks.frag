#version 330 core
#extension GL_GOOGLE_include_directive : require
// A vehicle's marks on the road: light to add, and in alpha a shadow. See kit/vehicle.c.
// variants: NIGHT

#include "scene.glsl"

in vec2 uv; // metres from the vehicle's middle
flat in vec3 sheet;

out vec4 colour;

void main() {
    vec2 outside = max(abs(uv) - sheet.xy + 0.3, 0.0);
    colour = vec4(0.0, 0.0, 0.0, 0.62 * (1.0 - smoothstep(0.0, 0.85, length(outside))));
#ifdef NIGHT
    float ahead = uv.x - sheet.x;
    float aside = abs(uv.y) / (sheet.y + 0.3 + 0.16 * max(ahead, 0.0));
    float beam = smoothstep(0.0, 2.5, ahead) * (1.0 - smoothstep(1.0, 15.0, ahead));
    float behind = -uv.x - sheet.x;
    float tail = smoothstep(-0.2, 0.4, behind) * (1.0 - smoothstep(0.2, 2.0, behind));
    colour.rgb = (vec3(0.34, 0.31, 0.24) * beam + vec3(0.12, 0.01, 0.0) * tail) *
                 (scene.night * scene.night * (1.0 - smoothstep(0.3, 1.0, aside)));
#endif
    colour *= sheet.z;
}
