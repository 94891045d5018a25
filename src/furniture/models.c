// Turns the tables of parts into meshes, each with a plain level for a distance.
#include "furniture/parts.h"

#include "base/hash.h"
#include "kit/model_builder.h"

#include <pthread.h>

enum { ROUND_SIDES = 10, PLAIN_SIDES = 5, ARCH_STEPS = 8, ROW_COLOURS = 4 };
static const double PLAIN_ERROR = 0.05; // metres

#define STUFF(title, red, green, blue, ...)                                                        \
    { .name = "furniture_" title, .colour = {red, green, blue, UINT8_MAX}, __VA_ARGS__ }

static const ModelMaterial STUFFS[STUFF_COUNT] = {
    [STUFF_OAK] = STUFF("oak", 186, 146, 100, .finish = FINISH_MATT),
    [STUFF_WALNUT] = STUFF("walnut", 104, 72, 50, .finish = FINISH_MATT),
    [STUFF_WHITE] = STUFF("white", 234, 232, 226, .finish = FINISH_MATT),
    [STUFF_LINEN] = STUFF("linen", 224, 212, 188, .finish = FINISH_MATT),
    [STUFF_GREY] = STUFF("grey", 124, 128, 132, .finish = FINISH_MATT),
    [STUFF_BLACK] = STUFF("black", 38, 39, 43, .finish = FINISH_MATT),
    [STUFF_STEEL] = STUFF("steel", 182, 187, 192, .finish = FINISH_MATT),
    [STUFF_BRASS] = STUFF("brass", 226, 180, 78, .finish = FINISH_MATT),
    [STUFF_CHINA] = STUFF("china", 244, 246, 246, .finish = FINISH_MATT),
    [STUFF_WATER] = STUFF("water", 168, 200, 216, .finish = FINISH_MATT),
    [STUFF_STONE] = STUFF("stone", 212, 200, 178, .finish = FINISH_MATT),
    [STUFF_CARD] = STUFF("card", 190, 152, 108, .finish = FINISH_MATT),
    [STUFF_LEAF] = STUFF("leaf", 72, 122, 62, .finish = FINISH_MATT),
    [STUFF_TINTED] = STUFF("tinted", 255, 255, 255, .tinted = true),
    [STUFF_SHADED] = STUFF("shaded", 216, 216, 216, .tinted = true),
    [STUFF_RED] = STUFF("red", 160, 48, 44, .finish = FINISH_MATT),
    [STUFF_OCHRE] = STUFF("ochre", 218, 158, 58, .finish = FINISH_MATT),
    [STUFF_BLUE] = STUFF("blue", 54, 90, 142, .finish = FINISH_MATT),
    [STUFF_GREEN] = STUFF("green", 74, 120, 92, .finish = FINISH_MATT),
    [STUFF_LAMPLIGHT] = STUFF("lamplight", 255, 226, 176, .finish = FINISH_GLOWING),
    [STUFF_TUBE] = STUFF("tube", 250, 252, 255, .finish = FINISH_GLOWING),
    [STUFF_SCREEN] = STUFF("screen", 92, 140, 204, .finish = FINISH_GLOWING),
    [STUFF_RUBY] = STUFF("ruby", 176, 30, 40, .finish = FINISH_GLOWING),
    [STUFF_AMBER] = STUFF("amber", 226, 160, 44, .finish = FINISH_GLOWING),
    [STUFF_COBALT] = STUFF("cobalt", 34, 68, 176, .finish = FINISH_GLOWING),
    [STUFF_EMERALD] = STUFF("emerald", 36, 124, 96, .finish = FINISH_GLOWING),
};

static const ModelMaterial SCREEN = STUFF("sun_screen", 0, 0, 0, .two_sided = true);

// One copy of a part, in metres.
typedef struct Carving {
    ModelBuilder *builder;
    Stuff stuff;
    Bounds box;
    bool plain;
    uint64_t seed;
} Carving;

