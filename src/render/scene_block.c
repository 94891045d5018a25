#include "render/scene_block.h"

#include "kit/colour.h"

#include <cglm/cglm.h>

// GLSL's types as std140 lays them out.
#define STD140_float(name) float name
#define STD140_int(name) int32_t name
#define STD140_vec2(name) _Alignas(8) vec2 name
#define STD140_vec3(name) _Alignas(16) vec3 name
#define STD140_ivec3(name) _Alignas(16) int32_t name[3]
#define STD140_vec4(name) _Alignas(16) vec4 name
#define STD140_mat4(name) mat4 name

#define SCENE_FIELD(type, name) STD140_##type(name);
#define SCENE_PIXEL_FIELD SCENE_FIELD
#define SCENE_ARRAY(type, name, count) STD140_##type(name)[count]; // of vec4 only

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its fields are grouped by meaning
typedef struct SceneBlock {
#include "render/scene_fields.h"
} SceneBlock;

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
static void set_perspective(SceneBlock *block, const Frame *frame, mat4 projection) {
    const Lens *lens = &frame->lens;
    // All parts of a picture have its near plane.
    double widest = block->picture_part[2] * hypot(lens->width, lens->height) / 2;
    double clearance = (lens->eye.y - frame->ceiling) / hypot(1, widest / lens->focal);
    projection[3][2] = block->near_plane = (float)max_real(NEAREST_PLANE, clearance / 2);
    projection[0][0] = (float)(2 * lens->focal / lens->width);
    projection[1][1] = (float)(2 * lens->focal / lens->height);
    projection[2][0] = (float)(1 - 2 * lens->centre_x / lens->width);
    projection[2][1] = (float)(1 - 2 * lens->centre_y / lens->height);
    projection[2][3] = -1;
}

// Depth falls evenly, from 1 at the picture's plane to 0 at the end of the range.
static void set_orthographic(SceneBlock *block, const Lens *lens, mat4 projection) {
    block->near_plane = (float)lens->stand_off;
    block->depth_range = (float)lens->depth_range;
    projection[0][0] = (float)(2 * lens->focal / lens->stand_off / lens->width);
    projection[1][1] = (float)(2 * lens->focal / lens->stand_off / lens->height);
    projection[2][2] = (float)(1 / lens->depth_range);
    projection[3][0] = (float)(2 * lens->centre_x / lens->width - 1);
    projection[3][1] = (float)(2 * lens->centre_y / lens->height - 1);
    projection[3][2] = (float)(1 + lens->stand_off / lens->depth_range);
    projection[3][3] = 1;
}

static void set_projection(SceneBlock *block, const Frame *frame, bool reversed_depth) {
    const Lens *lens = &frame->lens;
    set(block->picture_part,
        (Vec3){frame->part.column * lens->width, frame->part.row * lens->height,
               max_int(frame->part.across, 1)});
    mat4 projection = GLM_MAT4_ZERO_INIT;
    if (lens_is_orthographic(lens)) {
        set_orthographic(block, lens, projection);
    } else {
        set_perspective(block, frame, projection);
    }
    for (int i = 0; !reversed_depth && i < 4; i++) { // clip space then runs from -1
        projection[i][2] = 2 * projection[i][2] - projection[i][3];
    }

    vec3 up;
    mat4 view;
    set(block->gaze, lens->forward);
    set(up, lens->up);
    glm_look(GLM_VEC3_ZERO, block->gaze, up, view);
    glm_mat4_mul(projection, view, block->view_projection);
}

static void set_eye(SceneBlock *block, const Lens *lens, double plain) {
    Vec3 eye = lens->eye;
    const double axes[3] = {eye.x, eye.y, eye.z};
    for (int axis = 0; axis < 3; axis++) {
        double whole_cm = floor(clamp_real(axes[axis] * 100, -1e9, 1e9));
        block->eye_cm[axis] = (int32_t)whole_cm;
        block->eye_remainder[axis] = (float)(axes[axis] - whole_cm / 100);
    }
    const double tile = TILE_CELLS * CELL_METRES;
    set(block->eye_in_tile, (Vec3){wrap(eye.x, tile), eye.y - plain, wrap(eye.z, tile)});
    set(block->corner_ray, lens_ray(lens, 0, 0));
    set(block->ray_per_x, vec3_scale(lens->right, 1 / lens->focal));
    set(block->ray_per_y, vec3_scale(lens->up, 1 / lens->focal));
    block->pixel_size = (float)(1 / lens->focal);
    block->trim_range = (float)trim_range(lens);
}

// The air thins with height, so the whole city stays clear from above. Standing off adds none.
static double haze_distance(const Frame *frame) {
    const Lens *lens = &frame->lens;
    double usual = 13000 + 20 * fabs(lens->eye.y - frame->terrain->range.low);
    return usual * (lens_is_orthographic(lens) ? lens_zoom(lens) : 1) /
           max_real(frame->settings.haze, 1e-9);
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
    block->haze_distance = (float)haze_distance(frame);
    block->night = (float)daylight->night;
}

static void set_shadow_map(vec4 to, const Cascades *cascades, int index, Vec3 eye) {
    const Cascade *map = &cascades->maps[index];
    double under_eye[2];
    cascades_foot(cascades, (Vec3){eye.x, cascades->floor, eye.z}, under_eye);
    for (int axis = 0; axis < 2; axis++) {
        to[axis] = (float)(map->centre[axis] - under_eye[axis]);
        to[2 + axis] = (float)(1 / map->half[axis]);
    }
}

