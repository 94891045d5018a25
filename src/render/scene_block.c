#include "render/scene_block.h"

#include "kit/style.h"

#include <cglm/cglm.h>

// std140 packs a scalar after each vec3. The members mean what they do in the shader.
typedef struct SceneBlock {
    mat4 view_projection;
    int32_t eye_cm[3];
    float near_plane;
    vec3 eye_remainder;
    float pixel_size;
    vec3 eye_in_tile;
    float haze_distance;
    vec3 corner_ray;
    float night;
    vec3 ray_per_x;
    float appear_age;
    vec3 ray_per_y;
    float appear_delay;

    vec3 to_light;
    float rise_speed;
    vec3 to_sun;
    float drop_height;
    vec3 light_colour;
    float drop_seconds;
    vec3 ambient_colour;
    int32_t ease;
    vec3 zenith_colour;
    float district_size;
    vec3 horizon_colour;
    float avenue_width;
    vec3 glow_colour;
    float lamp_spacing;

    vec4 map_edges;
    vec2 eye_in_grid, light_slide;
    vec4 cascades[CASCADE_COUNT];

    vec3 mean_glass;
    float asphalt_layer;
    vec3 mean_ground;
    float grass_layer;
    vec3 mean_city;
    float greens_end;
    float slabs_start, padding[3];

    int32_t colours[COLOUR_COUNT][4];
    int32_t materials[MATERIAL_FACADE][4];
    vec4 style_windows[STYLE_COUNT];
    int32_t style_materials[STYLE_COUNT][4];
    int32_t side_facings[FACING_COUNT][4];
} SceneBlock;

typedef enum Role { ROLE_OUTDOORS, ROLE_INDOORS, ROLE_GLAZING, ROLE_ON_GROUND, ROLE_LANTERN } Role;

_Static_assert(CELL_CM == 300 && TILE_CELLS == 128 && KERB_CM == 12 && GLASS_DEPTH_CM == 14 &&
                   DOOR_WIDTH_CM == 110 && DOOR_HEIGHT_CM == 220 && MATERIAL_FACADE == 24 &&
                   COLOUR_COUNT == 16 && STYLE_COUNT == 8 && TEXTURE_SIZE == 512 &&
                   CASCADE_TEXELS == 2048,
               "the shaders repeat these numbers");

static const double NEAREST_PLANE = 0.03;