// Each share runs from -1 to 1 across the box.
static Vec3 in_box(const Carving *part, double x, double y, double z) {
    Bounds box = part->box;
    return (Vec3){lerp(box.min.x, box.max.x, (x + 1) / 2), lerp(box.min.y, box.max.y, (y + 1) / 2),
                  lerp(box.min.z, box.max.z, (z + 1) / 2)};
}

static uint32_t material_of(const Carving *part, Stuff stuff) {
    return model_add_material(part->builder, &STUFFS[stuff]);
}

static void add_face(const Carving *part, const Vec3 *corners, int count) {
    model_add_face(part->builder, material_of(part, part->stuff), corners, count,
                   in_box(part, 0, 0, 0));
}

// Joins rings of as many corners each, from the bottom up, and closes both ends.
static void add_loft(const Carving *part, const Vec3 *rings, int ring_count, int sides) {
    for (const Vec3 *ring = rings; ring < rings + (ptrdiff_t)(ring_count - 1) * sides;
         ring += sides) {
        for (int i = 0; i < sides; i++) {
            int next = (i + 1) % sides;
            add_face(part, (Vec3[]){ring[i], ring[next], ring[sides + next], ring[sides + i]}, 4);
        }
    }
    add_face(part, rings, sides);
    add_face(part, rings + (ptrdiff_t)(ring_count - 1) * sides, sides);
}

static void add_turned(const Carving *part, PartShape shape) {
    static const struct {
        int count;
        double radius[5], height[5];
    } PROFILES[] = {
        [SHAPE_ROD] = {2, {1, 1}, {-1, 1}},
        [SHAPE_CONE] = {2, {1, 0.6}, {-1, 1}},
        [SHAPE_BOWL] = {2, {0.68, 1}, {-1, 1}},
        [SHAPE_BALL] = {5, {0.35, 0.82, 1, 0.82, 0.35}, {-1, -0.6, 0, 0.6, 1}},
    };
    bool thin = part->box.max.x - part->box.min.x < 0.1;
    int sides = part->plain || thin ? PLAIN_SIDES : ROUND_SIDES;
    Vec3 rings[5 * ROUND_SIDES];
    for (int i = 0; i < PROFILES[shape].count * sides; i++) {
        double radius = PROFILES[shape].radius[i / sides], angle = 2 * PI * (i % sides) / sides;
        rings[i] = in_box(part, radius * cos(angle), PROFILES[shape].height[i / sides],
                          radius * sin(angle));
    }
    add_loft(part, rings, PROFILES[shape].count, sides);
}

static void add_soft(const Carving *part) {
    Vec3 size = vec3_sub(part->box.max, part->box.min), rings[4 * 8];
    double chamfer = min_real(min_real(min_real(size.x, size.y), size.z) / 4, 0.04);
    Vec3 cut = {2 * chamfer / size.x, 2 * chamfer / size.y, 2 * chamfer / size.z};
    for (int i = 0; i < 4 * 8; i++) {
        int ring = i / 8, corner = i % 8;
        bool end = ring == 0 || ring == 3, on_x_side = (corner + 1) % 4 < 2;
        double x = 1 - cut.x * (!on_x_side + 0.7 * end), z = 1 - cut.z * (on_x_side + 0.7 * end);
        double y = end ? 1 : 1 - cut.y;
        rings[i] =
            in_box(part, corner < 2 || corner > 5 ? x : -x, ring < 2 ? -y : y, corner < 4 ? z : -z);
    }
    add_loft(part, rings, 4, 8);
}

// Boxes side by side, each about `width` wide.
static void add_row(const Carving *part, double width, double gap) {
    Bounds box = part->box;
    int count = max_int((int)((box.max.x - box.min.x) / (part->plain ? 0.4 : width)), 1);
    for (int i = 0; i < count; i++) {
        uint64_t bits = mix(part->seed, (uint64_t)i);
        int colour = pick(bits, 0, ROW_COLOURS + 1);
        Bounds one = {in_box(part, 2.0 * i / count - 1, -1, -1),
                      in_box(part, 2 * (i + 1 - gap) / count - 1, pick(bits >> 21, 3, 10) / 10.0,
                             pick(bits >> 42, 7, 10) / 10.0)};
        Stuff stuff = colour < ROW_COLOURS ? STUFF_RED + (Stuff)colour : STUFF_LINEN;
        model_add_box(part->builder, material_of(part, stuff), one);
    }
}

