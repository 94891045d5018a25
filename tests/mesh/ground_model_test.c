// The ground as other programs get it: one closed surface that shows what the viewer shows.
#include "base/convex.h"
#include "city/sample_cities.h"
#include "mesh/ground_model.h"
#include "mesh/prop_model.h"

static GroundModel built;

static void tear_down(void) {
    ground_model_free(&built);
}

TestSuite(ground_model, .fini = tear_down);

typedef struct Crossings {
    int count, material; // of the last
    double y;
} Crossings;

// The triangles whose fronts a segment passes through.
static Crossings cross(Vec3 from, Vec3 to) {
    const Model *model = &built.model;
    Crossings found = {0};
    Vec3 step = vec3_sub(to, from);
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        const uint32_t *indices = model->indices.items + part->first_index;
        for (uint32_t i = 0; i < part->index_count; i += 3) {
            Vec3 at[3];
            for (uint32_t k = 0; k < 3; k++) {
                at[k] = vec3_sub(model_position(&model->vertices.items[indices[i + k]]), from);
            }
            int sides = 0;
            while (sides < 3 && vec3_dot(vec3_cross(at[sides], at[(sides + 1) % 3]), step) < 0) {
                sides++;
            }
            if (sides == 3) {
                Vec3 normal = vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]));
                double share = vec3_dot(at[0], normal) / vec3_dot(step, normal);
                if (share > 0 && share < 1) {
                    found = (Crossings){found.count + 1, part->tinted.material,
                                        from.y + share * step.y};
                }
            }
        }
    }
    return found;
}

static Crossings surface_at(double x, double z) {
    return cross((Vec3){x, 0.1, z}, (Vec3){x, -0.2, z});
}

static double level_area(void) {
    double area = 0;
    for (size_t i = 0; i < built.model.indices.count; i += 3) {
        Vec3 at[3];
        for (size_t k = 0; k < 3; k++) {
            at[k] = model_position(&built.model.vertices.items[built.model.indices.items[i + k]]);
        }
        if (at[0].y == at[1].y && at[0].y == at[2].y && fabs(at[0].y) < 0.2) {
            area += max_real(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])).y / 2, 0);
        }
    }
    return area;
}

// The material of the viewer's highest sheet at a place in the first tile, or -1 for the backdrop.
static int shown_material(const Ground *ground, PointXZ cm) {
    int material = -1, top = INT32_MIN;
    for (const GroundFace *face = ground->faces.items;
         face < ground->faces.items + ground->faces.count; face++) {
        Convex shape = {.count = 4};
        bool level = abs(face->corners[0].y) < 20;
        for (int i = 0; i < 4; i++) {
            shape.corners[i] = (PointXZ){face->corners[i].x, face->corners[i].z};
            level &= face->corners[i].y == face->corners[0].y;
        }
        if (level && face->corners[0].y > top && convex_area(&shape) > 0 &&
            convex_contains(&shape, cm)) {
            top = face->corners[0].y;
            material = face->tinted.material;
        }
    }
    return material;
}

static PointXZ random_place(CellRect piece, uint64_t random) {
    return (PointXZ){(pick(random, 0, piece.width * CELL_CM - 1) + 0.37) / 100,
                     (pick(random >> 21, 0, piece.depth * CELL_CM - 1) + 0.59) / 100};
}

// Returns how many kerbs it tried.
static int expect_one_closed_surface(City *city, CellRect piece, const char *name) {
    cr_assert(ground_model_build(&built, city, piece));
    double wanted = (double)piece.width * piece.depth * CELL_METRES * CELL_METRES;
    cr_expect(fabs(level_area() - wanted) < 1e-4 * wanted, "%s at %d,%d: %.2f of %.0f m²", name,
              piece.x, piece.z, level_area(), wanted);
    int kerbs = 0;
    PointXZ road = {-1, -1};
    for (uint64_t i = 0; i < 24; i++) {
        PointXZ at = random_place(piece, mix((uint64_t)piece.x, i));
        Crossings surface = surface_at(at.x, at.z);
        if (surface.y < -0.1) {
            road = at;
        } else if (road.x >= 0) {
            kerbs++;
            cr_expect_gt(cross((Vec3){road.x, -0.06, road.z}, (Vec3){at.x, -0.06, at.z}).count, 0,
                         "%s at %d,%d: a slit between %g,%g and %g,%g", name, piece.x, piece.z,
                         road.x, road.z, at.x, at.z);
        }
    }
    return kerbs;
}

static City *metro(int size) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    options.width = options.depth = size;
    return city_create(&options, NULL);
}

Test(ground_model, every_grid_has_one_closed_surface) {
    int kerbs = 0;
    for (size_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        City *city = sample_city(SAMPLE_CITIES[i], 1);
        GroundPieces tiles = ground_pieces(city, (CellRect){90, -10, 70, 60});
        for (size_t piece = 0; piece < tiles.count; piece++) {
            kerbs +=
                expect_one_closed_surface(city, ground_piece(&tiles, piece), SAMPLE_CITIES[i].name);
        }
        city_destroy(city);
    }
    cr_expect_gt(kerbs, 100);
}