static void set_cascades(SceneBlock *block, const Cascades *cascades, Vec3 eye) {
    set(block->shadow_axes, (Vec3){cascades->along_x, cascades->along_z, cascades->slide});
    block->shadow_axes[3] = (float)(1 / (cascades->ceiling + 2));
    block->shadow_reach = (float)cascades->reach;
    block->shadow_rows = (float)cascades->rows / CASCADE_TEXELS;
    for (int i = 0; cascades->count > 0 && i < CASCADE_COUNT; i++) {
        set_shadow_map(block->cascades[i], cascades, min_int(i, cascades->count - 1), eye);
    }
}

static void set_indoors(SceneBlock *block, const Indoors *indoors, Vec3 eye) {
    if (!indoors->light) {
        return;
    }
    double texels = 1 / indoors->light->texel;
    PointXZ axis = rotated(indoors->rotation, (PointXZ){texels, 0});
    Vec3 offset = vec3_sub(eye, indoors->corner);
    PointXZ own = unrotated(indoors->rotation, (PointXZ){offset.x * texels, offset.z * texels});
    set(block->room_axes, (Vec3){axis.x, axis.z, own.x});
    block->room_axes[3] = (float)own.z;
    block->storey[0] = (float)-offset.y;
    block->storey[1] = (float)indoors->height;
    if (indoors->sun) {
        set_shadow_map(block->sun_map, &indoors->sun->cascades, 0, eye);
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
    set(block->city_edges, (Vec3){-eye.x, -eye.z, grid->width - eye.x});
    block->city_edges[3] = (float)(grid->depth - eye.z);
    block->eye_in_grid[0] = (float)wrap(eye.x, grid->district + grid->avenue);
    block->eye_in_grid[1] = (float)wrap(eye.z, grid->district + grid->avenue);

    set(block->mean_street, street_colour(means));
}

static void set_surroundings(SceneBlock *block, const Surroundings *surroundings, Vec3 eye) {
    double half_x = surroundings->width / 2, half_z = surroundings->depth / 2;
    set(block->surroundings_box, (Vec3){half_x - eye.x, half_z - eye.z, half_x});
    block->surroundings_box[3] = (float)half_z;
    set(block->river, (Vec3){surroundings->river_ends[0] - eye.z,
                             surroundings->river_ends[1] - eye.z, surroundings->river_half_width});
    for (int i = 0; i < MAX_SEAS; i++) {
        block->sea_starts[i] = surroundings->sea_starts[i];
        block->sea_lengths[i] = surroundings->sea_lengths[i];
    }
}

static void set_terrain(SceneBlock *block, const Frame *frame) {
    const Terrain *terrain = frame->terrain;
    const HeightGrid *grids[] = {&terrain->inner.grid, &terrain->outer.grid};
    const double eye[] = {frame->lens.eye.x, frame->lens.eye.z};
    const double size[] = {max_int(grids[0]->columns, grids[1]->columns),
                           grids[0]->rows + grids[1]->rows};
    set(block->land_origin, vec3_sub(frame->land.origin, frame->lens.eye));
    block->land_origin[1] -= (float)terrain->underlay;
    block->land_push = (float)LAND_PUSH;
    block->land_error = (float)frame->land.error;
    block->plain_level = terrain->range.low;
    block->relief_span = terrain->range.high - terrain->range.low;
    for (int i = 0; block->relief_span > 0 && i < 4; i++) {
        int axis = i % 2;
        const HeightGrid *grid = grids[i / 2];
        float *place = i < 2 ? block->inner_grid : block->outer_grid;
        float *posts = i < 2 ? block->inner_posts : block->outer_posts;
        double first = 0.5 + (i == 3 ? grids[0]->rows : 0);
        place[axis] =
            (float)((first + (eye[axis] - (axis ? grid->z : grid->x)) / grid->step) / size[axis]);
        place[2 + axis] = (float)(1 / (grid->step * size[axis]));
        posts[axis] = (float)(first / size[axis]);
        posts[2 + axis] = (float)((first + (axis ? grid->rows : grid->columns) - 1) / size[axis]);
    }
}

static void set_materials(SceneBlock *block, const Vec3 *means) {
    set(block->mean_water, means[MATERIAL_WATER]);
    set(block->mean_glass, means[MATERIAL_GLASS]);
    block->asphalt_layer = MATERIAL_ASPHALT;
    block->grass_layer = MATERIAL_GRASS;
    block->water_layer = MATERIAL_WATER;
}

void scene_block_upload(GLuint buffer, const Frame *frame, const Materials *materials,
                        bool reversed_depth) {
    SceneBlock block = {0};
    set_projection(&block, frame, reversed_depth);
    set_eye(&block, &frame->lens, frame->terrain->range.low);
    set_terrain(&block, frame);
    set_light(&block, frame);
    set_appearing(&block, &frame->appearing);
    set_streets(&block, &frame->grid, frame->lens.eye, materials->means);
    set_surroundings(&block, &frame->surroundings, frame->lens.eye);
    set_cascades(&block, &frame->cascades, frame->lens.eye);
    set_indoors(&block, &frame->indoors, frame->lens.eye);
    block.ground_range = (float)frame->ground_range;
    set_materials(&block, materials->means);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
