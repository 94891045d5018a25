#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades a pixel that holds many buildings, as the mean of the roofs, the walls and the ground that
// show from this angle.
// variants: MASK HIGH_QUALITY SHADOWS NIGHT OWN_DEPTH RELIEF

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "far_light.glsl"
#include "far_depth.glsl"
#include "far_patch.glsl"

centroid in vec4 from_the_eye;
centroid in vec2 uv;
flat in ivec2 image;
flat in vec2 texel_metres_and_arrived;

out vec4 colour;

const vec3 UP = vec3(0.0, 1.0, 0.0);
const float WALL_HIDING = 1.0;

// What all that a pixel holds has in common.
struct Outlook {
    vec3 direction;
    float distance;
    vec2 lamps;
};

// Samples are averaged after the tone curve, which a square root stands in for.
vec3 seen_in_sun(vec3 root_albedo, vec3 normal, float glass, float height, float sun, Outlook outlook) {
    FarSurface surface = FarSurface(root_albedo, normal, glass, 0.5, outlook.lamps);
    return sqrt(far_radiance(surface, outlook.direction, height, sun, outlook.distance, 1e3));
}

vec3 seen(vec3 root_albedo, vec3 normal, float glass, float height, Outlook outlook) {
    return seen_in_sun(root_albedo, normal, glass, height, mean_sunlit(height), outlook);
}

// Open ground has the slopes and shadows of the land beside it, or the patch would show as a square.
vec3 ground_seen(PatchTexel texel, Outlook outlook) {
    vec3 position = from_the_eye.xyz;
    vec3 normal = texel.ground.w > 0.5 ? UP : relief_at(position.xz).normal;
    vec3 albedo = with_slope(texel.ground.rgb * texel.ground.rgb, normal, position);
    float sun = mix(sunlit(position, normal, 0.9), mean_sunlit(0.0), min(6.0 * texel.roof.w, 1.0));
    return seen_in_sun(sqrt(albedo), normal, texel.ground.w, 0.0, sun, outlook);
}

vec3 mean_radiance(PatchTexel texel, Outlook outlook) {
    vec3 direction = outlook.direction;
    float built = texel.roof.w;
    vec2 spread = wall_spread(texel, direction);
    float crowded = crowding(texel, spread);
    float lone = spread.x + spread.y + 1e-6;
    // Buildings stand at random as far as a ray can tell, so its chance of the ground falls
    // exponentially. The deeper it gets among them, the likelier a wall is than a roof.
    float ground = (1.0 - built) * exp(-lone * built / (1.02 - built));
    float walls = lone * inversesqrt(1.0 + WALL_HIDING * built * lone);

    float height = texel.height_and_glass.x;
    float glass = texel.height_and_glass.y;
    float wall_height = height * mix(0.55, 1.4, crowded);
    vec2 facing = vec2(direction.x > 0.0 ? -1.0 : 1.0, direction.z > 0.0 ? -1.0 : 1.0);
    vec3 wall = mix(seen(texel.wall.rgb, vec3(0.0, 0.0, facing.y), glass, wall_height, outlook),
                    seen(texel.wall.rgb, vec3(facing.x, 0.0, 0.0), glass, wall_height, outlook), spread.x / lone);
    vec3 roof = seen(texel.roof.rgb, UP, 0.0, height * mix(0.75, 1.7, crowded), outlook);
    vec3 mean = mix(mix(wall, roof, 1.0 / (1.0 + walls)), ground_seen(texel, outlook), ground);
    return mean * mean;
}

void main() {
#ifdef OWN_DEPTH
    write_far_depth(1.0 / from_the_eye.w);
#endif
    float distance = length(from_the_eye.xyz);
    vec3 direction = from_the_eye.xyz / distance;
    // A pixel's footprint is long at a low angle, and texels suit its mean side.
    float footprint = from_the_eye.w * pixel_size * inversesqrt(max(-direction.y, 0.01));
    int level = int(max(log2(footprint / texel_metres_and_arrived.x) + 0.4, 0.0));
    PatchTexel texel = patch_at(image, uv, min(level, 16));
    texel.roof.w *= texel_metres_and_arrived.y;
#ifdef MASK
    if (texel.roof.w < 0.02) {
        discard;
    }
    colour = vec4(1.0);
#else
    Outlook outlook = Outlook(direction, distance, light_levels(from_the_eye.xz));
    colour = seen_surface(mean_radiance(texel, outlook), direction, distance, relief_at(from_the_eye.xz).normal, false);
#endif
}
