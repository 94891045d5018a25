#include "kit/vertex.h"

const Vec3 FACING_NORMALS[FACING_COUNT] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},
                                           {0, 0, -1}, {0, 1, 0},  {0, -1, 0}};

// The lower half of the octahedron is folded out over the corners of the upper half's square.
static Vec3 folded(Vec3 point) {
    return point.y >= 0 ? point
                        : (Vec3){copysign(1 - fabs(point.z), point.x), point.y,
                                 copysign(1 - fabs(point.x), point.z)};
}

uint16_t normal_pack(Vec3 normal) {
    Vec3 point = folded(vec3_scale(normal, 1 / (fabs(normal.x) + fabs(normal.y) + fabs(normal.z))));
    return (uint16_t)((lround(point.x * NORMAL_STEPS) + NORMAL_STEPS + 1) |
                      (lround(point.z * NORMAL_STEPS) + NORMAL_STEPS + 1) << 8);
}

static Vec3 normal_unpack(uint16_t packed) {
    double x = ((packed & 0xFF) - 1.0) / NORMAL_STEPS - 1;
    double z = ((packed >> 8) - 1.0) / NORMAL_STEPS - 1;
    return vec3_unit(folded((Vec3){x, 1 - fabs(x) - fabs(z), z}));
}

Facing nearest_facing(Vec3 direction) {
    Facing best = FACING_POS_X;
    for (Facing facing = FACING_NEG_X; facing < FACING_COUNT; facing++) {
        if (vec3_dot(direction, FACING_NORMALS[facing]) >
            vec3_dot(direction, FACING_NORMALS[best])) {
            best = facing;
        }
    }
    return best;
}

Vec3 vertex_position(const Vertex *vertex) {
    return (Vec3){vertex->x - POSITION_BIAS_CM, vertex->y - POSITION_BIAS_CM,
                  vertex->z - POSITION_BIAS_CM};
}

static uint16_t tilt_of(const Vertex *vertex) {
    return surface_material(vertex->surface) < MATERIAL_FACADE ? vertex->extra : 0;
}

Vec3 vertex_texture_normal(const Vertex *vertex) {
    return tilt_of(vertex) > FACING_COUNT ? normal_unpack(vertex->extra)
                                          : FACING_NORMALS[surface_facing(vertex->surface)];
}

Vec3 vertex_normal(const Vertex *vertex) {
    Vec3 normal = vertex_texture_normal(vertex);
    int tilt = tilt_of(vertex);
    return tilt > 0 && tilt <= FACING_COUNT ? vec3_unit(vec3_add(normal, FACING_NORMALS[tilt - 1]))
                                            : normal;
}
