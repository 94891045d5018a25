#version 330 core

uniform sampler2D atlas;

noperspective in vec2 atlas_position;
noperspective in vec4 tint;

out vec4 result;

void main() {
    result = vec4(tint.rgb, tint.a * textureLod(atlas, atlas_position, 0.0).r);
}