// Leaves climb in a spiral, each a golden angle from the last.
static void add_fronds(const Carving *part) {
    int count = part->plain ? 9 : 34;
    for (int i = 0; i < count; i++) {
        double share = (double)i / (count - 1), x = cos(2.4 * i), z = sin(2.4 * i);
        double foot = lerp(-1, 0.45, share), reach = lerp(0.95, 0.55, share * share);
        double half = part->plain ? 0.35 : 0.22, middle = 0.6 * reach;
        const Vec3 corners[] = {
            in_box(part, 0, foot, 0),
            in_box(part, middle * x - half * z, foot + 0.33, middle * z + half * x),
            in_box(part, reach * x, foot + 0.55, reach * z),
            in_box(part, middle * x + half * z, foot + 0.33, middle * z - half * x)};
        for (int side = -1; side <= 1; side += 2) {
            model_add_face(part->builder, material_of(part, part->stuff), corners, 4,
                           in_box(part, 0, foot + side, 0));
        }
    }
}

// One side of an equilateral arch, from its foot at (1, 0) to its point at (0, 1).
static void arch_point(int step, double *x, double *y) {
    double angle = PI / 3 * step / ARCH_STEPS;
    *x = 2 * cos(angle) - 1;
    *y = sin(angle) / sin(PI / 3);
}

static void add_arch(const Carving *part) {
    static const double SPAN = 0.92, RISE = 1.8; // of the opening, in shares of the box
    uint32_t material = material_of(part, part->stuff);
    for (int i = 0; i < 2 * (ARCH_STEPS + 1); i++) {
        int step = i / 2 - 1; // -1 is the pier's own width
        double side = i % 2 ? -SPAN : SPAN, x0 = 1 / SPAN, y0 = 0, x1, y1;
        arch_point(step + 1, &x1, &y1);
        if (step >= 0) {
            arch_point(step, &x0, &y0);
        }
        Vec3 ends[2][4], inside = in_box(part, side * (x0 + x1) / 2, 0.99, 0);
        for (int end = 0; end < 2; end++) {
            double z = 2 * end - 1;
            ends[end][0] = in_box(part, side * x0, RISE * y0 - 1, z);
            ends[end][1] = in_box(part, side * x1, RISE * y1 - 1, z);
            ends[end][2] = in_box(part, side * x1, 1, z);
            ends[end][3] = in_box(part, side * x0, 1, z);
            model_add_face(part->builder, material, ends[end], 4, inside);
        }
        model_add_face(part->builder, material,
                       (Vec3[]){ends[0][0], ends[0][1], ends[1][1], ends[1][0]}, 4, inside);
    }
}

