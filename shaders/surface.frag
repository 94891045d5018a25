#version 330 core
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_sample_shading : enable
// Shades triangles as they are drawn, which multisampling needs.
// variants: FACADES GROUND FOLIAGE FADING HIGH_QUALITY INDOORS SHADOWS NIGHT RELIEF OWN_ANISOTROPY ONLY_ROLE=2 MIP_ATLAS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "face.glsl"
#include "pixel_face.glsl"
#include "shade_face.glsl"

out vec4 colour;

void main() {
    Face face = face_of(pixel_fragment());
#ifdef ONLY_ROLE
    face.role = ONLY_ROLE; // the compiler drops the code of the others
#endif
    colour = shade_face(face);
    cut_out_gaps();
}
