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
    float door_layer;
    vec2 door_size;
    float greens_end; // distances at which the far city changes form
    float slabs_start;

    vec4 colours[16];
    vec4 materials[24];    // repeats in a metre, tinted, role
    vec4 style_windows[8]; // half the width and height of a window, then of a ground-floor one
    ivec4 style_walls[8];  // materials of the wall and the ground floor
    ivec4 side_facings[6]; // three bits for each Side
};

const float CELL = 3.0;
const float KERB = 0.12;
const float GLASS_DEPTH = 0.14;
const int FIRST_FACADE = 24;

const float OUTDOORS = 0.0;
const float INDOORS = 1.0;
const float GLAZING = 2.0;
const float LANTERN = 3.0;

vec3 facing_normal(int facing) {
    int axis = facing >> 1;
    return vec3(axis == 0, axis == 2, axis == 1) * float(1 - 2 * (facing & 1));
}
