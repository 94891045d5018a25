#include "mesh/ground.h"

#include "../city/sample_cities.h"
#include "base/numbers.h"
#include "base/vec3.h"
#include "layout/avenues.h"

// The ground of the first 2 x 2 tiles is sampled at a spacing that puts no point on an edge.
enum { TILES = 2, SPACING_CM = 100, SAMPLES = TILES * TILE_CELLS * CELL_CM / SPACING_CM };
static const double SAMPLE_OFFSET_CM = 45.5;

typedef struct Survey {
    City *city;
    const char *name;
    uint8_t layers[SAMPLES][SAMPLES];
    size_t triangles[MATERIAL_COUNT];
} Survey;

static bool on_ground_floor(const Building *building, int x, int z) {
    x -= building->lot.x;
    z -= building->lot.z;
    if (building->edited) {
        return plan_cell(building->edited, 0, x, z) != CELL_OUTSIDE;
    }
    bool inside = false;
    for (int i = 0; i < building->massing.block_count; i++) {
        Block block = building->massing.blocks[i];
        inside |= x >= block.x0 && x < block.x1 && z >= block.z0 && z < block.z1;
    }
    return inside;
}

static void check_prop_point(const Survey *survey, Vec3 point) {
    const CityOptions *options = city_options(survey->city);
    Building building;
    bool bad = point.y > MAX_TREE_CM || city_building_at(survey->city, (int)point.x / CELL_CM,
                                                         (int)point.z / CELL_CM, &building);
    if (avenue_count(options, options->width) > 0) {
        double middle = nearest_avenue(options, options->width, point.x / 100);
        bad |= fabs(point.x / 100 - middle) < 1;
    }
    if (bad) {
        cr_assert_fail("%s: a prop at %g,%g,%g", survey->name, point.x, point.y, point.z);
    }
}

// Which side of the line from a to b a point is on. On the line, just one direction counts.
static bool is_left(Vec3 a, Vec3 b, double x, double z) {
    double side = (b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z);
    return side > 0 || (side == 0 && b.x > a.x);
}

static int first_sample(double cm) {
    return clamp_int((int)ceil((cm - SAMPLE_OFFSET_CM) / SPACING_CM), 0, SAMPLES);
}

static void add_layer(Survey *survey, const Vec3 p[3]) {
    int x0 = first_sample(fmin(p[0].x, fmin(p[1].x, p[2].x)));
    int x1 = first_sample(fmax(p[0].x, fmax(p[1].x, p[2].x)));
    int z1 = first_sample(fmax(p[0].z, fmax(p[1].z, p[2].z)));
    for (int row = first_sample(fmin(p[0].z, fmin(p[1].z, p[2].z))); row < z1; row++) {
        for (int column = x0; column < x1; column++) {
            double x = column * SPACING_CM + SAMPLE_OFFSET_CM,
                   z = row * SPACING_CM + SAMPLE_OFFSET_CM;
            survey->layers[row][column] +=
                is_left(p[0], p[1], x, z) && is_left(p[1], p[2], x, z) && is_left(p[2], p[0], x, z);
        }
    }
}

static void survey_tile(Survey *survey, int tile_x, int tile_z, GroundDetail detail) {
    Mesh mesh = {0};
    cr_assert(ground_mesh(survey->city, tile_x, tile_z, detail, 0, &mesh));
    Vec3 origin = {tile_x * TILE_CELLS * CELL_CM - POSITION_BIAS_CM, -POSITION_BIAS_CM,
                   tile_z * TILE_CELLS * CELL_CM - POSITION_BIAS_CM};
    int backwards = 0;
    int wrapped = 0;
    for (size_t i = 0; i < mesh.indices.count; i += 3) {
        Vec3 p[3];
        for (size_t k = 0; k < 3; k++) {
            Vertex vertex = mesh.vertices.items[mesh.indices.items[i + k]];
            wrapped += max_int(vertex.x, vertex.z) > (TILE_CELLS + MAX_LOT_CELLS + 2) * CELL_CM;
            p[k] = vec3_add(origin, (Vec3){vertex.x, vertex.y, vertex.z});
        }
        uint16_t surface = mesh.vertices.items[mesh.indices.items[i + 2]].surface;
        Vec3 normal = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
        backwards +=
            vec3_dot(normal, vertex_normal(&mesh.vertices.items[mesh.indices.items[i + 2]])) <= 0;
        survey->triangles[surface_material(surface)]++;
        if (p[0].y > 0 || p[1].y > 0 || p[2].y > 0) {
            for (int k = 0; k < 3; k++) {
                check_prop_point(survey, p[k]);
            }
        } else if (surface_facing(surface) == FACING_UP && p[0].y == 0) {
            add_layer(survey, p);
        }
    }
    cr_expect_eq(backwards, 0, "%s", survey->name);
    cr_expect_eq(wrapped, 0, "%s", survey->name);
    mesh_free(&mesh);
}

