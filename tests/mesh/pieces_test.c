// What must hold of every building's triangles, judged by ray casts and plane geometry.
#include "base/hash.h"
#include "base/numbers.h"
#include "mesh/model.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

enum { SPECIMENS = 24, RAYS = 250 };

// In turn: generated, scribbled with a whole outline, and scribbled with walls missing.
static Specimen nth_specimen(uint32_t n) {
    return n % 3 == 0 ? specimen_generated(n, 8, 5)
                      : specimen_scribbled(n, 3, 3, 4, n % 3 == 1 ? 100 : 70);
}

static MeshOptions nth_options(int n) {
    return (MeshOptions){
        .merge = n % 3, .detail = n / 3 % 3, .unsealed = n / 9 % 2, .storey_limit = n / 18 * 2};
}
enum { OPTION_SETS = 36 };

static bool faces_as_it_says(const Triangle *triangle) {
    Vec3 facing = FACING_NORMALS[surface_facing(triangle->last.surface)];
    Vec3 normal = vec3_unit(triangle->normal);
    if (!triangle->last.extra || surface_material(triangle->last.surface) >= MATERIAL_FACADE) {
        return vec3_dot(normal, facing) > 1 - 1e-12;
    }
    return vec3_dot(normal, facing) > 0.4 &&
           vec3_dot(normal, FACING_NORMALS[triangle->last.extra - 1]) > 0.4;
}

static bool within(Vec3 point, Lot lot, int margin) {
    return point.x >= -margin && point.x <= lot.width * CELL_CM + margin && point.z >= -margin &&
           point.z <= lot.depth * CELL_CM + margin && point.y >= -2 &&
           point.y <= building_top_cm(lot.floors);
}

static void check_triangles(const Specimen *specimen, MeshOptions options) {
    Solid solid = solid_of(specimen, options);
    for (size_t i = 0; i < solid.triangles.count; i++) {
        const Triangle *triangle = &solid.triangles.items[i];
        bool sound = faces_as_it_says(triangle);
        for (int k = 0; k < 3; k++) {
            sound &= within(triangle->corners[k], specimen->building.lot,
                            specimen->building.edited ? WALL_CM / 2 : 0);
        }
        if (!sound) {
            cr_assert_fail("a %s at %g,%g,%g", PIECE_TEMPLATES[triangle->kind].name,
                           triangle->corners[0].x, triangle->corners[0].y, triangle->corners[0].z);
        }
    }
    solid_free(&solid);
}

Test(pieces, triangles_have_area_wind_outwards_and_keep_to_the_lot) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        for (int set = 0; set < OPTION_SETS; set++) {
            check_triangles(&specimen, nth_options(set));
        }
        specimen_free(&specimen);
    }
}

Test(pieces, the_largest_and_smallest_plans_mesh) {
    Specimen specimens[] = {specimen_scribbled(1, MAX_LOT_CELLS, MAX_LOT_CELLS, 1, 80),
                            specimen_scribbled(2, 1, 1, MAX_FLOORS, 80),
                            specimen_scribbled(3, MAX_LOT_CELLS, 1, 3, 100),
                            specimen_drawn(1, 1, (const char *[]){"\n", NULL}),
                            specimen_generated(5, MAX_LOT_CELLS, 3),
                            specimen_generated(6, 1, MAX_FLOORS)};
    for (size_t i = 0; i < COUNT_OF(specimens); i++) {
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            check_triangles(&specimens[i], (MeshOptions){.merge = merge, .detail = DETAIL_FULL});
        }
        specimen_free(&specimens[i]);
    }
}

static Ray nth_ray(const Specimen *specimen, uint32_t n, int ray, bool indoors) {
    uint64_t seed = mix(n, (uint64_t)ray);
    return indoors && ray % 2 ? ray_from_a_cell(specimen, seed) : ray_from_outside(specimen, seed);
}

static int count_hollows(const Specimen *specimen, const Solid *solid, uint32_t n, bool indoors) {
    int hollows = 0;
    for (int i = 0; i < RAYS; i++) {
        Ray ray = nth_ray(specimen, n, i, indoors);
        SelectionContext sight = solid_sight(solid, ray);
        hollows += sight.hollow != NULL;
    }
    return hollows;
}

// Unsealed, so that no backing can hide a gap, and no one-sided lip passes for one.
Test(pieces, no_ray_finds_a_way_into_a_wall_or_slab) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            for (Detail detail = DETAIL_SHELL; detail <= DETAIL_FULL; detail++) {
                Solid solid = solid_of(&specimen, (MeshOptions){merge, detail, .unsealed = true});
                cr_expect_eq(count_hollows(&specimen, &solid, n, detail == DETAIL_FULL), 0,
                             "specimen %u, merge %d, detail %d", n, merge, detail);
                solid_free(&solid);
            }
        }
        specimen_free(&specimen);
    }
}

Test(pieces, the_ray_check_notices_a_missing_wall) {
    Specimen specimen = specimen_generated(0, 3, 2);
    Solid solid = solid_of(&specimen, (MeshOptions){MERGE_RUNS, DETAIL_SHELL, .unsealed = true});
    size_t kept = 0;
    for (size_t i = 0; i < solid.triangles.count; i++) {
        if (surface_facing(solid.triangles.items[i].last.surface) != FACING_NEG_X) {
            solid.triangles.items[kept++] = solid.triangles.items[i];
        }
    }
    solid.triangles.count = kept;
    cr_assert_gt(count_hollows(&specimen, &solid, 0, false), 0);
    solid_free(&solid);
    specimen_free(&specimen);
}

