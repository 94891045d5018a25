// What must hold of the triangles of any footprint, under every roof.
#include "base/hash.h"
#include "base/sample_polygons.h"
#include "building/footprint.h"
#include "building/roof.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

enum { SAMPLES = SAMPLE_KINDS * ROOF_SHAPE_COUNT * 2, RAYS = 60 };

typedef struct FootprintSpecimen {
    SamplePolygon sample;
    int32_t party_heights[MAX_SAMPLE_POINTS];
    Footprint footprint;
    Proxy proxy;
    Specimen specimen;
    bool valid; // its rings do not cross
} FootprintSpecimen;

static void finish_specimen(FootprintSpecimen *made, int style) {
    made->proxy = (Proxy){.bounds = footprint_bounds(&made->footprint)};
    made->specimen = (Specimen){.building = {.lot = {7039, 129, 30, 30, 1},
                                             .look.style = (uint8_t)style,
                                             .footprint = &made->footprint,
                                             .proxy = &made->proxy}};
}

static void make_specimen(int n, FootprintSpecimen *made) {
    uint64_t bits = mix(7, (uint64_t)n), more = mix(bits, 0);
    SampleKind kind = n % SAMPLE_KINDS;
    RoofShape shape = n / SAMPLE_KINDS % ROOF_SHAPE_COUNT;
    sample_polygon(kind, (uint64_t)n, &made->sample);
    int storeys = pick(bits, 1, 4), underside = bits >> 61 == 0 ? pick(more, 50, 900) : 0;
    made->valid = kind != SAMPLE_CROSSING;
    made->footprint = (Footprint){
        .polygon = made->sample.polygon,
        .party_heights = made->party_heights,
        .underside = underside,
        .eaves = underside + storeys * pick(bits >> 21, 230, 450),
        .roof_height = shape == ROOF_FLAT ? 0 : pick(more >> 21, 10, 900),
        .roof_direction = (int16_t)(more >> 62 == 0 ? pick(bits >> 40, 0, 359) : ANY_DIRECTION),
        .roof_material = MATERIAL_SLATE,
        .storeys = (uint8_t)storeys,
        .roof_shape = (uint8_t)shape,
        .ridge_across = (more >> 59 & 3) == 0,
        .windows = n % 3 ? 0xFF : 0x6D,
    };
    for (uint64_t edge = 0; edge < MAX_SAMPLE_POINTS; edge++) {
        made->party_heights[edge] = max_int(pick(mix(bits, edge), -3000, 1500), 0);
    }
    finish_specimen(made, n % STYLE_COUNT);
}

// Shells at each merge level, then boxes; sealed, then not.
enum { OPTION_SETS = 8 };
static MeshOptions nth_options(int set) {
    return (MeshOptions){.merge = set % 4 % 3,
                         .detail = set % 4 == 3 ? DETAIL_BOX : DETAIL_SHELL,
                         .unsealed = set / 4};
}

static double clearance_of(const Footprint *footprint, Vec3 point) {
    return polygon_clearance(&footprint->polygon, (PointXZ){point.x, point.z});
}

static Vec3 middle_of(const Triangle *triangle) {
    return vec3_scale(
        vec3_add(vec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]),
        1 / 3.0);
}

static bool keeps_within(const Footprint *footprint, const Triangle *triangle) {
    bool pitched = footprint->roof_height > 0 && !roof_is_peaked(footprint->roof_shape);
    bool eaves =
        (pitched || footprint->roof_shape == ROOF_PYRAMIDAL) && triangle->kind >= PIECE_QUADRANGLE;
    bool within = true;
    for (int k = 0; k < 4; k++) {
        Vec3 point = k < 3 ? triangle->corners[k] : middle_of(triangle);
        double margin = eaves ? EAVES_REACH_CM : 3.5;
        within &= clearance_of(footprint, point) > -margin &&
                  point.y > footprint->underside - 1.5 &&
                  point.y < footprint->eaves + footprint->roof_height + 3;
    }
    return within;
}