static Survey *survey_city(City *city, const char *name, GroundDetail detail) {
    static Survey survey;
    survey = (Survey){.city = city, .name = name};
    for (int z = 0; z < TILES && z * TILE_CELLS < city_options(city)->depth; z++) {
        for (int x = 0; x < TILES && x * TILE_CELLS < city_options(city)->width; x++) {
            survey_tile(&survey, x, z, detail);
        }
    }
    return &survey;
}

static void expect_sound_ground(City *city, const char *name, GroundDetail detail) {
    const Survey *survey = survey_city(city, name, detail);
    for (int z = 0; z < SAMPLES; z++) {
        Building building;
        bool on_lot = false;
        for (int x = 0; x < SAMPLES; x++) {
            int cell_x = x * SPACING_CM / CELL_CM;
            int cell_z = z * SPACING_CM / CELL_CM;
            if (x * SPACING_CM % CELL_CM == 0) {
                on_lot = city_building_at(city, cell_x, cell_z, &building);
            }
            bool indoors =
                on_lot && detail == GROUND_FINE && on_ground_floor(&building, cell_x, cell_z);
            int layers = survey->layers[z][x];
            if (on_lot ? layers != !indoors : layers > 1) {
                cr_assert_fail("%s: %d layers in cell %d,%d", name, layers, cell_x, cell_z);
            }
        }
    }
}

Test(ground, is_one_layer_that_stays_out_of_ground_floors) {
    for (uint32_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        City *city = sample_city(SAMPLE_CITIES[i], i);
        expect_sound_ground(city, SAMPLE_CITIES[i].name, GROUND_FINE);
        city_destroy(city);
    }
}

Test(ground, gives_way_to_stored_buildings_that_touch_others_or_stand_in_an_avenue) {
    City *city = sample_city(SAMPLE_CITIES[0], 3);
    static const Lot LOTS[] = {{0, 0, 2, 30, 1},     {95, 20, 12, 14, 2}, {120, 120, 8, 8, 1},
                               {128, 122, 5, 9, 1},  {115, 128, 5, 3, 1}, {30, 99, 30, 2, 1},
                               {200, 200, 64, 9, 1}, {50, 50, 7, 7, 3}};
    for (size_t i = 0; i < COUNT_OF(LOTS); i++) {
        store_block(city, LOTS[i]);
    }
    expect_sound_ground(city, "stored", GROUND_FINE);
    expect_sound_ground(city, "stored", GROUND_COARSE);
    city_destroy(city);
}

Test(ground, has_every_part_within_its_triangle_budget) {
    static const size_t BUDGETS[] = {[GROUND_COARSE] = 1200, [GROUND_FINE] = 5700};
    City *city = sample_city(SAMPLE_CITIES[0], 1);
    for (GroundDetail detail = GROUND_COARSE; detail <= GROUND_FINE; detail++) {
        const Survey *survey = survey_city(city, "usual", detail);
        size_t total = 0;
        for (int material = 0; material < MATERIAL_COUNT; material++) {
            total += survey->triangles[material];
        }
        cr_expect_leq(total, BUDGETS[detail] * TILES * TILES, "%zu triangles", total);
        for (int material = MATERIAL_PAVING; material <= MATERIAL_LAMP; material++) {
            bool fine_only = material == MATERIAL_KERB || material >= MATERIAL_BARK;
            cr_expect_eq(survey->triangles[material] > 0, detail == GROUND_FINE || !fine_only);
        }
    }
    city_destroy(city);
}

