#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_ground, .init = maps_enter, .fini = maps_leave);

static City *riverside(void) {
    const char *features[] = {
        polygon_feature("\"height\":20", box_ring(-60, -60, 40, 40)),
        polygon_feature("\"natural\":\"water\"", box_ring(30, -100, 30, 200)),
        polygon_feature("\"landuse\":\"forest\"", box_ring(-100, 20, 150, 70)),
        line_feature("\"highway\":\"secondary\",\"width\":10", "-100,0 20,0"),
        line_feature("\"highway\":\"secondary\",\"lanes\":2,\"bridge\":\"yes\"", "20,0 100,0"),
        line_feature("\"highway\":\"residential\"", "0,-100 0,0 -30,100"),
        line_feature("\"highway\":\"primary\",\"tunnel\":\"yes\"", "80,-100 80,100"),
        line_feature("\"railway\":\"rail\"", "-100,-80 20,-80"),
        line_feature("\"natural\":\"coastline\"", "-200,120 0,130"),
        line_feature("\"natural\":\"coastline\"", "40,130 200,120"),
    };
    const char *all = features[0];
    for (size_t i = 1; i < COUNT_OF(features); i++) {
        all = textf("%s,%s", all, features[i]);
    }
    return city_of_map(read_features(all));
}

static double face_area(const GroundFace *face) {
    const GroundPoint *at = face->corners;
    return ((double)(at[2].z - at[0].z) * (at[3].x - at[1].x) -
            (double)(at[2].x - at[0].x) * (at[3].z - at[1].z)) /
           2;
}

// The material that shows from above, of which there must be just one at that height.
static Material material_at(City *city, double x, double z) {
    PointXZ place = in_city(city_map(city), x + 0.013, z + 0.017);
    int tile_x = (int)place.x / (TILE_MM / MM), tile_z = (int)place.z / (TILE_MM / MM),
        top = INT32_MIN, count = 0;
    x = place.x * 100 - tile_x * TILE_CELLS * CELL_CM;
    z = place.z * 100 - tile_z * TILE_CELLS * CELL_CM;
    Ground ground = {0};
    cr_assert(city_ground(city, tile_x, tile_z, GROUND_FINE, &ground));
    Material material = MATERIAL_COUNT;
    for (size_t i = 0; i < ground.faces.count; i++) {
        const GroundPoint *at = ground.faces.items[i].corners;
        bool inside = face_area(&ground.faces.items[i]) > 0 && at->y >= top;
        for (int k = 0; k < 4; k++) {
            inside &= (at[(k + 1) % 4].z - at[k].z) * (x - at[k].x) >=
                      (at[(k + 1) % 4].x - at[k].x) * (z - at[k].z);
        }
        if (inside) {
            count = at->y == top ? count + 1 : 1;
            top = at->y;
            material = ground.faces.items[i].tinted.material;
        }
    }
    ground_free(&ground);
    cr_expect_eq(count, 1);
    return material;
}

Test(map_ground, each_thing_lies_where_it_is_mapped) {
    static const struct {
        double x, z;
        Material material;
        Cover cover;
    } SPOTS[] = {
        {-70, 4.7, MATERIAL_ASPHALT, COVER_STREET}, {-70, 5.3, MATERIAL_PAVING, COVER_STREET},
        {0, -6, MATERIAL_ASPHALT, COVER_STREET},    {45, 2, MATERIAL_ASPHALT, COVER_BRIDGE},
        {45, 4.5, MATERIAL_PAVING, COVER_BRIDGE},   {45, 9, MATERIAL_WATER, COVER_WATER},
        {45, 50, MATERIAL_WATER, COVER_WATER},      {-70, 50, MATERIAL_GRASS, COVER_WOOD},
        {80, 50, MATERIAL_GRASS, COVER_GARDEN},     {-50, -80, MATERIAL_BALLAST, COVER_STREET},
        {20, 200, MATERIAL_WATER, COVER_WATER},     {-400, 300, MATERIAL_WATER, COVER_WATER},
        {20, 110, MATERIAL_GRASS, COVER_GARDEN},    {-400, 60, MATERIAL_GRASS, COVER_GARDEN},
    };
    City *city = riverside();
    for (size_t i = 0; i < COUNT_OF(SPOTS); i++) {
        cr_expect_eq(material_at(city, SPOTS[i].x, SPOTS[i].z), SPOTS[i].material, "spot %zu", i);
        cr_expect_eq(city_ground_at(city, in_city(city_map(city), SPOTS[i].x, SPOTS[i].z)).cover,
                     SPOTS[i].cover, "spot %zu", i);
    }
}

