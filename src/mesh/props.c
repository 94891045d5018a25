// A prop is a few solids of revolution. They are turned once, and then stamped out at any size.
#include "mesh/props.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/vec3.h"
#include "kit/style.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { LEAF_TINTS = 5, UNIT = 1024, VARIANTS = 8, MAX_RINGS = 4, MAX_SOLIDS = 3, MAX_CORNERS = 96 };

// Shares of the prop's radius and height, in percent.
typedef struct Ring {
    int radius, height;
} Ring;

typedef struct Solid {
    Material material;
    int sides, ring_count;
    Ring rings[MAX_RINGS]; // from the bottom up
} Solid;

static const Solid SOLIDS[PROP_KIND_COUNT][MAX_SOLIDS] = {
    [PROP_TREE] = {{MATERIAL_BARK, 3, 2, {{12, 0}, {0, 88}}},
                   {MATERIAL_LEAVES, 5, 4, {{0, 34}, {100, 47}, {88, 83}, {0, 100}}}},
    [PROP_FAR_TREE] = {{MATERIAL_LEAVES, 4, 3, {{0, 12}, {100, 70}, {0, 100}}}},
    [PROP_LAMP] = {{MATERIAL_METAL, 3, 2, {{32, 0}, {0, 99}}},
                   {MATERIAL_LAMP, 4, 2, {{0, 82}, {100, 96}}},
                   {MATERIAL_METAL, 4, 2, {{100, 96}, {0, 100}}}},
};

typedef struct PropCorner {
    int16_t x, y, z; // in UNITs of the radius and height
    uint16_t surface, extra;
} PropCorner;

typedef struct PropShape {
    PropCorner corners[MAX_CORNERS];
    uint8_t indices[MAX_CORNERS];
    size_t corner_count, index_count;
} PropShape;

static PropShape shapes[PROP_KIND_COUNT][VARIANTS];

// Foliage is uneven, and every other ring of it is turned by half a side, which rounds it off.
static Vec3 ring_point(const Solid *solid, int ring, int side, int variant) {
    side %= solid->sides;
    double radius = solid->rings[ring].radius / 100.0;
    double height = solid->rings[ring].height / 100.0;
    double turns = (side + 0.5) / solid->sides;
    if (solid->material == MATERIAL_LEAVES && radius > 0) {
        uint64_t random = mix(mix((uint64_t)variant, (uint64_t)ring), (uint64_t)side);
        radius *= pick(random, 86, 100) / 100.0;
        height += pick(random >> 21, -4, 4) / 100.0;
        turns += (ring / 2.0 + (double)variant / VARIANTS) / solid->sides;
    }
    return (Vec3){radius * cos(2 * PI * turns), height, radius * sin(2 * PI * turns)};
}

// GL takes a triangle's surface from its last corner, so the other two can be any at their place.
static void add_corner(PropShape *shape, PropCorner corner, bool last) {
    size_t i = 0;
    for (; i < shape->corner_count; i++) {
        PropCorner other = shape->corners[i];
        if (other.x == corner.x && other.y == corner.y && other.z == corner.z &&
            (!last || (other.surface == corner.surface && other.extra == corner.extra))) {
            break;
        }
    }
    assert(shape->index_count < MAX_CORNERS);
    if (i == shape->corner_count) {
        shape->corners[shape->corner_count++] = corner;
    }
    shape->indices[shape->index_count++] = (uint8_t)i;
}

static void add_triangle(PropShape *shape, Material material, const Vec3 points[3]) {
    Vec3 normal = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
    if (vec3_length(normal) < 1e-9) {
        return;
    }
    // A tree is about this many radii tall. Undersides are lit as sides, or they would look black.
    normal.y = max_real(normal.y / 2.8, 0);
    Facing facing = nearest_facing(normal);
    double ahead = vec3_dot(normal, FACING_NORMALS[facing]);
    Vec3 aside = vec3_sub(normal, vec3_scale(FACING_NORMALS[facing], ahead));
    Facing lean = nearest_facing(aside);
    bool leans = vec3_dot(aside, FACING_NORMALS[lean]) > tan(PI / 8) * ahead;
    uint16_t extra = leans ? (uint16_t)(1 + lean) : 0;
    for (int i = 0; i < 3; i++) {
        Vec3 point = vec3_scale(points[i], UNIT);
        add_corner(shape,
                   (PropCorner){(int16_t)lround(point.x), (int16_t)lround(point.y),
                                (int16_t)lround(point.z), surface_pack(facing, material), extra},
                   i == 2);
    }
}

static void turn_solid(PropShape *shape, const Solid *solid, int variant) {
    for (int ring = 0; ring + 1 < solid->ring_count; ring++) {
        for (int side = 0; side < solid->sides; side++) {
            Vec3 low = ring_point(solid, ring, side, variant);
            Vec3 next_low = ring_point(solid, ring, side + 1, variant);
            Vec3 high = ring_point(solid, ring + 1, side, variant);
            Vec3 next_high = ring_point(solid, ring + 1, side + 1, variant);
            add_triangle(shape, solid->material, (Vec3[]){low, high, next_low});
            add_triangle(shape, solid->material, (Vec3[]){next_low, high, next_high});
        }
    }
}

static void turn_shapes(void) {
    for (int kind = 0; kind < PROP_KIND_COUNT; kind++) {
        for (int variant = 0; variant < VARIANTS; variant++) {
            for (int solid = 0; solid < MAX_SOLIDS; solid++) {
                turn_solid(&shapes[kind][variant], &SOLIDS[kind][solid], variant);
            }
        }
    }
}

bool prop_mesh(const Prop *prop, Mesh *mesh) {
    static pthread_once_t turned = PTHREAD_ONCE_INIT;
    pthread_once(&turned, turn_shapes);
    const PropShape *shape = &shapes[prop->kind][prop->random % VARIANTS];
    size_t corner_count = shape->corner_count;
    size_t index_count = shape->index_count;
    // COLOURS begins with pale, warm tints, which suit leaves.
    int tint = prop->kind == PROP_LAMP ? COLOUR_SLATE : pick(prop->random >> 3, 0, LEAF_TINTS - 1);
    Placement tinted = placement_at(0, 0);
    memcpy(tinted.tint, COLOURS[tint].rgb, sizeof tinted.tint);
    int placement = placement_index(&mesh->placements, tinted);
    if (placement < 0 || !array_reserve(&mesh->vertices, corner_count) ||
        !array_reserve(&mesh->indices, index_count)) {
        return false;
    }
    uint32_t *indices = mesh->indices.items + mesh->indices.count;
    uint32_t base = (uint32_t)mesh->vertices.count;
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = base + shape->indices[i];
    }
    Prop at = *prop;
    Vertex *vertices = mesh->vertices.items + base;
    for (size_t i = 0; i < corner_count; i++) {
        PropCorner corner = shape->corners[i];
        vertices[i] = (Vertex){
            .x = (uint16_t)(POSITION_BIAS_CM + at.x + corner.x * at.radius / UNIT),
            .y = (uint16_t)(POSITION_BIAS_CM - KERB_CM + corner.y * at.height / UNIT),
            .z = (uint16_t)(POSITION_BIAS_CM + at.z + corner.z * at.radius / UNIT),
            .surface = corner.surface,
            .extra = corner.extra,
            .placement = (uint16_t)placement,
        };
    }
    mesh->vertices.count += corner_count;
    mesh->indices.count += index_count;
    return true;
}
