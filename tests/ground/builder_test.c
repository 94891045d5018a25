#include "base/convex.h"
#include "ground/site_plan.h"

#include <criterion/criterion.h>

enum { LAWN = FIRST_OWN_LAYER, WATER, PATH, ROAD, LAYERS };
static const GroundLayer TABLE[LAYERS] = {
    [BASE_LAYER] = {UNTINTED(MATERIAL_PAVING), .level = 0},
    [LAWN] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [WATER] = {UNTINTED(MATERIAL_WATER), .level = -100},
    [PATH] = {UNTINTED(MATERIAL_GRAVEL), .level = 0},
    [ROAD] = {UNTINTED(MATERIAL_ASPHALT), .level = -KERB_CM},
};

static SitePlan empty_plan(int side) {
    return (SitePlan){TABLE, {0, 0, side, side}, .detail = GROUND_FINE};
}

typedef struct Stroke {
    PointCm points[4];
    int layer, half;
} Stroke;

// On a coarse lattice, corners and edges often coincide.
static Stroke random_stroke(uint64_t random, int side, int lattice) {
    Stroke stroke = {.layer = pick(random, LAWN, ROAD), .half = 50 * pick(random >> 21, 1, 6)};
    for (size_t i = 0; i < COUNT_OF(stroke.points); i++) {
        do {
            random = mix(random, i);
            stroke.points[i] = (PointCm){pick(random, -2, side / lattice + 2) * lattice,
                                         pick(random >> 21, -2, side / lattice + 2) * lattice};
        } while (i > 0 && points_equal(stroke.points[i], stroke.points[i - 1]));
    }
    return stroke;
}

// -1 near an edge, where a rounded end may or may not reach.
static int layer_at(const Stroke *strokes, size_t count, PointXZ at) {
    int sure = BASE_LAYER, possible = BASE_LAYER;
    for (const Stroke *stroke = strokes; stroke < strokes + count; stroke++) {
        for (size_t i = 1; i < COUNT_OF(stroke->points); i++) {
            PointXZ nearest =
                nearest_on_segment(xz_of(stroke->points[i - 1]), xz_of(stroke->points[i]), at);
            double share = xz_length(xz_sub(nearest, at)) / stroke->half;
            sure = share < 0.85 ? max_int(sure, stroke->layer) : sure;
            possible = share < 1.15 ? max_int(possible, stroke->layer) : possible;
        }
    }
    return sure == possible ? sure : -1;
}

static Convex seen_from_above(const GroundFace *face) {
    Convex shape = {.count = is_triangle(face) ? 3 : 4};
    for (int i = 0; i < shape.count; i++) {
        shape.corners[i] = (PointXZ){face->corners[i].x, face->corners[i].z};
    }
    return shape;
}

static double level_area(const Ground *ground) {
    double area = 0;
    for (size_t i = 0; i < ground->faces.count; i++) {
        Convex shape = seen_from_above(&ground->faces.items[i]);
        area += convex_area(&shape);
    }
    return area;
}

static void expect_shown(const Ground *ground, PointXZ at, int layer, uint64_t seed) {
    int found = 0, wrong = 0;
    for (size_t i = 0; i < ground->faces.count; i++) {
        const GroundFace *face = &ground->faces.items[i];
        if (is_triangle(face) &&
            areas_overlap(area_grown(face_bounds(face), 1),
                          (GroundRect){(int)at.x, (int)at.z, (int)at.x, (int)at.z})) {
            Convex shape = seen_from_above(face);
            bool inside = convex_contains(&shape, at);
            found += inside;
            wrong += inside && layer >= 0 &&
                     (face->tinted.material != TABLE[layer].tinted.material ||
                      face->corners[0].y != TABLE[layer].level);
        }
    }
    cr_assert(found > 0 && wrong == 0, "seed %d at %g,%g: %d faces, %d wrong", (int)seed, at.x,
              at.z, found, wrong);
}

