// Lights the far city, whose surfaces are plain colours, as shade_face.glsl lights the near one.

#include "light.glsl"
#include "glass.glsl"

struct FarSurface {
    vec3 root_albedo; // a FarColour
    vec3 normal;
    float glass; // its share of the pixel; all of a level surface is water
    float room;
    vec2 lamps; // from light_levels
};

// `sun` is the share of the sun that reaches it, and `blur` a pixel's width in cells.
vec3 far_radiance(FarSurface surface, vec3 direction, float height, float sun, float distance, float blur) {
    vec3 light = outdoor_light(surface.normal, height, sun);
    vec3 albedo = surface.root_albedo * surface.root_albedo;
    vec3 lit = albedo * light;
    bool water = surface.normal.y > 0.5;
    return wall_and_glass(lit, glass_colour(water ? lit : mean_glass * light, direction, surface.normal,
                                            water ? 0.5 : surface.room, height, water ? 0.0 : blur),
                          surface.glass) +
           (lamplit(albedo, surface.lamps.x, height, distance) + floodlit(albedo, surface.lamps.y, surface.normal, height)) * (1.0 - surface.glass);
}

vec4 shade_far(FarSurface surface, vec3 position, float depth) {
    float distance = length(sight_to(position));
    vec3 direction = sight_to(position) / distance;
#ifndef GROUND
    const bool built = true;
#else
    const bool built = false;
    surface.normal = surface.glass > 0.5 ? surface.normal : relief_at(position.xz).normal;
    surface.root_albedo = sqrt(with_slope(surface.root_albedo * surface.root_albedo, surface.normal, position));
#endif
    vec3 lit = far_radiance(surface, direction, height_above_ground(position),
                            sunlit(position, surface.normal, 0.9), distance, depth * pixel_size / CELL);
    return seen_surface(lit, direction, distance, surface.normal, built);
}
