// From a surface's colour to a pixel's: sun, sky, shadow, haze and the tone curve.

// The ray through this pixel, which advances one metre along the camera's axis.
vec3 pixel_ray() {
    return corner_ray + gl_FragCoord.x * ray_per_x + gl_FragCoord.y * ray_per_y;
}

vec4 display_colour(vec3 c) {
    // A gentle toe for contrast and a long shoulder for the sun, reaching white at about 4.
    c = min(c * (c * 1.04 + 0.08) / (c * (c + 0.42) + 0.1), 1.0);
#ifdef HIGH_QUALITY
    return vec4(mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)), 1.0);
#else
    return vec4(max(1.164 * sqrt(c) - 0.136 * c - 0.028, 0.0), 1.0);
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

// On average, the lower a surface lies the more often a neighbour shades it.
float mean_sunlit(vec3 position) {
    return clamp(0.5 + (position.y + eye_in_tile.y) * (0.5 / 36.0), 0.5, 1.0);
}

#ifdef SHADOWS
uniform sampler2DArrayShadow shadow_maps;

float shadow_tap(vec2 place, float layer, float height) {
    return texture(shadow_maps, vec4(place * 0.5 + 0.5, layer, height));
}

// Boxes cast the shadows of all detail levels. `clearance` lifts a roof out of its box.
float sunlit(vec3 position, vec3 normal, float clearance) {
    float height = position.y + eye_in_tile.y;
    vec2 foot = position.xz + height * scene.light_slide;
    vec4 map = scene.cascades[2];
    float layer = 2.0;
    for (int i = 1; i >= 0; i--) {
        vec2 place = abs(foot - scene.cascades[i].xy) * scene.cascades[i].z;
        if (scene.cascades[i].z > 0.0 && max(place.x, place.y) < 0.95) {
            map = scene.cascades[i];
            layer = float(i);
        }
    }
    float texel = 2.0 / 2048.0;
    vec2 place = (foot + normal.xz * 0.16 - map.xy) * map.z + normal.xz * (2.0 * texel);
    height = (height + clearance) * map.w;
    float lit = shadow_tap(place + vec2(0.6, 0.2) * texel, layer, height) +
                shadow_tap(place + vec2(-0.2, 0.6) * texel, layer, height) +
                shadow_tap(place + vec2(-0.6, -0.2) * texel, layer, height) +
                shadow_tap(place + vec2(0.2, -0.6) * texel, layer, height);
    float reach = map.z > 0.0 ? max(abs(place.x), abs(place.y)) : 1.0;
    float beyond = layer == 2.0 ? smoothstep(0.7, 1.0, reach) : 0.0;
    return mix(lit * 0.25, mean_sunlit(position), beyond);
}
#else
float sunlit(vec3 position, vec3 normal, float clearance) {
    return mean_sunlit(position);
}
#endif

const vec3 LAMP_COLOUR = vec3(1.0, 0.66, 0.32);

// The light that reaches a surface outdoors. Street canyons and the foot of a wall see less sky.
vec3 outdoor_light(float height, float direct, float sky, float upright) {
    float canyon = min(0.72 + height * (0.28 / 30.0), 1.0);
    float foot = 1.0 - upright * max(0.3 - height * 0.25, 0.0);
    float bounced = 0.09 * upright;
    vec3 light = (ambient_colour * sky + light_colour * bounced) * (canyon * foot) + light_colour * direct;
#ifdef NIGHT
    light += LAMP_COLOUR * (night * 0.09 / (1.0 + height * height * 0.02));
#endif
    return light;
}
