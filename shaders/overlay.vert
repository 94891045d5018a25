#version 330 core

layout(location = 0) in vec2 pixel; // from the top left
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 colour;

uniform vec2 picture_size;
uniform vec2 atlas_size;

noperspective out vec2 atlas_position;
noperspective out vec4 tint;

void main() {
    atlas_position = texel / atlas_size;
    tint = colour;
    gl_Position = vec4((pixel / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
