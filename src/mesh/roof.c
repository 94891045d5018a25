#include "mesh/roof.h"

#include "building/wings.h"

#include <string.h>

enum { ROOF_THICKNESS_CM = 12, RIDGE = -1, ROUGH_SIDES = 8, ROUND_SIDES = 16 };

// Eaves that met at a sharper corner would reach further than EAVES_REACH_CM.
static const double SHARPEST_EAVES_COS = -0.64;

Roof roof_start(Builder *builder, Material wall, Material covering, const uint8_t tint[3]) {
    Roof roof = {.wall = wall, .covering = covering, .wall_placement = builder->placement};
    Placement tinted = builder_placement(builder);
    if (memcmp(tinted.tint, tint, sizeof tinted.tint) != 0) {
        memcpy(tinted.tint, tint, sizeof tinted.tint);
        builder_place(builder, tinted);
    }
    roof.covering_placement = builder->placement;
    builder->placement = roof.wall_placement;
    return roof;
}

// Neighbouring faces work a corner out in different ways. Halves are common, so they must not be
// where rounding turns.
static int whole(double cm) {
    return (int)floor(cm + 0.513);
}

static LocalPoint on_slopes(const Roof *roof, const Slopes *slopes, PointXZ point) {
    PointXZ at = {whole(point.x), whole(point.z)};
    double height = INFINITY;
    for (int i = 0; i < slopes->count; i++) {
        height = min_real(height, plane_at(slopes->planes[i], at));
    }
    return (LocalPoint){(int)at.x, roof->base + roof->knee + whole(height), (int)at.z};
}

// Where one plane is the lowest. Its sides keep the part's labels, or are a RIDGE.
static void find_face(const Slopes *slopes, int index, const Convex *part, Convex *face) {
    Plane own = slopes->planes[index];
    convex_copy(face, part);
    for (int i = 0; i < slopes->count && face->count > 0; i++) {
        Plane above = {xz_sub(slopes->planes[i].gradient, own.gradient),
                       slopes->planes[i].offset - own.offset};
        if (i != index) {
            convex_cut(face, above, RIDGE);
        }
    }
}

double slopes_peak(const Slopes *slopes, const Convex *part) {
    double peak = 0;
    for (int i = 0; i < slopes->count; i++) {
        Convex face;
        find_face(slopes, i, part, &face);
        peak = max_real(peak, convex_reach(&face, slopes->planes[i]));
    }
    return peak;
}

static void add_face(Builder *builder, const Roof *roof, bool covered, LocalPoint *corners,
                     int count, Vec3 normal) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const LocalPoint *next = &corners[i + 1 < count ? i + 1 : 0];
        if (corners[i].x != next->x || corners[i].y != next->y || corners[i].z != next->z) {
            corners[kept++] = corners[i];
        }
    }
    builder->placement = covered ? roof->covering_placement : roof->wall_placement;
    add_polygon_facing(builder, corners, kept, normal, covered ? roof->covering : roof->wall);
    builder->placement = roof->wall_placement;
}

static LocalPoint lowered(LocalPoint point, int by) {
    return (LocalPoint){point.x, point.y - by, point.z};
}

static Vec3 outward_of(const Convex *part, int side) {
    PointXZ inward = convex_side(part, side).gradient;
    return (Vec3){-inward.x, 0, -inward.z};
}

// Under a thick roof they end inside it.
static void add_gables(Builder *builder, const Roof *roof, const Convex *part, const Slopes *slopes,
                       const Convex *face) {
    int hidden = min_int(roof->knee, ROOF_THICKNESS_CM) / 2, foot = roof->base - roof->apron;
    for (int i = 0; i < face->count; i++) {
        if (face->labels[i] != RIDGE) {
            LocalPoint left = lowered(on_slopes(roof, slopes, face->corners[i]), hidden);
            LocalPoint right = lowered(on_slopes(roof, slopes, convex_side_end(face, i)), hidden);
            LocalPoint corners[] = {{left.x, foot, left.z}, {right.x, foot, right.z}, right, left};
            if (max_int(left.y, right.y) > roof->base + 1) {
                add_face(builder, roof, false, corners, 4, outward_of(part, face->labels[i]));
            }
        }
    }
}

