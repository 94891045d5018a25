#version 330 core
#extension GL_GOOGLE_include_directive : require
// What is blended into the lit picture: the glow round its lights, and in alpha its ambient occlusion.
// Its depth is above 0 on water.
// variants: NIGHT FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "lit_picture.glsl"

uniform sampler2DRect occlusion;
uniform sampler2DRect glow;

out vec4 colour;

void main() {
    vec2 pixel = whole_pixel(gl_FragCoord.xy);
    float open = texture(occlusion, 0.5 * pixel + 0.25).r;
    gl_FragDepth = 1.0 - texelFetch(lit_colour, ivec2(gl_FragCoord.xy)).a; // here a part's own
#ifdef NIGHT
    colour = vec4(texture(glow, 0.25 * pixel).rgb * (0.75 * night * night), open);
#else
    colour = vec4(0.0, 0.0, 0.0, open);
#endif
}
