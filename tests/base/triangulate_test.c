#include "base/sample_polygons.h"
#include "base/triangulate.h"

#include <criterion/criterion.h>

// Triangles that all run the right way, lie inside and add up to the area cover it exactly.
static void expect_exact_cover(const Polygon *polygon, int kind, int seed) {
    IndexList triangles = {0};
    cr_assert(triangulate(polygon, &triangles));
    int64_t twice = 0;
    bool inside = true;
    for (size_t i = 0; i < triangles.count; i += 3) {
        PointCm a = polygon->points[triangles.items[i]];
        PointCm b = polygon->points[triangles.items[i + 1]];
        PointCm c = polygon->points[triangles.items[i + 2]];
        twice += orientation(a, b, c);
        inside &= orientation(a, b, c) > 0 &&
                  polygon_contains(polygon, (a.x + b.x + c.x) / 3.0, (a.z + b.z + c.z) / 3.0);
    }
    cr_expect(inside, "kind %d, seed %d", kind, seed);
    cr_expect_eq((double)twice, 2 * polygon_area(polygon), "kind %d, seed %d", kind, seed);
    array_free(&triangles);
}

Test(triangulate, covers_seeded_polygons_exactly) {
    for (SampleKind kind = 0; kind < SAMPLE_CROSSING; kind++) {
        for (int seed = 0; seed < 300; seed++) {
            SamplePolygon sample;
            sample_polygon(kind, (uint64_t)seed, &sample);
            expect_exact_cover(&sample.polygon, (int)kind, seed);
        }
    }
}

Test(triangulate, covers_a_grid_of_holes_whose_corners_line_up) {
    enum { ACROSS = 9, RINGS = 1 + ACROSS * ACROSS, SIDE = 200 * ACROSS + 100 };
    PointCm points[4 * RINGS] = {{0, 0}, {0, SIDE}, {SIDE, SIDE}, {SIDE, 0}};
    uint32_t ends[RINGS] = {4};
    for (int hole = 0; hole < RINGS - 1; hole++) {
        int x = 100 + hole % ACROSS * 200, z = 100 + hole / ACROSS * 200;
        PointCm *ring = &points[ends[hole]];
        ring[0] = (PointCm){x, z};
        ring[1] = (PointCm){x + 100, z};
        ring[2] = (PointCm){x + 100, z + 100};
        ring[3] = (PointCm){x, z + 100};
        ends[hole + 1] = ends[hole] + 4;
    }
    expect_exact_cover(&(Polygon){points, ends, RINGS}, 0, 0);
}

Test(triangulate, keeps_corners_along_a_straight_edge_and_skips_repeats) {
    const PointCm points[] = {{0, 0}, {0, 50}, {0, 50}, {0, 100}, {50, 100}, {100, 100}, {100, 0}};
    IndexList triangles = {0};
    cr_assert(triangulate(&(Polygon){points, (uint32_t[]){7}, 1}, &triangles));
    cr_expect_eq(triangles.count, 3 * 4);
    array_free(&triangles);
}

Test(triangulate, gives_only_upward_triangles_for_rings_that_cross) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        SamplePolygon sample;
        sample_polygon(SAMPLE_CROSSING, seed, &sample);
        IndexList list = {0};
        cr_assert(triangulate(&sample.polygon, &list));
        bool upward = true;
        for (size_t i = 0; i < list.count; i += 3) {
            upward &= orientation(sample.points[list.items[i]], sample.points[list.items[i + 1]],
                                  sample.points[list.items[i + 2]]) > 0;
        }
        cr_expect(upward);
        array_free(&list);
    }
}