// The roof's edge is of the wall's material where it lies in the wall's plane.
static void add_slope(Builder *builder, const Roof *roof, const Convex *part, const Slopes *slopes,
                      int index, const Convex *face, uint64_t eaves) {
    LocalPoint top[MAX_CONVEX_SIDES], under[MAX_CONVEX_SIDES];
    for (int i = 0; i < face->count; i++) {
        top[i] = on_slopes(roof, slopes, face->corners[i]);
        under[face->count - 1 - i] = lowered(top[i], ROOF_THICKNESS_CM);
    }
    for (int i = 0; i < face->count && roof->knee > 0; i++) {
        LocalPoint left = top[i], right = top[i + 1 < face->count ? i + 1 : 0];
        LocalPoint edge[] = {lowered(left, ROOF_THICKNESS_CM), lowered(right, ROOF_THICKNESS_CM),
                             right, left};
        if (face->labels[i] != RIDGE) {
            add_face(builder, roof, bit_at(eaves, face->labels[i]), edge, 4,
                     outward_of(part, face->labels[i]));
        }
    }
    PointXZ gradient = slopes->planes[index].gradient;
    add_face(builder, roof, true, top, face->count, (Vec3){-gradient.x, 1, -gradient.z});
    if (roof->knee > 0) {
        add_face(builder, roof, false, under, face->count, (Vec3){gradient.x, -1, gradient.z});
    }
}

// Returns the sides that do get eaves.
static uint64_t add_overhang(const Convex *part, uint64_t eaves, Convex *grown) {
    PointXZ low = part->corners[0], high = low;
    for (int side = 0, before = part->count - 1; side < part->count; before = side++) {
        if (xz_dot(convex_side(part, before).gradient, convex_side(part, side).gradient) <
            SHARPEST_EAVES_COS) {
            eaves &= ~(UINT64_C(1) << side | UINT64_C(1) << before);
        }
        low = xz_min(low, part->corners[side]);
        high = xz_max(high, part->corners[side]);
    }
    convex_rectangle(grown, xz_step(low, (PointXZ){1, 1}, -2 * EAVES_REACH_CM),
                     xz_step(high, (PointXZ){1, 1}, 2 * EAVES_REACH_CM), RIDGE);
    for (int side = 0; side < part->count; side++) {
        Plane inside = convex_side(part, side);
        inside.offset += bit_at(eaves, side) ? EAVES_CM : 0;
        convex_cut(grown, inside, side);
    }
    return eaves;
}

void add_slopes(Builder *builder, const Roof *roof, const Convex *part, const Slopes *slopes,
                uint64_t eaves) {
    Convex walls, grown, face;
    convex_copy(&walls, part);
    for (int side = 0; side < walls.count; side++) {
        walls.labels[side] = side;
    }
    bool overhangs = roof->knee > 0 && eaves != 0;
    eaves = overhangs ? add_overhang(part, eaves, &grown) : 0;
    for (int i = 0; i < slopes->count; i++) {
        find_face(slopes, i, &walls, &face);
        add_gables(builder, roof, part, slopes, &face);
        if (overhangs) {
            find_face(slopes, i, &grown, &face);
        }
        add_slope(builder, roof, part, slopes, i, &face, eaves);
    }
}

// A ring of a peaked roof, as shares of the part's size and of the roof's height.
typedef struct RoofRing {
    double size, height;
} RoofRing;

// Each ends at size 0. A rough one takes every other ring.
static const RoofRing PYRAMID[] = {{1, 0}, {0, 1}};
static const RoofRing DOME[] = {{1, 0},       {0.966, 0.259}, {0.866, 0.5}, {0.707, 0.707},
                                {0.5, 0.866}, {0.259, 0.966}, {0, 1}};
static const RoofRing ONION[] = {{0.76, 0},    {0.94, 0.1}, {1, 0.22},   {0.95, 0.34}, {0.76, 0.46},
                                 {0.46, 0.57}, {0.2, 0.68}, {0.07, 0.8}, {0, 1}};

