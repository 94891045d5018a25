// From a surface's colour to a pixel's: sun, sky, shadow, haze and the tone curve.

#include "terrain.glsl"
#include "shadows.glsl"
#include "lamps.glsl"
#include "indoors.glsl"

// The ray through this pixel, which advances one metre along the camera's axis.
vec3 pixel_ray() {
    return corner_ray + gl_FragCoord.x * ray_per_x + gl_FragCoord.y * ray_per_y;
}

// frame/daylight.c has the inverse.
vec4 display_colour(vec3 c) {
#ifdef GEOMETRY
    return vec4(0.0);
#endif
    // A gentle toe for contrast and a long shoulder for the sun, reaching white at about 9.
    c = min(c * (c * 1.04 + 0.08) / (c * (c + 0.42) + 0.1), 1.0);
    vec3 root = sqrt(c);
#ifdef HIGH_QUALITY
    // The sRGB curve to a fifth of an 8-bit step, without pow, which llvmpipe computes at length.
    vec3 curve = root * (root * (root * (root * -0.3095 + 0.8426) - 0.9447) + 1.4479) - 0.037;
    return vec4(mix(curve, c * 12.92, lessThan(c, vec3(0.0031308))), 1.0);
#else
    return vec4(max(1.164 * root - 0.136 * c - 0.028, 0.0), 1.0);
#endif
}

// From 0 to 1, the same for the same cell.
float cell_noise(ivec3 cell) {
    uint bits = uint(cell.x * 73856093 ^ cell.y * 19349663 ^ cell.z * 83492791);
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return float(int(bits >> 8)) / 16777216.0;
}

vec3 haze_colour(vec3 direction) {
    float sunward = max(dot(direction, to_sun), 0.0);
    sunward *= sunward;
    return horizon_colour + glow_colour * (sunward * sunward);
}

vec3 hazed(vec3 colour, vec3 direction, float distance) {
    return mix(colour, haze_colour(direction), distance / (distance + haze_distance));
}

// The pixel for a surface that sends this light. With GEOMETRY it holds the normal and the depth instead,
// which is negative on what may be a building, and 0 in the sky.
vec4 seen_surface(vec3 light, vec3 direction, float distance, vec3 normal, bool built) {
#ifdef GEOMETRY
    return vec4(normalize(normal), (built ? -distance : distance) * dot(direction, scene.gaze));
#else
    return display_colour(hazed(light, direction, distance));
#endif
}

// The light that reaches a surface outdoors. Street canyons and the foot of a wall see less sky.
// `sun` is the share of the sun that reaches it.
vec3 outdoor_light(vec3 normal, float height, float sun) {
    float direct = max(dot(normal, to_light), 0.0) * sun;
    float sky = 0.78 + 0.22 * normal.y;
    float upright = 1.0 - normal.y * normal.y;
    float canyon = min(0.72 + height * (0.28 / 30.0), 1.0);
    float foot = 1.0 - upright * max(0.3 - height * 0.25, 0.0);
    float bounced = 0.09 * upright;
    return (ambient_colour * sky + light_colour * bounced) * (canyon * foot) + light_colour * direct;
}

// The user's changes, where they are to stand out.
vec3 highlighted_albedo(vec3 albedo) {
    return decode_srgb(vec3(HIGHLIGHT_RGB) / 255.0) * (0.35 + 0.65 * albedo.g);
}
