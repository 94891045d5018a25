// How merge and detail levels relate to each other.
#include "base/hash.h"
#include "building/stairs.h"
#include "mesh/model.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

enum { SPECIMENS = 40 };

static Specimen default_sized(uint32_t seed) {
    return specimen_generated(seed, 19, 19);
}

static size_t count_triangles(const Specimen *specimen, MeshOptions options) {
    Solid solid = solid_of(specimen, options);
    size_t count = solid.triangles.count;
    solid_free(&solid);
    return count;
}

static size_t count_pieces(const Solid *solid, PieceKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < solid->pieces.count; i++) {
        count += solid->pieces.items[i].kind == kind;
    }
    return count;
}

Test(levels, runs_join_consecutive_plain_segments_and_nothing_else) {
    Specimen hut =
        specimen_drawn(5, 1, (const char *[]){"+-+-+w+-+-+\n|. . . . .|\n+-+-+-+d+-+\n", NULL});
    Solid none = solid_of(&hut, (MeshOptions){MERGE_NONE, DETAIL_SHELL, .unsealed = true});
    Solid runs = solid_of(&hut, (MeshOptions){MERGE_RUNS, DETAIL_SHELL, .unsealed = true});
    cr_expect_eq(count_pieces(&none, PIECE_PLINTH), 10);
    cr_expect_eq(count_pieces(&runs, PIECE_PLINTH), 6);
    cr_expect_eq(count_pieces(&none, PIECE_PARAPET), 12);
    cr_expect_eq(count_pieces(&runs, PIECE_PARAPET), 4);
    size_t walls = 0;
    for (size_t i = 0; i < runs.pieces.count; i++) {
        walls += runs.pieces.items[i].starts_wall && runs.pieces.items[i].kind <= PIECE_WALL;
    }
    cr_expect_eq(walls, 4);
    for (PieceKind kind = PIECE_WINDOW; kind <= PIECE_DOOR; kind++) {
        cr_expect_eq(count_pieces(&runs, kind), count_pieces(&none, kind));
    }
    solid_free(&none);
    solid_free(&runs);
    specimen_free(&hut);
}

Test(levels, none_and_runs_have_the_same_area_of_each_surface) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen =
            n % 2 ? specimen_generated(n, 12, 6) : specimen_scribbled(n, 5, 4, 3, 90);
        double balance[8 * MATERIAL_COUNT] = {0};
        for (Merge merge = MERGE_NONE; merge <= MERGE_RUNS; merge++) {
            Solid solid = solid_of(&specimen, (MeshOptions){merge, DETAIL_FULL, .unsealed = true});
            for (size_t i = 0; i < solid.triangles.count; i++) {
                const Triangle *triangle = &solid.triangles.items[i];
                balance[triangle->last.surface] += (merge ? 1 : -1) * vec3_length(triangle->normal);
            }
            solid_free(&solid);
        }
        for (size_t surface = 0; surface < COUNT_OF(balance); surface++) {
            cr_assert_float_eq(balance[surface], 0, 1e-3, "specimen %u, surface %zu", n, surface);
        }
        specimen_free(&specimen);
    }
}

Test(levels, merge_full_has_under_a_quarter_of_the_triangles_and_estimates_are_close) {
    double counted[DETAIL_AUTO][MERGE_COUNT] = {{0}};
    double estimated[DETAIL_AUTO][MERGE_COUNT] = {{0}};
    CityOptions options = city_options_default();
    Specimen specimen = {.city = city_create(&options, NULL)};
    for (int n = 0; n < SPECIMENS; n++) {
        specimen.building = city_tile(specimen.city, 0, 0)->buildings[n];
        for (int set = 0; set < DETAIL_AUTO * MERGE_COUNT; set++) {
            MeshOptions mesh = {.merge = set % MERGE_COUNT, .detail = set / MERGE_COUNT};
            counted[mesh.detail][mesh.merge] += (double)count_triangles(&specimen, mesh);
            estimated[mesh.detail][mesh.merge] +=
                (double)estimate_triangles(&specimen.building, &mesh);
        }
    }
    specimen_free(&specimen);
    cr_expect_lt(counted[DETAIL_SHELL][MERGE_FULL], counted[DETAIL_SHELL][MERGE_NONE] / 5);
    for (int set = 0; set < DETAIL_AUTO * MERGE_COUNT; set++) {
        double ratio = estimated[set / MERGE_COUNT][set % MERGE_COUNT] /
                       counted[set / MERGE_COUNT][set % MERGE_COUNT];
        cr_expect(ratio > 0.85 && ratio < 1.35, "set %d is estimated at %.2f times", set, ratio);
    }
}