// Rows of panes before a sheet of lead, which narrow to a point.
static void add_lancet(const Carving *part) {
    enum { STRAIGHT_ROWS = 12, POINTED_ROWS = 4, COLUMNS = 4 };
    static const double SPRING = 0.6, LEAD = 0.1;
    double halves[STRAIGHT_ROWS + POINTED_ROWS + 1], heights[COUNT_OF(halves)];
    for (int row = 0; row < (int)COUNT_OF(halves); row++) {
        double rise;
        arch_point(max_int(row - STRAIGHT_ROWS, 0) * ARCH_STEPS / POINTED_ROWS, &halves[row],
                   &rise);
        halves[row] = max_real(halves[row], 0.02);
        heights[row] =
            lerp(-1, SPRING, min_real((double)row / STRAIGHT_ROWS, 1)) + rise * (1 - SPRING);
    }
    for (int i = 0; i < (STRAIGHT_ROWS + POINTED_ROWS) * (COLUMNS + 1); i++) {
        int row = i / (COLUMNS + 1), column = i % (COLUMNS + 1);
        bool lead = column == COLUMNS;
        Vec3 corners[4];
        for (int corner = 0; corner < 4; corner++) {
            bool right = corner == 1 || corner == 2, top = corner > 1;
            double x = lead ? right : (column + (right ? 1 - LEAD : LEAD)) / COLUMNS;
            double up = lead ? top : top ? 1 - LEAD / 2 : LEAD / 2;
            corners[corner] = in_box(part, (2 * x - 1) * lerp(halves[row], halves[row + 1], up),
                                     lerp(heights[row], heights[row + 1], up), lead ? 0.5 : 1);
        }
        int mirrored = min_int(column, COLUMNS - 1 - column);
        Stuff stuff =
            STUFF_RUBY + (Stuff)pick(mix((uint64_t)row, (uint64_t)mirrored), 0, 4) % ROW_COLOURS;
        stuff = mirrored == 0 && row % 3 ? STUFF_COBALT : stuff;
        model_add_face(part->builder, material_of(part, lead ? STUFF_BLACK : stuff), corners, 4,
                       in_box(part, 0, 0, -1));
    }
}

static void carve(const Carving *part, PartShape shape) {
    Vec3 size = vec3_sub(part->box.max, part->box.min);
    double largest_face = max_real(size.x * max_real(size.y, size.z), size.y * size.z);
    if (part->plain && largest_face < 0.05) {
        return;
    }
    switch (shape == SHAPE_SOFT && part->plain ? SHAPE_BOX : shape) {
    case SHAPE_BOX:
        model_add_box(part->builder, material_of(part, part->stuff), part->box);
        break;
    case SHAPE_SOFT:
        add_soft(part);
        break;
    case SHAPE_BOOKS:
        add_row(part, 0.06, 0);
        break;
    case SHAPE_GOODS:
        add_row(part, 0.2, 0.14);
        break;
    case SHAPE_FRONDS:
        add_fronds(part);
        break;
    case SHAPE_ARCH:
        add_arch(part);
        break;
    case SHAPE_LANCET:
        add_lancet(part);
        break;
    default:
        add_turned(part, shape);
    }
}

static Bounds part_box(const FurnitureInfo *info, const FurniturePart *part, int copy) {
    double top = info->mount == MOUNT_CEILING ? info->height : 0, middle = info->depth / 2.0;
    int x = copy & 1, z = copy >> 1; // whether each is mirrored
    Vec3 corners[2];
    for (int end = 0; end < 2; end++) {
        corners[end] = vec3_scale((Vec3){part->x[end ^ x] * (1 - 2 * x), part->y[end] - top,
                                         (part->z[end ^ z] - middle) * (1 - 2 * z)},
                                  0.01);
    }
    return (Bounds){corners[0], corners[1]};
}

static ModelSet models;
static bool built;

static void build_models(void) {
    ModelBuilder builder = {.set = &models};
    for (FurnitureKind kind = 0; kind < FURNITURE_KINDS; kind++) {
        for (int plain = 0; plain < 2; plain++) {
            uint64_t seed = kind;
            for (const FurniturePart *part = FURNITURE_PARTS[kind]; part->shape; part++) {
                for (int copy = 0; copy < part->copies; copy++) {
                    seed = mix(seed, 0);
                    carve(&(Carving){&builder, part->stuff, part_box(&FURNITURE[kind], part, copy),
                                     plain, seed},
                          part->shape);
                }
            }
            model_end_level(&builder, plain ? PLAIN_ERROR : 0);
        }
        model_end_mesh(&builder, FURNITURE[kind].name);
    }
    model_add_face(&builder, model_add_material(&builder, &SCREEN),
                   (Vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 3, (Vec3){0, 0, -1});
    model_end_level(&builder, 0);
    model_end_mesh(&builder, "screen");
    built = model_builder_finish(&builder);
}

const ModelSet *furniture_models(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_models);
    return built ? &models : NULL;
}