Test(ground_model, so_has_a_metro_with_its_river_and_fields) {
    City *city = metro(500);
    GroundPieces tiles = ground_pieces(city, city_ground_extent(city));
    int kerbs = 0;
    for (size_t piece = 0; piece < tiles.count; piece++) {
        kerbs += expect_one_closed_surface(city, ground_piece(&tiles, piece), "metro");
    }
    cr_expect_gt(kerbs, 100);
    city_destroy(city);
}

Test(ground_model, so_has_the_pavement_of_a_turned_building_across_tiles) {
    City *city = sample_city(SAMPLE_CITIES[0], 1);
    Entry entry = {.x = 124, .z = 126, .angle = 33};
    cr_assert(plan_reset(&entry.plan, 8, 6, 1));
    *plan_at(&entry.plan, 0, 1, 1) = CELL_FLOOR;
    cr_assert(city_store(city, &entry, NULL));
    GroundPieces tiles = ground_pieces(city, (CellRect){116, 116, 24, 24});
    cr_assert_eq(tiles.count, 4);
    for (size_t piece = 0; piece < tiles.count; piece++) {
        expect_one_closed_surface(city, ground_piece(&tiles, piece), "turned");
    }
    plan_free(&entry.plan);
    city_destroy(city);
}

Test(ground_model, each_place_has_the_material_that_the_viewer_shows) {
    City *city = metro(500);
    CellRect piece = {256, 256, TILE_CELLS, TILE_CELLS};
    Ground ground = {0};
    cr_assert(ground_model_build(&built, city, piece) &&
              city_ground(city, 2, 2, GROUND_FINE, &ground));
    uint64_t seen = 0;
    for (uint64_t i = 0; i < 400; i++) {
        PointXZ at = random_place(piece, mix(0, i));
        int shown = shown_material(&ground, (PointXZ){at.x * 100, at.z * 100});
        Crossings surface = surface_at(at.x, at.z);
        bool road = surface.material == MATERIAL_ASPHALT || surface.material == MATERIAL_MARKING;
        cr_expect(surface.count > 0 && (shown < 0 ? road : surface.material == shown), "%g,%g",
                  at.x, at.z);
        seen |= UINT64_C(1) << surface.material;
    }
    cr_expect(seen >> MATERIAL_WATER & seen >> MATERIAL_GRASS & seen >> MATERIAL_ASPHALT & 1);
    ground_free(&ground);
    city_destroy(city);
}

// The first avenue runs from 300 to 312 m, and so does the one that crosses it.
Test(ground_model, an_avenue_is_marked_as_the_shader_marks_it) {
    static const struct {
        double x, z;
        bool painted;
    } PLACES[] = {
        {306.14, 200, true}, {306, 200, false},      {300.2, 200, true},  {301, 200, false},
        {303, 201, true},    {303, 204, false},      {306.5, 314, true},  {307, 314, false},
        {308, 317.5, true},  {304, 317.5, false},    {304, 294.5, true},  {317.5, 304, true},
        {317.5, 308, false}, {306.14, 306.1, false}, {200, 305.86, true},
    };
    City *city = sample_city(SAMPLE_CITIES[0], 1);
    cr_assert(ground_model_build(&built, city, (CellRect){0, 0, TILE_CELLS, TILE_CELLS}));
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        Crossings surface = surface_at(PLACES[i].x + 0.003, PLACES[i].z + 0.001);
        cr_expect(surface.count == 1 && fabs(surface.y + 0.12) < 1e-6 &&
                      surface.material == (PLACES[i].painted ? MATERIAL_MARKING : MATERIAL_ASPHALT),
                  "%g,%g", PLACES[i].x, PLACES[i].z);
    }
    city_destroy(city);
}

Test(ground_model, a_scaled_shape_is_about_as_large_as_its_prop) {
    Model model = {0};
    for (uint64_t random = 0; random <= TREE_LOOKS; random++) {
        Prop prop = {
            random < TREE_LOOKS ? PROP_TREE : PROP_LAMP, 100, 200, 450, 1200, .random = random};
        PropInstance instance = prop_instance(&prop, &(Terrain){0}, (PointXZ){0, 0});
        cr_assert(model_build_prop(&model, instance.shape));
        double top = 0, reach = 0;
        for (size_t i = 0; i < model.vertices.count; i++) {
            Vec3 at = model_position(&model.vertices.items[i]);
            top = max_real(top, at.y * instance.scale.y);
            reach = max_real(reach, hypot(at.x * instance.scale.x, at.z * instance.scale.z));
        }
        cr_expect(top > 10.5 && top < 13 && reach > 2.4 && reach < 5.5, "%g, %g", top, reach);
    }
    model_free(&model);
}