Test(levels, no_template_takes_more_than_40_bytes_a_triangle) {
    for (int kind = PIECE_PLINTH; kind < PIECE_TRIANGLE; kind++) { // a lone one shares no corner
        const PieceTemplate *template = &PIECE_TEMPLATES[kind];
        size_t bytes =
            template->vertex_count * sizeof(Vertex) + template->index_count * sizeof(uint32_t);
        cr_expect_leq(bytes, 40U * template->index_count / 3, "%s", template->name);
    }
}

Test(levels, every_style_leaves_room_for_corners_slabs_and_parapets) {
    for (const Style *style = STYLES; style < STYLES + STYLE_COUNT; style++) {
        Opening openings[] = {style->window, style->ground_window};
        for (int i = 0; i < 2; i++) {
            cr_expect_gt(CELL_CM - openings[i].width, 2 * WALL_CM + 2, "%s", style->name);
            cr_expect_gt(CELL_CM - openings[i].height, 2 * SLAB_CM + 2, "%s", style->name);
        }
        cr_expect_leq(style->parapet, (CELL_CM - style->window.height) / 2, "%s", style->name);
    }
}

// Which is what makes instancing, kind by kind, give the same pixels as drawing the list.
Test(levels, pieces_that_can_pass_behind_others_are_listed_by_kind) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen =
            n % 2 ? specimen_generated(n, 9, 5) : specimen_scribbled(n, 4, 4, 3, 90);
        MeshOptions options = {.merge = n / 2 % 3, .detail = n / 6 % 3};
        Solid solid = solid_of(&specimen, options);
        for (size_t i = 1; i < solid.pieces.count; i++) {
            PieceKind earlier = solid.pieces.items[i - 1].kind;
            PieceKind later = solid.pieces.items[i].kind;
            bool share_edges = options.merge != MERGE_FULL && earlier <= PIECE_DOORWAY &&
                               (earlier < PIECE_PARTITION) == (later < PIECE_PARTITION);
            cr_assert(earlier <= later || share_edges || options.detail == DETAIL_BOX,
                      "specimen %u, piece %zu", n, i);
        }
        solid_free(&solid);
        specimen_free(&specimen);
    }
}

// What the shader would draw at a point of a box.
static Material box_material(const Triangle *triangle, Vec3 point) {
    Vertex vertex = triangle->last;
    if (surface_material(vertex.surface) < MATERIAL_FACADE) {
        return surface_material(vertex.surface);
    }
    const Style *style = &STYLES[surface_material(vertex.surface) - MATERIAL_FACADE];
    bool along_x = surface_facing(vertex.surface) >= FACING_POS_Z;
    int cell = (int)((along_x ? point.x : point.z) / CELL_CM);
    if (point.y < CELL_CM && cell == facade_entrance(vertex.extra)) {
        return MATERIAL_DOOR;
    }
    return rhythm_has_window(vertex.extra, cell) ? MATERIAL_GLASS
           : point.y < CELL_CM                   ? style->ground_wall
                                                 : style->wall;
}

// Square on to the middle of a cell's wall.
static Ray ray_at_a_segment(Lot lot, uint64_t bits) {
    Vec3 inward = FACING_NORMALS[bits >> 62];
    Vec3 middle = {pick(bits, 0, lot.width - 1) + 0.51, pick(bits >> 21, 0, lot.floors - 1) + 0.52,
                   pick(bits >> 41, 0, lot.depth - 1) + 0.51};
    return (Ray){vec3_scale(vec3_sub(middle, vec3_scale(inward, 100)), CELL_CM), inward};
}

