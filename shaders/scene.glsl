// What every shader knows of the frame.

#include "measures.h"

layout(std140) uniform Scene {
#define SCENE_FIELD(type, name) type name;
#define SCENE_PIXEL_FIELD(type, name) type name;
#define SCENE_ARRAY(type, name, count) type name[count];
#include "scene_fields.h"
#undef SCENE_FIELD
#undef SCENE_PIXEL_FIELD
#undef SCENE_ARRAY
} scene;

// From here on, the list of fields gives only the pixel fields.
#define SCENE_FIELD(type, name)
#define SCENE_ARRAY(type, name, count)

const float CELL = float(CELL_CM) / 100.0;
const float KERB = float(KERB_CM) / 100.0;
const float GLASS_DEPTH = float(GLASS_DEPTH_CM) / 100.0;
const vec2 DOOR_SIZE = vec2(DOOR_WIDTH_CM, DOOR_HEIGHT_CM) / 100.0;

// A pixel's `ray` runs from the eye, and a `depth` along the gaze. Under an ORTHOGRAPHIC projection the
// ray ends at the near plane, and sight goes on along the gaze: see lens_orthographic.
#ifdef ORTHOGRAPHIC
vec3 point_at(vec3 ray, float depth) {
    return ray * scene.near_plane + scene.gaze * (depth - scene.near_plane);
}

// The way that a point is seen, as long as its distance.
vec3 sight_to(vec3 position) {
    return scene.gaze * dot(position, scene.gaze);
}

// Where a ray meets the plain, which lies this far below the eye. Those that start under it share one
// point, so that the cut through the ground has one colour.
vec3 point_on_plain(vec3 ray, float below) {
    float ahead = (below + ray.y * scene.near_plane) / max(-scene.gaze.y, 1e-9);
    return ahead < 0.0 ? scene.gaze * scene.near_plane : point_at(ray, scene.near_plane + min(ahead, scene.depth_range));
}

// From a value of the depth buffer.
float inverse_depth_of(float stored) {
    return 1.0 / (scene.near_plane + (1.0 - stored) * scene.depth_range);
}

#define VERTEX_DEPTH(position) dot(position, scene.gaze)
#define FRAGMENT_INVERSE_DEPTH inverse_depth_of(gl_FragCoord.z)
#else
vec3 point_at(vec3 ray, float depth) {
    return ray * depth;
}

vec3 sight_to(vec3 position) {
    return position;
}

vec3 point_on_plain(vec3 ray, float below) {
    return ray * min(abs(below) / max(-ray.y, 1e-9), 1e7);
}

#define VERTEX_DEPTH(position) gl_Position.w
#define FRAGMENT_INVERSE_DEPTH gl_FragCoord.w
#endif

// Within 0.2% of the sRGB curve, at a fraction of the cost of pow on a software renderer.
vec3 decode_srgb(vec3 c) {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

// Within a tenth of log2, for the price of a conversion.
float rough_log2(float value) {
    return float(floatBitsToInt(value)) * (1.0 / 8388608.0) - 126.96;
}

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
    return max(min(offset + 0.5 * width, reach) - max(offset - 0.5 * width, -reach), 0.0) * (1.0 / width);
}

// The share of the eight bits of a wall's rhythm that are set.
float window_columns(int cells) {
    int pairs = cells - ((cells >> 1) & 0x55);
    int fours = (pairs & 0x33) + ((pairs >> 2) & 0x33);
    return float((fours + (fours >> 4)) & 0xF) / 8.0;
}
