#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades triangles as they are drawn, which multisampling needs.
// variants: FACADES GROUND HIGH_QUALITY SHADOWS NIGHT OWN_ANISOTROPY MIP_ATLAS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "face.glsl"
#include "pixel_face.glsl"
#include "shade_face.glsl"

out vec4 colour;

void main() {
    colour = shade_face(face_of(pixel_fragment()));
}
