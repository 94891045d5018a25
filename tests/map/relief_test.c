// Small towns on rough, seeded hillsides.
#include "base/scratch.h"
#include "building/footprint.h"
#include "map/relief/relief.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(relief, .init = maps_enter, .fini = maps_leave);

// In metres about the site: it rises to the east, with bumps.
static double hillside(PointXZ at, double altitude) {
    return altitude + 0.17 * clamp_real(at.x, -600, 600) +
           3 * sin(at.x / 21) * cos(at.z / 27 + altitude);
}

static Map *on_hillside(const char *features, double altitude) {
    Map *map = read_features(features);
    PointXZ size = in_metres(map_box(map).max), origin = in_city(map, 0, 0);
    cr_assert(terrain_init(&map->terrain, &(TerrainDesc){size.x, size.z, 6, 384, 200000, 50000}));
    for (int i = 0; i < 2; i++) {
        HeightGrid *grid = i ? &map->terrain.outer.grid : &map->terrain.inner.grid;
        for (int post = 0; post < grid->columns * grid->rows; post++) {
            int column = post % grid->columns, row = post / grid->columns;
            PointXZ at = {grid->x + column * grid->step, grid->z + row * grid->step};
            grid->heights[post] = (float)hillside(xz_sub(at, origin), altitude);
        }
    }
    map->survey.pixel_metres = 30;
    cr_assert(map_shape_terrain(map));
    return map;
}

static double land_at(const Map *map, double x, double z) {
    return terrain_height(&map->terrain, in_city(map, x, z));
}

static const char *house(void) {
    return polygon_feature("\"height\":9", box_ring(0, 0, 10, 10));
}

Test(relief, a_lake_is_level_a_river_falls_and_the_country_is_as_surveyed) {
    const Map *map =
        on_hillside(textf("%s,%s,%s", house(),
                          polygon_feature("\"natural\":\"water\"", box_ring(-40, 100, 90, 70)),
                          polygon_feature("\"natural\":\"water\",\"water\":\"river\"",
                                          box_ring(-400, -200, 800, 30))),
                    1500);
    for (int i = 0; i <= 90; i++) {
        cr_assert_float_eq(land_at(map, i - 40, 100 + i * 7 % 70), land_at(map, 0, 130), 0.06);
    }
    cr_expect_float_eq(land_at(map, 0, 130), 1500, 8);
    for (int x = -390; x < 390; x += 5) {
        cr_assert_leq(land_at(map, x, -185), land_at(map, x + 5, -185) + 0.06, "at %d", x);
        cr_assert_float_eq(land_at(map, x, 350), hillside((PointXZ){x, 350}, 1500), 0.3);
    }
    cr_expect_gt(land_at(map, 380, -185) - land_at(map, -380, -185), 90);
}

Test(relief, a_street_is_level_across_and_keeps_to_its_gradient) {
    for (int degrees = 20; degrees < 90; degrees += 30) {
        PointXZ along = rotated(rotation_of(degrees), (PointXZ){1, 0}), across = xz_left(along);
        const char *line = textf("%f,%f %f,%f", -150 * along.x, 60 - 150 * along.z, 150 * along.x,
                                 60 + 150 * along.z);
        const Map *map = on_hillside(
            textf("%s,%s", house(), line_feature("\"highway\":\"residential\"", line)), 200);
        for (int metres = -130; metres < 130; metres += 10) {
            PointXZ at = xz_step((PointXZ){0, 60}, along, metres), next = xz_step(at, along, 10);
            PointXZ left = xz_step(at, across, 3), right = xz_step(at, across, -3);
            cr_assert_lt(fabs(land_at(map, next.x, next.z) - land_at(map, at.x, at.z)), 1.45);
            cr_assert_lt(fabs(land_at(map, left.x, left.z) - land_at(map, right.x, right.z)), 0.2);
        }
    }
}

static void expect_seated(const Map *map, const Building *building, double tagged) {
    const Footprint *footprint = building->footprint;
    const Polygon *polygon = &footprint->polygon;
    double base = building_base(building), low = INFINITY, high = -INFINITY;
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        PointXZ from = xz_of(polygon->points[edge]);
        PointXZ step = xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]), from);
        for (int i = 0; i < 20; i++) {
            PointXZ at = xz_step(from, step, i / 20.0);
            double land = terrain_height(&map->terrain,
                                         (PointXZ){building->lot.x * CELL_METRES + at.x / 100,
                                                   building->lot.z * CELL_METRES + at.z / 100});
            low = min_real(low, land);
            high = max_real(high, land);
            if ((int32_t)edge == footprint->entrance_edge && i == 10) {
                double storey =
                    footprint_storey_height(footprint, &STYLES[building->look.style]) / 100;
                cr_expect_float_eq(base + footprint->entrance_storey * storey, land, 0.4);
            }
        }
    }
    double eaves = base + footprint->eaves / 100.0;
    cr_expect_lt(base - building_foundation(building), low);
    cr_expect_gt(eaves, high + 2.9);
    cr_expect_float_eq(eaves, max_real(low + tagged, high + 3.4), 0.3);
}

Test(relief, no_building_floats_or_is_buried_and_its_door_meets_the_ground) {
    static const double ALTITUDES[] = {-300, 8000};
    for (uint64_t seed = 0; seed < 2; seed++) {
        const char *features = line_feature("\"highway\":\"residential\"", "-20,-10 500,-10");
        for (int i = 0; i < 20; i++) {
            uint64_t bits = mix(seed, (uint64_t)i);
            int column = i % 5, row = i / 5;
            features =
                textf("%s,%s", features,
                      polygon_feature(textf("\"roof:shape\":\"flat\",\"height\":%d", 4 + 2 * i),
                                      box_ring(90 * column, 50 * row, pick(bits, 8, 80),
                                               pick(bits >> 21, 8, 40))));
        }
        Map *map = on_hillside(features, ALTITUDES[seed]);
        City *city = city_of_map(map);
        for (int i = 0; i < 20; i++) {
            int column = i % 5, row = i / 5;
            Building building = building_there(city, 90 * column + 4, 50 * row + 4);
            expect_seated(map, &building, 4 + 2 * i);
        }
    }
}

Test(relief, the_parts_of_a_building_share_its_base) {
    City *city = city_of_map(on_hillside(
        textf("%s,%s,%s", polygon_feature("\"height\":40", box_ring(0, 0, 80, 30)),
              polygon_feature("\"building:part\":\"yes\",\"height\":20", box_ring(0, 0, 40, 30)),
              polygon_feature("\"building:part\":\"yes\",\"height\":40", box_ring(40, 0, 40, 30))),
        700));
    Building lower = building_there(city, 20, 15), upper = building_there(city, 60, 15);
    cr_expect(lower.footprint != upper.footprint && building_base(&lower) == building_base(&upper));
    cr_expect_float_eq(building_base(&lower), 700, 4);
}