Test(footprint_mesh, only_eaves_pass_the_footprint_and_the_top_is_true) {
    for (int n = 0; n < SAMPLES; n++) {
        FootprintSpecimen made;
        make_specimen(n, &made);
        for (int set = 0; set < OPTION_SETS; set++) {
            Solid solid = solid_of(&made.specimen, nth_options(set));
            double top = 0;
            for (size_t i = 0; i < solid.triangles.count && made.valid; i++) {
                const Triangle *triangle = &solid.triangles.items[i];
                if (!keeps_within(&made.footprint, triangle)) {
                    cr_assert_fail("sample %d, set %d: a %s at %g,%g,%g", n, set,
                                   PIECE_TEMPLATES[triangle->kind].name, triangle->corners[0].x,
                                   triangle->corners[0].y, triangle->corners[0].z);
                }
                for (int k = 0; k < 3; k++) {
                    top = max_real(top, triangle->corners[k].y);
                }
            }
            if (made.valid && n % SAMPLE_KINDS != SAMPLE_SLIVER) {
                cr_expect_float_eq(top, made.footprint.eaves + made.footprint.roof_height, 4,
                                   "sample %d, set %d: %g", n, set, top);
            }
            solid_free(&solid);
        }
    }
}

// From far away to a point of the walls' solid, which lies just inside a corner if `at_joint`.
static bool aim_inside(const Footprint *footprint, uint64_t bits, bool at_joint, Ray *ray,
                       double *reach) {
    uint64_t more = mix(bits, 0), most = mix(bits, 1);
    uint32_t corner = (uint32_t)pick(bits, 0, (int)polygon_point_count(&footprint->polygon) - 1);
    int spread = at_joint ? 60 : 4000;
    Vec3 target = {
        footprint->polygon.points[corner].x + pick(more, -spread, spread) / 10.1,
        lerp(footprint->underside + 3, footprint->eaves - 3, pick(more >> 21, 0, 999) / 999.0),
        footprint->polygon.points[corner].z + pick(more >> 42, -spread, spread) / 10.1};
    target.y = min_real(target.y, footprint->eaves - 100);
    double bearing = pick(most, 0, 62830) / 1e4;
    Vec3 from = {target.x + 2 * SAMPLE_SIDE_CM * cos(bearing), pick(most >> 21, 10, 20000),
                 target.z + 2 * SAMPLE_SIDE_CM * sin(bearing)};
    *reach = vec3_length(vec3_sub(target, from));
    *ray = (Ray){from, vec3_unit(vec3_sub(target, from))};
    return clearance_of(footprint, target) > (at_joint ? 1.5 : WALL_CM);
}

// Unsealed, a ray must stop before it is well inside, so no lining can pass for a wall.
static int count_leaks(const FootprintSpecimen *made, const Solid *solid, int n, bool sealed) {
    int leaks = 0;
    for (int i = 0; i < RAYS; i++) {
        Ray ray;
        double reach;
        if (aim_inside(&made->footprint, mix((uint64_t)n, (uint64_t)i), sealed, &ray, &reach)) {
            SelectionContext sight = solid_sight(solid, ray);
            leaks += !sight.seen || (!sealed && sight.distance > reach);
        }
    }
    return leaks;
}

Test(footprint_mesh, no_ray_passes_through_a_wall_a_roof_or_a_joint) {
    for (int n = 0; n < SAMPLES; n++) {
        FootprintSpecimen made;
        make_specimen(n, &made);
        for (int set = 0; set < OPTION_SETS && made.valid; set++) {
            Solid solid = solid_of(&made.specimen, nth_options(set));
            cr_expect_eq(count_leaks(&made, &solid, n, !nth_options(set).unsealed), 0,
                         "sample %d, set %d", n, set);
            solid_free(&solid);
        }
    }
}

