#version 330 core
#extension GL_GOOGLE_include_directive : require
// A shadow map takes only the depth. Light falls through the gaps in a crown.
// variants: FOLIAGE

#ifdef FOLIAGE
#include "scene.glsl"
#include "foliage.glsl"

in vec3 ground_cells;
in vec3 crown_normal;
#endif

void main() {
#ifdef FOLIAGE
    // With clumps but no single leaves, which a map's texels could not hold.
    if (dot(crown_normal, crown_normal) > 0.0 &&
        foliage_at(ground_cells, crown_normal, scene.to_light, 0.05, 0.3).leafiness < 0.0) {
        discard;
    }
#endif
}
