#version 330 core
// The reference pass that frame times are counted in: one trilinear look-up a pixel.

uniform sampler2D image;

in vec2 uv;

out vec4 colour;

void main() {
    colour = texture(image, uv);
}
