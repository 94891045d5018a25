#version 330 core
#extension GL_GOOGLE_include_directive : require
// Smooths the edges of a picture that has one sample a pixel, in the manner of FXAA: the brightness at a
// pixel's four corners shows which way an edge runs through it, and the pixel is blurred that way.
// variants: FLAT_UNIFORMS

uniform sampler2DRect lit_colour;

out vec4 colour;

float brightness(vec3 lit) {
    return dot(lit, vec3(0.3, 0.55, 0.15));
}

vec3 lit_beside(vec2 offset) {
    return texture(lit_colour, gl_FragCoord.xy + offset).rgb;
}

void main() {
    vec4 corners = vec4(brightness(lit_beside(vec2(-0.5, -0.5))), brightness(lit_beside(vec2(0.5, -0.5))),
                        brightness(lit_beside(vec2(-0.5, 0.5))), brightness(lit_beside(vec2(0.5, 0.5))));
    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    float contrast = length(along);
    // A texture's own grain is left sharp.
    if (contrast < 0.07) {
        discard;
    }
    along /= contrast;
    // An edge that is nearly level or upright has long steps, and is followed further.
    float reach = clamp(0.3 / (min(abs(along.x), abs(along.y)) + 1e-3), 0.5, 1.5);
    colour = vec4(0.5 * (lit_beside(along * reach) + lit_beside(along * -reach)), clamp(12.0 * contrast - 0.8, 0.0, 0.8));
}