Test(ground, is_one_layer_round_turned_buildings) {
    City *city = sample_city(SAMPLE_CITIES[0], 3);
    Entry entry = {0};
    cr_assert(plan_reset(&entry.plan, 14, 6, 1));
    for (int n = 0; n < 14 * 6; n++) {
        *plan_at(&entry.plan, 0, n % 14 * 2 + 1, n / 14 * 2 + 1) = n % 14 < 9 || n / 14 < 3;
    }
    for (int n = 0; n < 6; n++) {
        entry.x = 18 + 22 * n;
        entry.z = 130 - n;
        entry.angle = 61.3 * n + 17;
        cr_assert(city_store(city, &entry, NULL));
    }
    const Survey *survey = survey_city(city, "turned", GROUND_FINE);
    int on_lots = 0, wrong = 0;
    for (int n = 300 * SAMPLES; n < 460 * SAMPLES; n++) {
        int x = n % SAMPLES, z = n / SAMPLES;
        PointXZ place = {x + SAMPLE_OFFSET_CM / 100, z + SAMPLE_OFFSET_CM / 100};
        Building building;
        bool on_lot = city_building_at_place(city, place, &building);
        on_lots += on_lot && building.angle != 0;
        wrong += on_lot ? survey->layers[z][x] != !building_covers(&building, place)
                        : survey->layers[z][x] > 1;
    }
    cr_expect_gt(on_lots, 4000);
    cr_expect_leq(wrong, 12, "only samples within a centimetre of a wall may be");
    plan_free(&entry.plan);
    city_destroy(city);
}

Test(ground, a_lawn_comes_up_to_a_house_in_a_park_with_no_moat_of_road) {
    CityOptions options = city_options_default();
    options.empty = true;
    City *city = city_create(&options, NULL);
    store_block(city, (Lot){30, 30, 8, 5, 1});
    Entry entry = *city_find_entry(city, 30, 30);
    entry.x = 24, entry.z = 42, entry.angle = 25;
    cr_assert(city_store(city, &entry, NULL));
    const Survey *survey = survey_city(city, "park", GROUND_COARSE);
    int bare = 0;
    for (int z = 60; z < 150; z++) {
        for (int x = 60; x < 150; x++) {
            bare += survey->layers[z][x] == 0;
        }
    }
    cr_expect_leq(bare, 2, "%d square metres of road", bare);
    city_destroy(city);
}

Test(ground, building_on_a_lawn_leaves_the_rest_of_it_and_its_trees) {
    CityOptions options = city_options_default();
    options.empty = true;
    City *city = city_create(&options, NULL);
    Ground before = {0}, after = {0};
    cr_assert(city_ground(city, 0, 0, GROUND_FINE, &before));
    store_block(city, (Lot){6, 7, 60, 40, 1});
    store_block(city, (Lot){70, 7, 5, 4, 1});
    cr_assert(city_ground(city, 0, 0, GROUND_FINE, &after));
    size_t kept = 0;
    for (size_t i = 0; i < before.props.count && kept < after.props.count; i++) {
        kept += memcmp(&before.props.items[i].x, &after.props.items[kept].x, 4 * sizeof(int)) == 0;
    }
    cr_expect(kept == after.props.count && kept < before.props.count && kept > 50);
    LandCover greens = {0};
    cr_assert(tile_land_cover(city, 0, 0, &greens));
    for (size_t i = 0; i < greens.rects.count; i++) {
        cr_expect_eq(greens.rects.items[i].tinted.material, MATERIAL_GRASS);
    }
    land_cover_free(&greens);
    ground_free(&before);
    ground_free(&after);
    city_destroy(city);
}