static LocalPoint on_course(const Roof *roof, PointXZ middle, PointXZ corner, RoofRing course,
                            int height) {
    PointXZ at = xz_step(middle, xz_sub(corner, middle), course.size);
    return (LocalPoint){whole(at.x), roof->base + whole(course.height * height), whole(at.z)};
}

static PointXZ middle_of(const Convex *part) {
    PointXZ sum = {0, 0};
    double around = 0;
    for (int i = 0; i < part->count; i++) {
        PointXZ from = part->corners[i], to = convex_side_end(part, i);
        double length = xz_length(xz_sub(to, from));
        sum = xz_step(xz_step(sum, from, length / 2), to, length / 2);
        around += length;
    }
    return (PointXZ){sum.x / around, sum.z / around};
}

// The side of a peaked roof between two corners, each of which is drawn in to its own top.
static void add_gore(Builder *builder, const Roof *roof, const PointXZ feet[2],
                     const PointXZ tops[2], RoofShape shape, int height) {
    const RoofRing *courses = shape == ROOF_DOME ? DOME : shape == ROOF_ONION ? ONION : PYRAMID;
    int rise = roof->rough && courses != PYRAMID ? 2 : 1;
    Plane inside = plane_inside(feet[0], feet[1]);
    double depth = (plane_at(inside, tops[0]) + plane_at(inside, tops[1])) / 2;
    for (const RoofRing *low = courses; low->size > 0; low += rise) {
        LocalPoint corners[] = {on_course(roof, tops[0], feet[0], low[0], height),
                                on_course(roof, tops[1], feet[1], low[0], height),
                                on_course(roof, tops[1], feet[1], low[rise], height),
                                on_course(roof, tops[0], feet[0], low[rise], height)};
        double climb = (low[rise].height - low->height) * height;
        double run = (low->size - low[rise].size) * depth;
        add_face(builder, roof, true, corners, 4,
                 (Vec3){-inside.gradient.x * climb, run, -inside.gradient.z * climb});
    }
}

void add_peaked(Builder *builder, const Roof *roof, const Convex *part, RoofShape shape,
                int height) {
    int stride = roof->rough ? max_int(part->count / ROUGH_SIDES, 1) : 1;
    PointXZ middle = middle_of(part);
    for (int side = 0; side < part->count; side += stride) {
        PointXZ feet[] = {part->corners[side],
                          part->corners[side + stride < part->count ? side + stride : 0]};
        add_gore(builder, roof, feet, (PointXZ[]){middle, middle}, shape, height);
    }
}

// Where the ray from `middle` through a point meets a line.
static PointXZ spoke_to(Plane line, PointXZ middle, PointXZ through) {
    PointXZ along = xz_sub(through, middle);
    return xz_step(middle, along, -plane_at(line, middle) / xz_dot(line.gradient, along));
}

// One gore for each pair of a side and an edge of the rim that face each other.
static void add_ring_gore(Builder *builder, const Roof *roof, const PointXZ side[2],
                          const PointXZ edge[2], PointXZ middle, RoofShape shape, int height) {
    double shares[2] = {0, 1};
    Plane after = plane_inside(middle, edge[0]), before = plane_inside(edge[1], middle);
    keep_between(plane_at(after, side[0]), plane_at(after, side[1]), 0, 1e9, shares);
    keep_between(plane_at(before, side[0]), plane_at(before, side[1]), 0, 1e9, shares);
    PointXZ along = xz_sub(side[1], side[0]), feet[2], tops[2];
    if ((shares[1] - shares[0]) * xz_length(along) < 1) {
        return;
    }
    Plane rim = plane_inside(edge[0], edge[1]);
    for (int end = 0; end < 2; end++) {
        feet[end] = xz_step(side[0], along, shares[end]);
        tops[end] = spoke_to(rim, middle, feet[end]);
    }
    add_gore(builder, roof, feet, tops, shape, height);
    LocalPoint left = on_course(roof, tops[1], feet[1], (RoofRing){0, 1}, height);
    LocalPoint right = on_course(roof, tops[0], feet[0], (RoofRing){0, 1}, height);
    LocalPoint wall[] = {lowered(left, height), lowered(right, height), right, left};
    add_face(builder, roof, false, wall, 4, (Vec3){rim.gradient.x, 0, rim.gradient.z});
}