static void set(vec3 to, Vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static double wrap(double value, double period) {
    return value - floor(value / period) * period;
}

// Depth is near / distance: 1 at the near plane and 0 at infinity, which suits a float buffer.
// Without clip control the same mapping keeps only 24 bits, so the near plane moves out with the
// eye's height above the roofs.
static void set_projection(SceneBlock *block, const Frame *frame, bool reversed_depth) {
    const Lens *lens = &frame->lens;
    double clearance = (lens->eye.y - frame->ceiling) / vec3_length(lens_ray(lens, 0, 0));
    float near = block->near_plane = (float)max_real(NEAREST_PLANE, clearance / 2);
    mat4 projection = GLM_MAT4_ZERO_INIT;
    projection[0][0] = (float)(2 * lens->focal / lens->width);
    projection[1][1] = (float)(2 * lens->focal / lens->height);
    projection[2][3] = -1;
    projection[2][2] = reversed_depth ? 0 : 1;
    projection[3][2] = reversed_depth ? near : 2 * near;

    vec3 forward;
    vec3 up;
    mat4 view;
    set(forward, lens->forward);
    set(up, lens->up);
    glm_look(GLM_VEC3_ZERO, forward, up, view);
    glm_mat4_mul(projection, view, block->view_projection);
}

static void set_eye(SceneBlock *block, const Lens *lens) {
    Vec3 eye = lens->eye;
    const double axes[3] = {eye.x, eye.y, eye.z};
    for (int axis = 0; axis < 3; axis++) {
        double whole_cm = floor(clamp_real(axes[axis] * 100, -1e9, 1e9));
        block->eye_cm[axis] = (int32_t)whole_cm;
        block->eye_remainder[axis] = (float)(axes[axis] - whole_cm / 100);
    }
    const double tile = TILE_CELLS * CELL_METRES;
    set(block->eye_in_tile, (Vec3){wrap(eye.x, tile), eye.y, wrap(eye.z, tile)});
    set(block->corner_ray, lens_ray(lens, 0, 0));
    set(block->ray_per_x, vec3_scale(lens->right, 1 / lens->focal));
    set(block->ray_per_y, vec3_scale(lens->up, 1 / lens->focal));
    block->pixel_size = (float)(1 / lens->focal);
    // The air thins with height, so the whole map stays clear from above.
    block->haze_distance = (float)(13000 + 20 * fabs(eye.y));
}

static void set_light(SceneBlock *block, const Frame *frame) {
    const Daylight *daylight = &frame->daylight;
    set(block->to_light, daylight->to_light);
    set(block->to_sun, daylight->to_sun);
    set(block->light_colour, daylight->light);
    set(block->ambient_colour, daylight->ambient);
    set(block->zenith_colour, daylight->zenith);
    set(block->horizon_colour, daylight->horizon);
    set(block->glow_colour, daylight->glow);
    block->night = (float)daylight->night;

    const Cascades *cascades = &frame->cascades;
    block->light_slide[0] = (float)cascades->slide_x;
    block->light_slide[1] = (float)cascades->slide_z;
    for (int i = 0; i < CASCADE_COUNT; i++) {
        const Cascade *map = &cascades->maps[i];
        set(block->cascades[i], (Vec3){map->x - frame->lens.eye.x, map->z - frame->lens.eye.z,
                                       i >= cascades->first ? 1 / map->radius : 0});
        block->cascades[i][3] = (float)(1 / (cascades->ceiling + 2));
    }
}

static void set_appearing(SceneBlock *block, const Appearing *appearing) {
    block->appear_age = (float)(appearing->age / APPEAR_DELAY);
    block->appear_delay = (float)APPEAR_DELAY;
    block->rise_speed = appearing->animate == ANIMATE_RISE ? (float)RISE_SPEED : 0;
    block->drop_height = (float)DROP_HEIGHT;
    block->drop_seconds = (float)DROP_SECONDS;
    block->ease = (int32_t)appearing->ease;
}

static void set_streets(SceneBlock *block, const StreetGrid *grid, Vec3 eye, const Vec3 *means) {
    block->district_size = (float)grid->district;
    block->avenue_width = (float)grid->avenue;
    block->lamp_spacing = (float)grid->lamp_spacing;
    set(block->map_edges, (Vec3){-eye.x, -eye.z, grid->width - eye.x});
    block->map_edges[3] = (float)(grid->depth - eye.z);
    block->eye_in_grid[0] = (float)wrap(eye.x, grid->district + grid->avenue);
    block->eye_in_grid[1] = (float)wrap(eye.z, grid->district + grid->avenue);

    Vec3 street = vec3_lerp(means[MATERIAL_ASPHALT], means[MATERIAL_PAVING], 0.25);
    Vec3 ground = vec3_lerp(street, means[MATERIAL_GRASS], grid->empty ? 1 : 0.3);
    Vec3 walls = vec3_lerp(means[MATERIAL_BRICK], means[MATERIAL_CONCRETE], 0.6);
    Vec3 built = vec3_scale(vec3_lerp(walls, means[MATERIAL_ROOFING], 0.5), 0.65);
    set(block->mean_ground, ground);
    set(block->mean_city, vec3_lerp(built, ground, grid->empty ? 1 : 0.35));
}

static Role role_of(Material material) {
    if (material >= MATERIAL_PAINT && material <= MATERIAL_STAIRS) {
        return ROLE_INDOORS;
    }
    if (material >= MATERIAL_ASPHALT) {
        return material == MATERIAL_LAMP ? ROLE_LANTERN : ROLE_ON_GROUND;
    }
    return material == MATERIAL_GLASS ? ROLE_GLAZING : ROLE_OUTDOORS;
}

static void set_half_size(float *to, Opening opening, int splay) {
    to[0] = (float)(opening.width - 2 * splay) / 200;
    to[1] = (float)(opening.height - 2 * splay) / 200;
}

static void set_tables(SceneBlock *block, const Vec3 *means) {
    set(block->mean_glass, means[MATERIAL_GLASS]);
    block->asphalt_layer = MATERIAL_ASPHALT;
    block->grass_layer = MATERIAL_GRASS;
    for (int i = 0; i < COLOUR_COUNT; i++) {
        Vec3 tint = vec3_scale(linear_colour(COLOURS[i].rgb), 1023);
        block->colours[i][0] = (int32_t)tint.x | (int32_t)tint.y << 10 | (int32_t)tint.z << 20;
    }
    for (Material i = 0; i < MATERIAL_COUNT; i++) {
        block->materials[i][0] =
            (int32_t)role_of(i) | MATERIALS[i].repeats << 8 | MATERIALS[i].tinted << 16;
    }
    for (int i = 0; i < STYLE_COUNT; i++) {
        set_half_size(block->style_windows[i], STYLES[i].window, STYLES[i].splay);
        set_half_size(block->style_windows[i] + 2, STYLES[i].ground_window, STYLES[i].splay);
        block->style_materials[i][0] = (int32_t)STYLES[i].wall;
        block->style_materials[i][1] = (int32_t)STYLES[i].ground_wall;
        block->style_materials[i][2] = MATERIAL_DOOR;
    }
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        for (int side = 0; side < 6; side++) {
            block->side_facings[facing][0] |= SIDE_FACINGS[facing][side] << 3 * side;
        }
    }
}

void scene_block_upload(GLuint buffer, const Frame *frame, const Materials *materials,
                        bool reversed_depth) {
    SceneBlock block = {0};
    set_projection(&block, frame, reversed_depth);
    set_eye(&block, &frame->lens);
    set_light(&block, frame);
    set_appearing(&block, &frame->appearing);
    set_streets(&block, &frame->grid, frame->lens.eye, materials->means);
    block.greens_end = (float)frame->far_ranges.greens_end;
    block.slabs_start = (float)frame->far_ranges.slabs_start;
    set_tables(&block, materials->means);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