Test(ground_builder, any_tangle_becomes_one_surface_on_which_the_highest_layer_shows) {
    enum { MOST_STROKES = 50 };
    for (uint64_t seed = 0; seed < 60; seed++) {
        int side = seed % 10 == 0 ? 20000 : 3000, lattice = seed % 3 == 0 ? 1 : side / 10;
        size_t count = seed % 10 == 0 ? MOST_STROKES : 1 + seed % 12;
        Stroke strokes[MOST_STROKES];
        SitePlan plan = empty_plan(side);
        for (size_t i = 0; i < count; i++) {
            strokes[i] = random_stroke(mix(seed, i), side, lattice);
            site_plan_line(&plan, strokes[i].layer, strokes[i].points, 4, strokes[i].half);
        }
        Ground ground = {0};
        cr_assert(build_ground(&plan, &ground));
        cr_expect_float_eq(level_area(&ground) / side / side, 1, 1e-3, "seed %d", (int)seed);
        for (uint64_t i = 0; i < 200; i++) {
            uint64_t random = mix(~seed, i);
            PointXZ at = {pick(random, 0, side - 1) + 0.37, pick(random >> 21, 0, side - 1) + 0.59};
            expect_shown(&ground, at, layer_at(strokes, count, at), seed);
        }
        ground_free(&ground);
        site_plan_free(&plan);
    }
}

static bool same_corner(GroundPoint a, GroundPoint b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Every edge that is not upright or on the frame is met by one that runs the other way.
Test(ground_builder, surfaces_and_kerbs_share_their_edges_and_so_leave_no_cracks) {
    enum { SIDE = 3000 };
    SitePlan plan = empty_plan(SIDE);
    site_plan_line(&plan, ROAD, (PointCm[]){{-90, 411}, {1333, 1507}, {3100, 1290}}, 3, 300);
    site_plan_line(&plan, ROAD, (PointCm[]){{1717, -50}, {1333, 1507}, {900, 2500}}, 3, 220);
    site_plan_line(&plan, PATH, (PointCm[]){{300, 2700}, {2801, 333}}, 2, 110);
    site_plan_rect(&plan, LAWN, (GroundRect){200, 900, 2400, 2900});
    Ground ground = {0};
    cr_assert(build_ground(&plan, &ground));
    const GroundFace *faces = ground.faces.items;
    int kerbs = 0;
    for (size_t i = 0; i < 4 * ground.faces.count; i++) {
        GroundPoint a = faces[i / 4].corners[i % 4], b = faces[i / 4].corners[(i + 1) % 4];
        bool met =
            (a.x == b.x && (a.z == b.z || a.x % SIDE == 0)) || (a.z == b.z && a.z % SIDE == 0);
        for (size_t k = 0; !met && k < 4 * ground.faces.count; k++) {
            met = same_corner(faces[k / 4].corners[k % 4], b) &&
                  same_corner(faces[k / 4].corners[(k + 1) % 4], a);
        }
        cr_expect(met, "%d,%d,%d to %d,%d", a.x, a.y, a.z, b.x, b.z);
        kerbs += faces[i / 4].tinted.material == MATERIAL_KERB;
    }
    cr_expect_gt(kerbs, 40);
    ground_free(&ground);
    site_plan_free(&plan);
}

Test(ground_builder, a_thicket_of_paths_takes_few_faces) {
    enum { SIDE = 3000 };
    SitePlan plan = empty_plan(SIDE);
    for (uint64_t i = 0; i < 2000; i++) {
        Stroke stroke = random_stroke(mix(0, i), SIDE, 1);
        site_plan_line(&plan, PATH, stroke.points, 2, 110);
    }
    Ground ground = {0};
    cr_assert(build_ground(&plan, &ground));
    cr_expect_lt(ground.faces.count, 2000);
    cr_expect_float_eq(level_area(&ground) / SIDE / SIDE, 1, 1e-3);
    expect_shown(&ground, (PointXZ){1500.3, 1400.6}, PATH, 0);
    ground_free(&ground);
    site_plan_free(&plan);
}