Test(levels, boxes_have_the_shells_outline_windows_and_door) {
    int doors = 0;
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = default_sized(n);
        Lot lot = specimen.building.lot;
        Solid shell =
            solid_of(&specimen, (MeshOptions){.merge = MERGE_FULL, .detail = DETAIL_SHELL});
        Solid box = solid_of(&specimen, (MeshOptions){.detail = DETAIL_BOX, .unsealed = n % 2});
        for (uint64_t i = 0; i < 400; i++) {
            Ray ray = ray_at_a_segment(lot, mix(n, i));
            SelectionContext real = solid_sight(&shell, ray);
            SelectionContext drawn = solid_sight(&box, ray);
            cr_assert_eq(!real.seen, !drawn.seen);
            if (real.seen) {
                Vec3 point = vec3_add(ray.from, vec3_scale(ray.direction, drawn.distance));
                Material material = surface_material(real.seen->last.surface);
                cr_assert_leq(fabs(real.distance - drawn.distance), GLASS_DEPTH_CM + 1e-6);
                cr_assert_eq(box_material(drawn.seen, point), material, "specimen %u", n);
                doors += material == MATERIAL_DOOR;
            }
        }
        solid_free(&shell);
        solid_free(&box);
        specimen_free(&specimen);
    }
    cr_assert_gt(doors, 0);
}

Test(levels, a_cutaway_shows_floors_from_above_and_nothing_higher) {
    Specimen tower =
        specimen_drawn(1, 1, (const char *[]){"+-+\n|.|\n+d+\n", "+-+\n|.|\n+-+\n", NULL});
    const struct {
        Detail detail;
        int limit;
        double x;
        Material seen;
        double y;
    } cases[] = {
        {DETAIL_FULL, 1, 150, MATERIAL_FLOOR, 0},      {DETAIL_FULL, 2, 150, MATERIAL_FLOOR, 300},
        {DETAIL_FULL, 2, 5, MATERIAL_GRANITE, 600},    {DETAIL_FULL, 3, 150, MATERIAL_ROOFING, 600},
        {DETAIL_SHELL, 1, 150, MATERIAL_ROOFING, 300},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Solid solid = solid_of(
            &tower, (MeshOptions){MERGE_FULL, cases[i].detail, .storey_limit = cases[i].limit});
        SelectionContext sight = solid_sight(&solid, (Ray){{cases[i].x, 1000, 140}, {0, -1, 0}});
        cr_assert(sight.seen);
        cr_expect_eq(surface_material(sight.seen->last.surface), cases[i].seen, "case %zu", i);
        cr_expect_float_eq(1000 - sight.distance, cases[i].y, 1e-6, "case %zu", i);
        solid_free(&solid);
    }
    specimen_free(&tower);
}

// The walker's ramp runs under the steps' noses, so a tread is up to one riser above it.
Test(levels, stairs_lie_where_the_walker_climbs) {
    const char *shafts[] = {"+d+\n|^|\n+-+\n", "+-+\n|^|\n+d+\n", "+-+\nd^|\n+-+\n",
                            "+-+\n|^d\n+-+\n"};
    for (size_t i = 0; i < COUNT_OF(shafts); i++) {
        Specimen shaft = specimen_drawn(1, 1, (const char *[]){shafts[i], "+-+\n|.|\n+-+\n", NULL});
        Solid solid = solid_of(&shaft, (MeshOptions){.merge = MERGE_RUNS, .detail = DETAIL_FULL});
        FloorStairs stairs = plan_stairs(shaft.building.edited, 0, 0, 0);
        for (int x = 25; x < 280; x += 14) {
            for (int z = 25; z < 280; z += 14) {
                double ramp =
                    100 * stairs_surface(&stairs, (PointXZ){(x + 0.5) / 100, (z + 0.5) / 100});
                ramp = ramp == 0 ? CELL_CM : ramp; // the landing above is seen first
                double tread =
                    500 - solid_sight(&solid, (Ray){{x + 0.5, 500, z + 0.5}, {0, -1, 0}}).distance;
                cr_assert(tread > ramp - 1e-6 && tread < ramp + STAIRS_RISER_CM,
                          "shaft %zu at %d,%d", i, x, z);
            }
        }
        solid_free(&solid);
        specimen_free(&shaft);
    }
}
