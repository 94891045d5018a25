#include "base/hash.h"
#include "base/sample_polygons.h"
#include "building/interior.h"

#include <criterion/criterion.h>

// An L of two 30 m arms, 8 m and 12 m wide.
static const PointCm L_POINTS[] = {{0, 0},      {0, 3000},   {1200, 3000},
                                   {1200, 800}, {3000, 800}, {3000, 0}};
static const Polygon L_SHAPE = {L_POINTS, (const uint32_t[]){6}, 1};

static Footprint plain_footprint(Polygon polygon) {
    return (Footprint){.polygon = polygon,
                       .eaves = 1000,
                       .storeys = 3,
                       .entrance_edge = NO_EDGE,
                       .roof_direction = ANY_DIRECTION};
}

static PointXZ box_point(const ProxyBox *box, double u, double w) {
    PointXZ step =
        rotated((Rotation){box->cos, box->sin}, (PointXZ){u * box->width, w * box->depth});
    return (PointXZ){100 * (box->x + step.x), 100 * (box->z + step.z)};
}

static bool boxes_contain(const ProxyBox *boxes, int count, PointXZ cm) {
    for (const ProxyBox *box = boxes; box < boxes + count; box++) {
        PointXZ own = unrotated((Rotation){box->cos, box->sin},
                                (PointXZ){cm.x / 100 - box->x, cm.z / 100 - box->z});
        if (own.x >= 0 && own.x <= box->width && own.z >= 0 && own.z <= box->depth) {
            return true;
        }
    }
    return false;
}

Test(footprint, the_wings_of_an_l_are_its_arms) {
    Wings wings;
    find_wings(&L_SHAPE, MAX_WINGS, &wings);
    cr_assert_eq(wings.count, 2);
    cr_expect_float_eq(convex_area(&wings.items[0]), 1200 * 3000, 1);
    cr_expect_float_eq(convex_area(&wings.items[1]), 800 * 3000, 1);
    cr_expect_eq(usual_roof_height(&L_SHAPE, ROOF_GABLED), 420);
}

Test(footprint, the_proxy_lies_inside_and_fills_most) {
    static const double LEAST_FILLED[SAMPLE_KINDS] = {
        [SAMPLE_RECTANGLE] = 0.99, [SAMPLE_WINGED] = 0.96, [SAMPLE_COURTYARD] = 0.75,
        [SAMPLE_ROUND] = 0.75,     [SAMPLE_STAR] = 0.5,    [SAMPLE_TOUCHING] = 0.7};
    for (SampleKind kind = 0; kind < SAMPLE_KINDS; kind++) {
        int inside = 0, filled = 0;
        for (uint64_t seed = 0; seed < 40; seed++) {
            SamplePolygon sample;
            sample_polygon(kind, seed, &sample);
            Footprint footprint = plain_footprint(sample.polygon);
            ProxyBox boxes[MAX_FOOTPRINT_BOXES];
            int count = footprint_proxy(&footprint, &(Look){0}, boxes);
            double worst = 0;
            for (int i = 0; i < 25 * count; i++) {
                int row = i / 5 % 5;
                PointXZ point = box_point(&boxes[i / 25], i % 5 / 4.0, row / 4.0);
                worst = max_real(worst, -polygon_clearance(&sample.polygon, point));
            }
            cr_expect(worst < 0.5 || kind == SAMPLE_CROSSING, "kind %d, seed %d: %g cm", kind,
                      (int)seed, worst);
            for (uint64_t i = 0; i < 1000; i++) {
                uint64_t bits = mix(seed, i);
                PointXZ point = {pick(bits, 0, SAMPLE_SIDE_CM),
                                 pick(bits >> 21, 0, SAMPLE_SIDE_CM)};
                inside += polygon_contains(&sample.polygon, point.x, point.z);
                filled += boxes_contain(boxes, count, point);
            }
        }
        cr_expect_geq(filled, LEAST_FILLED[kind] * inside, "kind %d: %d of %d", kind, filled,
                      inside);
    }
}

Test(footprint, a_skillion_rises_away_from_its_direction) {
    Footprint footprint = plain_footprint(L_SHAPE);
    footprint.roof_shape = ROOF_SKILLION;
    footprint.roof_height = 200;
    footprint.roof_direction = 100; // about east
    ProxyBox boxes[MAX_FOOTPRINT_BOXES];
    cr_assert_eq(footprint_proxy(&footprint, &(Look){0}, boxes), 2);
    cr_expect_float_eq(box_point(boxes, 0.5, 0).x, 1200, 0.1);
    cr_expect_float_eq(box_point(boxes, 0.5, 1).x, 0, 0.1);
}

Test(footprint, rays_meet_walls_and_roofs_and_pass_the_notch) {
    Footprint footprint = plain_footprint(L_SHAPE);
    Floor floor = {0};
    cr_assert(solid_floor(&(Building){.footprint = &footprint}, 0, &floor));
    Vec3 west = {-1, 0, 0}, down = {0, -1, 0};
    cr_expect_float_eq(floor_solid_distance(&floor, (Vec3){40, 2, 4}, west), 10, 1e-9);
    cr_expect_float_eq(floor_solid_distance(&floor, (Vec3){40, 2, 20}, west), 28, 1e-9);
    cr_expect_float_eq(floor_solid_distance(&floor, (Vec3){5, 50, 5}, down), 40, 1e-9);
    cr_expect_eq(floor_solid_distance(&floor, (Vec3){5, 5, 5}, west), 0);
    cr_expect(isinf(floor_solid_distance(&floor, (Vec3){20, 50, 20}, down)));
    cr_expect(isinf(floor_solid_distance(&floor, (Vec3){40, 11, 4}, west)));
    cr_expect(isinf(floor_solid_distance(&floor, (Vec3){-1, 2, 4}, west)));
    floor_free(&floor);
}

Test(footprint, walls_push_a_body_out_unless_it_passes_under) {
    Footprint footprint = plain_footprint(L_SHAPE);
    Body body = {0.3, 1.8, 0.35, 1.4};
    Floor floor = {0};
    cr_assert(solid_floor(&(Building){.footprint = &footprint}, 0, &floor));
    Vec3 feet = {12.1, 0, 8.2};
    cr_expect(floor_push_out(&floor, &body, &feet));
    cr_expect_float_eq(feet.x, 12.3, 1e-6);
    cr_expect_float_eq(feet.z, 8.3, 1e-6);
    cr_expect_not(floor_push_out(&floor, &body, &feet));
    footprint.underside = 400;
    cr_assert(solid_floor(&(Building){.footprint = &footprint}, 0, &floor));
    cr_expect_not(floor_push_out(&floor, &body, &(Vec3){12.1, 0, 8.2}));
    floor_free(&floor);
}