Test(footprint_mesh, the_ray_check_notices_missing_walls) {
    FootprintSpecimen made;
    make_specimen(SAMPLE_WINGED, &made);
    Solid solid =
        solid_of(&made.specimen, (MeshOptions){MERGE_RUNS, DETAIL_SHELL, .unsealed = true});
    solid.triangles.count /= 4;
    cr_expect_gt(count_leaks(&made, &solid, 0, false), 0);
    solid_free(&solid);
}

// Rounding to centimetres leaves hairlines between faces that overlap, so a few rays find them.
Test(footprint_mesh, roofs_are_closed) {
    int rays = 0, hollows = 0;
    for (int n = 0; n < SAMPLES; n++) {
        FootprintSpecimen made;
        make_specimen(n, &made);
        Solid solid =
            solid_of(&made.specimen, (MeshOptions){MERGE_FULL, n % 5 ? DETAIL_SHELL : DETAIL_BOX,
                                                   .unsealed = true});
        for (int i = 0; i < RAYS && made.valid; i++) {
            Ray ray;
            double reach;
            aim_inside(&made.footprint, mix((uint64_t)n, (uint64_t)i), false, &ray, &reach);
            Vec3 target = vec3_add(ray.from, vec3_scale(ray.direction, reach));
            target.y =
                made.footprint.eaves - 50 + (made.footprint.roof_height + 50) * (i + 0.5) / RAYS;
            ray.direction = vec3_unit(vec3_sub(target, ray.from));
            SelectionContext sight = solid_sight(&solid, ray);
            rays += sight.seen != NULL;
            hollows += sight.hollow != NULL;
        }
        solid_free(&solid);
    }
    cr_expect(rays > 2000 && hollows < rays / 500, "%d of %d", hollows, rays);
}

static bool shows_opening(const Triangle *seen) {
    Material material = surface_material(seen->last.surface);
    return material == MATERIAL_GLASS || material == MATERIAL_DOOR ||
           (material >= MATERIAL_FACADE && seen->last.extra != facade_pack(0, NO_ENTRANCE));
}

Test(footprint_mesh, a_party_wall_is_blank_up_to_its_neighbour_and_no_further) {
    int above = 0;
    for (int n = 0; n < SAMPLES; n += 3) {
        FootprintSpecimen made;
        make_specimen(n, &made);
        const Polygon *polygon = &made.footprint.polygon;
        Solid solid =
            solid_of(&made.specimen, (MeshOptions){.merge = n / 3 % 3, .detail = DETAIL_SHELL});
        for (uint64_t i = 0; i < 4 * RAYS && made.valid; i++) {
            uint64_t bits = mix((uint64_t)n, i);
            uint32_t edge = (uint32_t)pick(bits, 0, (int)polygon_point_count(polygon) - 1);
            PointXZ from = xz_of(polygon->points[edge]);
            PointXZ step = xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]), from);
            PointXZ inward = xz_left(xz_unit(step));
            PointXZ at = xz_step(xz_step(from, step, pick(bits >> 21, 5, 95) / 100.0), inward, -1);
            double y = pick(bits >> 42, made.footprint.underside, made.footprint.eaves - 1) + 0.5;
            SelectionContext sight =
                solid_sight(&solid, (Ray){{at.x, y, at.z}, {inward.x, 0, inward.z}});
            bool opening = sight.seen && sight.distance < WALL_CM && shows_opening(sight.seen);
            if (opening && y < made.party_heights[edge]) {
                cr_assert_fail("sample %d, edge %u", n, edge);
            }
            above += opening && made.party_heights[edge] > 0;
        }
        solid_free(&solid);
    }
    cr_expect_gt(above, 20);
}