bool add_peaked_ring(Builder *builder, const Roof *roof, const Convex *part, const Polygon *hole,
                     RoofShape shape, int height) {
    uint32_t count = polygon_point_count(hole);
    PointXZ low, high;
    polygon_extent(hole, &low, &high);
    PointXZ middle = xz_step(low, xz_sub(high, low), 0.5);
    for (uint32_t i = 0; i < count; i++) {
        PointXZ from = xz_of(hole->points[(i + 1) % count]);
        if (plane_at(plane_inside(from, xz_of(hole->points[i])), middle) < 1) {
            return false;
        }
    }
    for (int side = 0; side < part->count; side++) {
        for (uint32_t i = 0; i < count; i++) {
            add_ring_gore(builder, roof,
                          (PointXZ[]){part->corners[side], convex_side_end(part, side)},
                          (PointXZ[]){xz_of(hole->points[(i + 1) % count]), xz_of(hole->points[i])},
                          middle, shape, height);
        }
    }
    return true;
}

static void make_oval(Convex *oval, LevelRect plan) {
    oval->count = ROUND_SIDES;
    for (int i = 0; i < ROUND_SIDES; i++) {
        Rotation spoke = rotation_of(360.0 * i / ROUND_SIDES);
        oval->corners[i] = (PointXZ){lerp(plan.x0, plan.x1, (1 + spoke.cos) / 2),
                                     lerp(plan.z0, plan.z1, (1 - spoke.sin) / 2)};
    }
}

void add_rectangle_roof(Builder *builder, const Roof *roof, const RectangleRoof *rectangle) {
    static const Facing SIDES[] = {FACING_NEG_X, FACING_POS_Z, FACING_POS_X, FACING_NEG_Z};
    LevelRect plan = rectangle->plan;
    RoofShape shape = rectangle->shape;
    Convex part;
    convex_rectangle(&part, (PointXZ){plan.x0, plan.z0}, (PointXZ){plan.x1, plan.z1}, 0);
    if (roof_is_peaked(shape)) {
        if (shape != ROOF_PYRAMIDAL) {
            make_oval(&part, plan);
        }
        add_peaked(builder, roof, &part, shape, rectangle->pitch.rise_cm);
        return;
    }
    int width = plan.x1 - plan.x0, depth = plan.z1 - plan.z0;
    int foot = rectangle->pitch.ridge_along_z ? 0 : 3;
    double run = shape == ROOF_HIPPED ? min_int(width, depth) : foot == 0 ? width : depth;
    double pitch = rectangle->pitch.rise_cm / (shape == ROOF_SKILLION ? run : run / 2);
    Slopes slopes;
    slopes.count = 0;
    uint64_t eaves = 0;
    for (int side = 0; side < 4; side++) {
        if (shape == ROOF_HIPPED || side == foot || (shape == ROOF_GABLED && side == (foot ^ 2))) {
            slopes_add(&slopes, convex_side(&part, side), pitch);
        }
        eaves |= (rectangle->eaves >> SIDES[side] & 1) << side;
    }
    // Eaves over a gable may reach into the roof of the next house in a row, and would fight it for
    // the same depth. So the ridge falls a centimetre along its length.
    if (shape == ROOF_GABLED && eaves & ~(1U << foot | 1U << (foot ^ 2))) {
        PointXZ fall = {foot == 0 ? 0 : 1.0 / width, foot == 0 ? 1.0 / depth : 0};
        for (Plane *slope = slopes.planes; slope < slopes.planes + slopes.count; slope++) {
            slope->gradient = (PointXZ){slope->gradient.x - fall.x, slope->gradient.z - fall.z};
            slope->offset += fall.x * plan.x0 + fall.z * plan.z0;
        }
    }
    add_slopes(builder, roof, &part, &slopes, eaves);
}