Test(map_ground, a_breakwater_that_is_only_a_bend_in_the_coast_is_no_lawn) {
    City *city = city_of_map(read_features(
        textf("%s,%s", polygon_feature("\"building\":\"house\"", box_ring(0, -200, 10, 10)),
              line_feature("\"natural\":\"coastline\"", "-200,0 0,0 0,150 14,150 14,0 200,0"))));
    cr_expect_eq(material_at(city, -30, 100), MATERIAL_WATER);
    for (int z = 20; z < 150; z += 25) {
        cr_expect_eq(material_at(city, 7, z), MATERIAL_PAVING, "at %d m", z);
    }
    cr_expect_eq(material_at(city, 100, -5), MATERIAL_GRASS);
}

Test(map_ground, a_pavement_lies_only_where_sidewalk_says) {
    City *city = city_of_map(read_features(
        textf("%s,%s", polygon_feature("\"building\":\"house\"", box_ring(0, 90, 9, 9)),
              line_feature("\"highway\":\"residential\",\"sidewalk\":\"left\"", "-50,0 50,0"))));
    cr_expect_eq(material_at(city, 10, -4), MATERIAL_PAVING);
    cr_expect_eq(material_at(city, 10, 4), MATERIAL_GRASS);
}

Test(map_ground, layers_cover_the_map_once_near_and_far) {
    City *city = riverside();
    const Map *map = city_map(city);
    double cells = (double)map->frame.width * map->frame.depth, far_cells = 0;
    for (GroundDetail detail = GROUND_COARSE; detail <= GROUND_FINE; detail++) {
        Ground ground = {0};
        LandCover greens = {0};
        for (int tile = 0; tile < map->tiles_x * map->tiles_z; tile++) {
            cr_assert(city_ground(city, tile % map->tiles_x, tile / map->tiles_x, detail, &ground));
            cr_assert(tile_land_cover(city, tile % map->tiles_x, tile / map->tiles_x, &greens));
            for (size_t i = 0; detail == GROUND_FINE && i < greens.rects.count; i++) {
                CoverRect rect = greens.rects.items[i];
                far_cells += (rect.x1 - rect.x0) * (rect.z1 - rect.z0);
            }
        }
        double area = 0, painted = 0;
        for (size_t i = 0; i < ground.faces.count; i++) {
            cr_assert_geq(face_area(&ground.faces.items[i]), 0);
            *(ground.faces.items[i].tinted.material == MATERIAL_MARKING ? &painted : &area) +=
                face_area(&ground.faces.items[i]) / 1e4;
        }
        double bridge = 30 * (6.5 + 2 * 2.6); // the river runs on under it
        cr_expect_float_eq(area, cells * 9 + bridge, 25, "%f over", area - cells * 9);
        size_t lamps = 0;
        for (size_t i = 0; i < ground.props.count; i++) {
            lamps += ground.props.items[i].kind == PROP_LAMP;
        }
        cr_expect(detail == GROUND_FINE ? lamps > 8 && painted > 20 : lamps == 0 && painted == 0);
        cr_expect_gt(ground.props.count - lamps, 15);
        ground_free(&ground);
        land_cover_free(&greens);
    }
    cr_expect_eq(far_cells, cells);
}