Test(footprint_mesh, merge_levels_show_the_same_surfaces_and_estimates_are_close) {
    double counted[4] = {0}, estimated[4] = {0};
    for (int n = 0; n < SAMPLES; n++) {
        FootprintSpecimen made;
        make_specimen(n, &made);
        Solid solids[4];
        for (int set = 0; set < 4; set++) {
            MeshOptions options = nth_options(set);
            solids[set] = solid_of(&made.specimen, options);
            counted[set] += (double)solids[set].triangles.count;
            estimated[set] += (double)estimate_triangles(&made.specimen.building, &options);
        }
        for (int i = 0; i < RAYS / 4 && made.valid; i++) {
            Ray ray;
            double reach;
            aim_inside(&made.footprint, mix((uint64_t)n, (uint64_t)i), false, &ray, &reach);
            SelectionContext none = solid_sight(&solids[MERGE_NONE], ray);
            SelectionContext merged = solid_sight(&solids[MERGE_RUNS + i % 2], ray);
            cr_assert(!none.seen == !merged.seen, "sample %d", n);
            cr_assert(!none.seen || (none.seen->last.surface == merged.seen->last.surface &&
                                     fabs(none.distance - merged.distance) < 0.01),
                      "sample %d", n);
        }
        for (int set = 0; set < 4; set++) {
            solid_free(&solids[set]);
        }
    }
    for (int set = 0; set < 4; set++) {
        double ratio = estimated[set] / counted[set];
        cr_expect(ratio > 0.85 && ratio < 1.6, "set %d is estimated at %.2f times", set, ratio);
    }
}

Test(footprint_mesh, the_largest_footprint_keeps_its_shape) {
    static const PointCm POINTS[] = {{-500, 0}, {-500, 90000}, {150000, 90000}, {150000, 0}};
    FootprintSpecimen made = {.footprint = {.polygon = {POINTS, (uint32_t[]){4}, 1},
                                            .eaves = MAX_FOOTPRINT_HEIGHT_CM,
                                            .storeys = MAX_FLOORS,
                                            .roof_direction = ANY_DIRECTION,
                                            .windows = 0xFF}};
    finish_specimen(&made, STYLE_CURTAIN);
    for (Detail detail = DETAIL_BOX; detail <= DETAIL_SHELL; detail++) {
        Solid solid =
            solid_of(&made.specimen, (MeshOptions){.merge = MERGE_FULL, .detail = detail});
        for (int i = 0; i < 20; i++) {
            SelectionContext down =
                solid_sight(&solid, (Ray){{7400.5 * i, 2e5, 4400.5 * i + 99}, {0, -1, 0}});
            SelectionContext north =
                solid_sight(&solid, (Ray){{7400.5 * i, 5250.5 * i + 9, 1e5}, {0, 0, -1}});
            cr_expect_float_eq(down.distance, 1e5, 30);
            cr_expect_float_eq(north.distance, 1e4, WALL_CM);
        }
        solid_free(&solid);
    }
}

Test(footprint_mesh, a_canopy_is_a_slab_on_posts_and_a_cutaway_is_flat) {
    static const PointCm POINTS[] = {{0, 0}, {0, 1000}, {2000, 1000}, {2000, 0}};
    FootprintSpecimen made = {.footprint = {.polygon = {POINTS, (uint32_t[]){4}, 1},
                                            .eaves = 900,
                                            .roof_height = 300,
                                            .roof_shape = ROOF_GABLED,
                                            .storeys = 3,
                                            .roof_direction = ANY_DIRECTION}};
    finish_specimen(&made, STYLE_SHED);
    Solid cut = solid_of(&made.specimen, (MeshOptions){.detail = DETAIL_BOX, .storey_limit = 2});
    cr_expect_float_eq(solid_sight(&cut, (Ray){{990, 2000, 490}, {0, -1, 0}}).distance, 1400, 0.1);
    made.footprint.canopy = true;
    Solid canopy = solid_of(&made.specimen, (MeshOptions){.detail = DETAIL_SHELL});
    cr_expect_null(solid_sight(&canopy, (Ray){{990, 200, 3000}, {0, 0, -1}}).seen);
    cr_expect_not_null(solid_sight(&canopy, (Ray){{45, 200, 3000}, {0, 0, -1}}).seen);
    cr_expect_float_eq(solid_sight(&canopy, (Ray){{990, 0, 490}, {0, 1, 0}}).distance,
                       900 - CANOPY_CM, 0.1);
    solid_free(&cut);
    solid_free(&canopy);
}
