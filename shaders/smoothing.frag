#version 330 core
#extension GL_GOOGLE_include_directive : require
// Smooths the edges of a picture that has one sample a pixel, in the manner of FXAA: the brightness of a
// pixel's four neighbours shows which way an edge runs through it, and it is blended with those that lie
// that way. Filtered look-ups would reach further, but cost a software renderer twice as much.
// variants: FLAT_UNIFORMS

uniform sampler2DRect lit_colour;

out vec4 colour;

vec3 lit_beside(int x, int y) {
    return texelFetch(lit_colour, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(lit_colour) - 1)).rgb;
}

void main() {
    const vec3 BRIGHTNESS = vec3(0.3, 0.55, 0.15);
    vec3 left = lit_beside(-1, 0), right = lit_beside(1, 0), below = lit_beside(0, -1), above = lit_beside(0, 1);
    vec2 change = abs(vec2(dot(right - left, BRIGHTNESS), dot(above - below, BRIGHTNESS)));
    float contrast = change.x + change.y;
    // A texture's own grain is left sharp.
    colour = vec4(0.5 * mix(below + above, left + right, change.y / (contrast + 1e-4)), clamp(8.0 * contrast - 0.4, 0.0, 0.6));
}