static bool same_sight(SelectionContext a, SelectionContext b) {
    if (!a.seen || !b.seen) {
        return a.seen == b.seen;
    }
    return fabs(a.distance - b.distance) < 1e-6 && a.seen->last.surface == b.seen->last.surface &&
           a.seen->last.extra == b.seen->last.extra;
}

// Per thousand rays.
static double differences(MeshOptions first, MeshOptions second) {
    bool indoors = first.detail == DETAIL_FULL && second.detail == DETAIL_FULL;
    int count = 0;
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        Solid a = solid_of(&specimen, first);
        Solid b = solid_of(&specimen, second);
        for (int i = 0; i < RAYS; i++) {
            Ray ray = nth_ray(&specimen, n, i, indoors);
            count += !same_sight(solid_sight(&a, ray), solid_sight(&b, ray));
        }
        solid_free(&a);
        solid_free(&b);
        specimen_free(&specimen);
    }
    return 1000.0 * count / (SPECIMENS * RAYS);
}

Test(pieces, merge_levels_show_the_same_surfaces) {
    MeshOptions none = {MERGE_NONE, DETAIL_FULL, .unsealed = true};
    cr_expect_eq(differences(none, (MeshOptions){MERGE_RUNS, DETAIL_FULL, .unsealed = true}), 0);
    cr_expect_eq(differences(none, (MeshOptions){MERGE_FULL, DETAIL_FULL, .unsealed = true}), 0);
}

Test(pieces, merge_levels_show_the_same_cutaway) {
    cr_expect_eq(differences((MeshOptions){MERGE_NONE, DETAIL_FULL, 2, .unsealed = true},
                             (MeshOptions){MERGE_FULL, DETAIL_FULL, 2, .unsealed = true}),
                 0);
}

// The rays crowd round the joints, so this is far more than a picture would show.
Test(pieces, seals_are_all_but_invisible) {
    for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
        cr_expect_lt(differences((MeshOptions){merge, DETAIL_FULL, .unsealed = true},
                                 (MeshOptions){merge, DETAIL_FULL, .unsealed = false}),
                     3);
    }
}

Test(pieces, a_shell_looks_like_the_full_building_from_outside) {
    cr_expect_eq(differences((MeshOptions){.merge = MERGE_FULL, .detail = DETAIL_SHELL},
                             (MeshOptions){.merge = MERGE_FULL, .detail = DETAIL_FULL}),
                 0);
}

static bool separated_by_an_edge(const Triangle *a, const Triangle *b) {
    for (int k = 0; k < 3; k++) {
        Vec3 inward = vec3_cross(a->normal, vec3_sub(a->corners[(k + 1) % 3], a->corners[k]));
        bool all_outside = true;
        for (int j = 0; j < 3; j++) {
            all_outside &= vec3_dot(inward, vec3_sub(b->corners[j], a->corners[k])) <= 0;
        }
        if (all_outside) {
            return true;
        }
    }
    return false;
}

static double plane_key(const Triangle *triangle) {
    Facing facing = surface_facing(triangle->last.surface);
    return triangle->last.extra && surface_material(triangle->last.surface) < MATERIAL_FACADE
               ? INFINITY
               : 1e6 * facing + vec3_dot(FACING_NORMALS[facing], triangle->corners[0]);
}

static int by_plane(const void *a, const void *b) {
    return (plane_key(a) > plane_key(b)) - (plane_key(a) < plane_key(b));
}

// A stairwell's rim may overlap a terrace, but only inside the wall that stands between them.
static bool can_fight(const Triangle *a, const Triangle *b) {
    return a->last.surface != b->last.surface && a->kind != PIECE_WELL && b->kind != PIECE_WELL;
}

// Of square faces that look the same way; with `unlike`, only those of different materials.
static int count_overlaps(Solid *solid, bool unlike) {
    Triangle *all = solid->triangles.items;
    qsort(all, solid->triangles.count, sizeof *all, by_plane);
    int overlaps = 0;
    for (size_t i = 0; i < solid->triangles.count && plane_key(&all[i]) < INFINITY; i++) {
        for (size_t j = i + 1; j < solid->triangles.count && !by_plane(&all[i], &all[j]); j++) {
            bool overlap = (!unlike || can_fight(&all[i], &all[j])) &&
                           !separated_by_an_edge(&all[i], &all[j]) &&
                           !separated_by_an_edge(&all[j], &all[i]);
            overlaps += overlap;
        }
    }
    return overlaps;
}

Test(pieces, unsealed_segments_have_no_overlapping_coplanar_faces) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        for (int set = 0; set < 6; set++) {
            Solid solid = solid_of(&specimen, (MeshOptions){set % 2, set / 2, .unsealed = true});
            cr_expect_eq(count_overlaps(&solid, false), 0, "specimen %u, set %d", n, set);
            solid_free(&solid);
        }
        specimen_free(&specimen);
    }
}

Test(pieces, faces_of_different_materials_never_fight) {
    for (uint32_t n = 0; n < SPECIMENS; n += 3) {
        Specimen specimen = nth_specimen(n);
        for (int set = 0; set < 9; set++) {
            Solid solid = solid_of(&specimen, nth_options(set));
            cr_expect_eq(count_overlaps(&solid, true), 0, "specimen %u, set %d", n, set);
            solid_free(&solid);
        }
        specimen_free(&specimen);
    }
}
