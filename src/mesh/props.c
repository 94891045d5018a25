// A prop is a few solids of revolution. They are turned once, and then stamped out at any size.
#include "mesh/ground.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/vec3.h"
#include "kit/style.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { UNIT = 1024, VARIANTS = TREE_LOOKS / 2, MAX_RINGS = 4, MAX_CORNERS = 96 };

// Shares of the prop's radius and height, in percent.
typedef struct ProfileRing {
    int radius, height;
} ProfileRing;

typedef struct TurnedSolid {
    Material material;
    int sides, ring_count;
    ProfileRing rings[MAX_RINGS]; // from the bottom up
} TurnedSolid;

// shaders/foliage.glsl frays a crown's outline into leaves, so a few faces are enough.
typedef struct Species {
    ProfileRing crown[MAX_RINGS];
    ProfileRing far_crown[3];
    uint8_t tints[2][3];
} Species;

// Lime, oak, poplar and spruce.
static const Species SPECIES[] = {
    {{{0, 30}, {100, 45}, {90, 84}, {0, 100}},
     {{0, 12}, {100, 68}, {0, 100}},
     {{246, 236, 208}, {248, 224, 184}}},
    {{{0, 36}, {100, 48}, {96, 76}, {0, 90}},
     {{0, 18}, {100, 64}, {0, 92}},
     {{216, 208, 188}, {236, 200, 150}}},
    {{{0, 16}, {62, 34}, {50, 80}, {0, 100}},
     {{0, 6}, {62, 48}, {0, 100}},
     {{232, 228, 204}, {250, 232, 184}}},
    {{{0, 14}, {88, 20}, {46, 58}, {0, 100}},
     {{0, 8}, {86, 22}, {0, 100}},
     {{150, 164, 160}, {168, 172, 146}}},
};

// By variant.
static const uint8_t SPECIES_OF[VARIANTS] = {0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 1, 0, 2, 1, 3};

static const TurnedSolid TRUNK = {MATERIAL_BARK, 3, 2, {{TRUNK_PERCENT, 0}, {0, 80}}};
static const TurnedSolid LAMP[] = {{MATERIAL_METAL, 3, 2, {{LAMP_POST_PERCENT, 0}, {0, 99}}},
                                   {MATERIAL_LAMP, 4, 2, {{0, 82}, {100, 96}}},
                                   {MATERIAL_METAL, 4, 2, {{100, 96}, {0, 100}}}};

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
static Vec3 ring_point(const TurnedSolid *solid, int ring, int side, int variant) {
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
            surface_material(other.surface) == surface_material(corner.surface) &&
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

// A crown is lit as the smooth solid that it stands for.
static Vec3 crown_normal(const TurnedSolid *solid, Vec3 point) {
    double bottom = solid->rings[0].height / 100.0;
    double top = solid->rings[solid->ring_count - 1].height / 100.0;
    double radius = solid->rings[1].radius / 100.0;
    double middle = lerp((top + bottom) / 2, solid->rings[1].height / 100.0, 0.5);
    return (Vec3){point.x / radius, 0.6 * (point.y - middle) / (top - bottom), point.z / radius};
}

static void add_triangle(PropShape *shape, const TurnedSolid *solid, const Vec3 points[3]) {
    Vec3 normal = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
    if (vec3_length(normal) < 1e-9) {
        return;
    }
    // A prop is a few radii tall. Undersides are lit as sides, or they would look black.
    normal.y = max_real(normal.y / 2.8, 0);
    for (int i = 0; i < 3; i++) {
        normal = solid->material == MATERIAL_LEAVES ? crown_normal(solid, points[i]) : normal;
        Vec3 point = vec3_scale(points[i], UNIT);
        add_corner(shape,
                   (PropCorner){
                       (int16_t)lround(point.x), (int16_t)lround(point.y), (int16_t)lround(point.z),
                       surface_pack(nearest_facing(normal), solid->material), normal_pack(normal)},
                   i == 2);
    }
}

static void turn_solid(PropShape *shape, const TurnedSolid *solid, int variant) {
    for (int ring = 0; ring + 1 < solid->ring_count; ring++) {
        for (int side = 0; side < solid->sides; side++) {
            Vec3 low = ring_point(solid, ring, side, variant);
            Vec3 next_low = ring_point(solid, ring, side + 1, variant);
            Vec3 high = ring_point(solid, ring + 1, side, variant);
            Vec3 next_high = ring_point(solid, ring + 1, side + 1, variant);
            add_triangle(shape, solid, (Vec3[]){low, high, next_low});
            add_triangle(shape, solid, (Vec3[]){high, next_high, next_low});
        }
    }
}

static void turn_shapes(void) {
    for (int variant = 0; variant < VARIANTS; variant++) {
        const Species *species = &SPECIES[SPECIES_OF[variant]];
        TurnedSolid crown = {MATERIAL_LEAVES, 5, COUNT_OF(species->crown), {{0}}};
        TurnedSolid far_crown = {MATERIAL_LEAVES, 4, COUNT_OF(species->far_crown), {{0}}};
        memcpy(crown.rings, species->crown, sizeof species->crown);
        memcpy(far_crown.rings, species->far_crown, sizeof species->far_crown);
        turn_solid(&shapes[PROP_TREE][variant], &TRUNK, variant);
        turn_solid(&shapes[PROP_TREE][variant], &crown, variant);
        turn_solid(&shapes[PROP_FAR_TREE][variant], &far_crown, variant);
        for (size_t part = 0; part < COUNT_OF(LAMP); part++) {
            turn_solid(&shapes[PROP_LAMP][variant], &LAMP[part], variant);
        }
    }
}

bool prop_mesh(const Prop *prop, int ground_cm, Mesh *mesh) {
    static pthread_once_t turned = PTHREAD_ONCE_INIT;
    pthread_once(&turned, turn_shapes);
    size_t variant = prop->random % VARIANTS;
    const PropShape *shape = &shapes[prop->kind][variant];
    size_t corner_count = shape->corner_count;
    size_t index_count = shape->index_count;
    const uint8_t *tint = prop->kind == PROP_LAMP
                              ? COLOURS[COLOUR_SLATE].rgb
                              : SPECIES[SPECIES_OF[variant]].tints[prop->random / VARIANTS % 2];
    Placement tinted = placement_for_ground(ground_cm, tint);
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
    int foot = ground_cm - placement_y(&tinted) - KERB_CM;
    Vertex *vertices = mesh->vertices.items + base;
    for (size_t i = 0; i < corner_count; i++) {
        PropCorner corner = shape->corners[i];
        vertices[i] = (Vertex){
            .x = (uint16_t)(POSITION_BIAS_CM + at.x + corner.x * at.radius / UNIT),
            .y = (uint16_t)(POSITION_BIAS_CM + foot + corner.y * at.height / UNIT),
            .z = (uint16_t)(POSITION_BIAS_CM + at.z + corner.z * at.radius / UNIT),
            .placement = (uint16_t)placement,
            .surface = corner.surface,
            .extra = corner.extra,
        };
    }
    mesh->vertices.count += corner_count;
    mesh->indices.count += index_count;
    return true;
}
