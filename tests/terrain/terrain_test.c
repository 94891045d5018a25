// Properties of seeded, rough terrains.
#include "base/convex.h"
#include "terrain/drape.h"
#include "view/land_selection.h"

#include <criterion/criterion.h>

enum { SEEDS = 3, SIDE = 3 * TILE_METRES };

static Terrain terrain;

static void free_terrain(void) {
    terrain_free(&terrain);
}

TestSuite(terrain, .fini = free_terrain);

static double between(uint64_t seed, int draw, double low, double high) {
    return lerp(low, high, pick(mix(seed, (uint64_t)draw), 0, 1000000) / 1e6);
}

// Waves with a cliff, a plateau and spikes, from below the sea to high in the mountains.
static void make_terrain(uint64_t seed) {
    terrain_free(&terrain);
    cr_assert(terrain_init(&terrain, &(TerrainDesc){SIDE, SIDE, 6, 192, 200000, 200000}));
    for (int i = 0; i < 2; i++) {
        HeightGrid *grid = i ? &terrain.outer.grid : &terrain.inner.grid;
        for (int post = 0; post < grid->columns * grid->rows; post++) {
            int column = post % grid->columns, row = post / grid->columns;
            double x = grid->x + column * grid->step, z = grid->z + row * grid->step;
            double wave = 90 * sin(x / 310 + (double)seed) * cos(z / 170) + 4 * sin((x + z) / 23);
            double spike = mix(seed, (uint64_t)post) % 200 == 0 ? 3 : 0;
            grid->heights[post] = (float)(4000.0 * (double)seed - 350 + min_real(wave, 50) + spike +
                                          (x + 2 * z > 1500 ? 30 : 0));
        }
    }
    terrain_finish(&terrain);
}

static PointXZ place_for(uint64_t seed, int draw) {
    return (PointXZ){between(seed, 2 * draw, 0, SIDE), between(seed, 2 * draw + 1, 0, SIDE)};
}

Test(terrain, ranges_hold_every_height_and_rays_stop_at_the_surface) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        make_terrain(seed);
        for (int i = 0; i < 100; i++) {
            PointXZ from = place_for(seed, 2 * i), to = place_for(seed, 2 * i + 1);
            HeightRange box = terrain_range(&terrain, xz_min(from, to), xz_max(from, to));
            HeightRange line = terrain_range_along(&terrain, from, to);
            cr_assert(box.low <= line.low + 0.01 && line.high <= box.high + 0.01);
            for (int n = 0; n <= 200; n++) {
                double height =
                    terrain_height(&terrain, xz_step(from, xz_sub(to, from), n / 200.0));
                cr_assert(line.low - 0.01 <= height && height <= line.high + 0.01);
            }
            Vec3 eye = {from.x, terrain_height(&terrain, from) + 40, from.z};
            Vec3 goal = {to.x, terrain_height(&terrain, to) - 2, to.z};
            Vec3 way = vec3_unit(vec3_sub(goal, eye));
            double distance = terrain_ray_distance(&terrain, eye, way, 1e6);
            cr_assert_lt(distance, vec3_length(vec3_sub(goal, eye)));
            Vec3 hit = vec3_add(eye, vec3_scale(way, distance));
            cr_assert_float_eq(hit.y, terrain_height(&terrain, (PointXZ){hit.x, hit.z}), 1e-3);
        }
    }
}

typedef struct DrapeCheck {
    double area, furthest, furthest_on_edge;
} DrapeCheck;

static bool check_piece(void *context, const Vec3 *corners, int count) {
    DrapeCheck *check = context;
    for (int i = 0; i < count; i++) {
        Vec3 from = corners[i], to = corners[(i + 1) % count];
        Vec3 at = vec3_lerp(from, to, 0.37);
        double off = fabs(
            at.y - terrain_height(&terrain, (PointXZ){TILE_METRES + at.x, TILE_METRES + at.z}));
        bool on_edge =
            fabs(remainder(at.x, TILE_METRES)) < 1e-6 || fabs(remainder(at.z, TILE_METRES)) < 1e-6;
        check->furthest = max_real(check->furthest, off);
        check->furthest_on_edge = max_real(check->furthest_on_edge, on_edge ? off : 0);
        check->area += (from.z * to.x - from.x * to.z) / 2;
    }
    return true;
}

Test(terrain, draped_ground_is_whole_and_tiles_meet_at_any_detail) {
    const Vec3 tile[] = {
        {0, 0, 0}, {0, 0, TILE_METRES}, {TILE_METRES, 0, TILE_METRES}, {TILE_METRES, 0, 0}};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        make_terrain(seed);
        for (int tolerance = 0; tolerance <= 400; tolerance += 200) {
            DrapeCheck check = {0};
            Drape drape = {&terrain, {TILE_METRES, TILE_METRES}, tolerance, check_piece, &check};
            cr_assert(drape_polygon(&drape, tile, 4));
            cr_expect_float_eq(check.area, TILE_METRES * TILE_METRES, 1e-3);
            cr_expect_lt(check.furthest, tolerance / 100.0 + (tolerance ? 0.1 : 0.005));
            cr_expect_lt(check.furthest_on_edge, 0.005);
        }
    }
}

static uint64_t edge_key(const LandVertex *from, const LandVertex *to) {
    return mix(hash_bytes(0, from, sizeof *from), hash_bytes(1, to, sizeof *to));
}

Test(terrain, the_land_has_no_crack_between_its_levels_of_detail) {
    LandMesh mesh = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        make_terrain(seed);
        PointXZ at = place_for(seed, 0);
        Vec3 eye = {at.x, terrain_height(&terrain, at) + 2 + 300 * (double)seed, at.z};
        Lens lens = lens_from(&(Camera){eye, {0, 0, 0}, 60}, 320, 180);
        cr_assert(select_land_detail(&mesh, &terrain, &lens));
        cr_assert_gt(mesh.indices.count, 10000);
        // Each edge is run once in each direction, but where the mesh ends on the plain.
        uint64_t unmatched = 0;
        for (size_t i = 0; i < mesh.indices.count; i++) {
            const LandVertex *from = &mesh.vertices.items[mesh.indices.items[i]];
            const LandVertex *to =
                &mesh.vertices.items[mesh.indices.items[i - i % 3 + (i + 1) % 3]];
            if (from->position[1] != terrain.range.low || to->position[1] != terrain.range.low) {
                unmatched += edge_key(from, to) - edge_key(to, from);
            }
            Vec3 middle = {mesh.origin.x + (from->position[0] + to->position[0]) / 2,
                           (from->position[1] + to->position[1]) / 2,
                           mesh.origin.z + (from->position[2] + to->position[2]) / 2};
            double off = fabs(middle.y - terrain_height(&terrain, (PointXZ){middle.x, middle.z}));
            cr_assert_leq(off - 0.1,
                          LAND_ERROR_PIXELS * vec3_length(vec3_sub(middle, eye)) / lens.focal);
        }
        cr_expect_eq(unmatched, 0);
    }
    land_mesh_free(&mesh);
}
