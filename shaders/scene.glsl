// What every shader knows of the frame. render/scene_block.c fills it, in this order.
// Positions are metres from the eye unless a comment says otherwise; colours are linear.

layout(std140) uniform Scene {
    mat4 view_projection;
    ivec3 eye_cm; // the eye in whole centimetres,
    float near_plane;
    vec3 eye_remainder; // and the rest
    float pixel_size;   // one metre ahead
    vec3 eye_in_tile;   // the eye, wrapped by whole tiles so that floats stay exact
    float haze_distance;
    vec3 corner_ray;
    float night;
    vec3 ray_per_x;
    float appear_age; // in units of the delay between buildings
    vec3 ray_per_y;
    float appear_delay;

    vec3 to_light;
    float rise_speed; // 0 when buildings drop
    vec3 to_sun;
    float drop_height;
    vec3 light_colour;
    float drop_seconds;
    vec3 ambient_colour;
    int ease;
    vec3 zenith_colour;
    float district_size;
    vec3 horizon_colour;
    float avenue_width;
    vec3 glow_colour;
    float lamp_spacing;

    vec4 map_edges;   // least x and z, then greatest
    vec2 eye_in_grid; // the eye, wrapped by whole districts
    vec2 light_slide; // see frame/cascades.h
    vec4 cascades[3]; // centre x and z, 1 / radius (0 where not drawn), 1 / ceiling

    vec3 mean_glass;
    float asphalt_layer;
    vec3 mean_ground; // roads, pavements and greens together
    float grass_layer;
    vec3 mean_city; // and buildings too
    float greens_end; // distances at which the far city changes form
    float slabs_start;

    // One word each, because llvmpipe pays for every number that a pixel looks up.
    ivec4 colours[16];     // ten bits a channel
    ivec4 materials[24];   // role, with repeats in a cell from bit 8 and tinted at bit 16
    vec4 style_windows[8]; // half the width and height of a window, then of a ground-floor one
    ivec4 style_materials[8]; // of the wall, the ground floor and the door
    ivec4 side_facings[6]; // three bits for each Side
} scene;

const float CELL = 3.0;
const float KERB = 0.12;
const float GLASS_DEPTH = 0.14;
const int FIRST_FACADE = 24;

const vec2 DOOR_SIZE = vec2(1.1, 2.2);

const int OUTDOORS = 0;
const int INDOORS = 1;
const int GLAZING = 2;
const int ON_GROUND = 3;
const int LANTERN = 4;

vec3 facing_normal(int facing) {
    int axis = facing >> 1;
    return vec3(axis == 0, axis == 2, axis == 1) * float(1 - 2 * (facing & 1));
}

// Right and down across a face, as seen from outside, so that no image is mirrored.
vec2 face_coordinates(vec3 point, vec3 normal) {
    float level = abs(normal.y);
    return vec2(point.x * (normal.z + level) - point.z * normal.x,
                point.z * normal.y - point.y * (1.0 - level));
}

// The share of a pixel of this width that lies within `reach` of 0.
float coverage(float offset, float reach, float width) {
    return max(min(offset + 0.5 * width, reach) - max(offset - 0.5 * width, -reach), 0.0) / width;
}

// The share of the eight bits of a wall's rhythm that are set.
float window_columns(int cells) {
    int pairs = cells - ((cells >> 1) & 0x55);
    int fours = (pairs & 0x33) + ((pairs >> 2) & 0x33);
    return float((fours + (fours >> 4)) & 0xF) / 8.0;
}
