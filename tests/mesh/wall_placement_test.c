#include "base/hash.h"
#include "mesh/bake.h"
#include "mesh/builder.h"

#include <criterion/criterion.h>

static double distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

Test(wall_placement, bays_and_storeys_fit_the_wall_between_its_ends) {
    WallLine line = {{1000, 2000}, {1600, 1200}}; // 10 m long
    Placement wall = placement_of_wall(placement_at(0, 0), line, 3 * CELL_CM, 360);
    cr_expect_lt(distance(placement_point(&wall, (Vec3){0}), (Vec3){1000, 0, 2000}), 1e-3);
    cr_expect_lt(distance(placement_point(&wall, (Vec3){3 * CELL_CM, 2 * CELL_CM, 0}),
                          (Vec3){1600, 720, 1200}),
                 1e-3);
    cr_expect_lt(distance(placement_normal(&wall, (Vec3){0, 0, 1}), (Vec3){0.8, 0, 0.6}), 1e-6);
    // Its thickness is not stretched.
    cr_expect_lt(distance(placement_point(&wall, (Vec3){0, 0, -20}), (Vec3){984, 0, 1988}), 1e-3);
}

Test(wall_placement, any_normal_survives_packing_and_the_axes_exactly) {
    for (Facing facing = 0; facing < FACING_COUNT; facing++) {
        Vertex vertex = {.extra = normal_pack(FACING_NORMALS[facing])};
        cr_expect_eq(distance(vertex_normal(&vertex), FACING_NORMALS[facing]), 0);
    }
    for (uint64_t i = 0; i < 2000; i++) {
        uint64_t bits = mix(7, i);
        Vec3 normal = vec3_unit((Vec3){pick(bits, -99, 99) + 0.5, pick(bits >> 21, -99, 99),
                                       pick(bits >> 42, -99, 99)});
        Vertex vertex = {.extra = normal_pack(normal)};
        cr_assert_lt(distance(vertex_normal(&vertex), normal), 0.04);
    }
}

Test(wall_placement, a_sloping_polygon_keeps_its_corners_and_one_normal) {
    PieceList pieces = {0};
    Mesh mesh = {0};
    Builder builder = {.pieces = &pieces, .placements = &mesh.placements};
    builder_place(&builder, placement_at(0, 0));
    const LocalPoint corners[] = {
        {-40, 0, 400}, {600, 0, 400}, {700, 150, 200}, {300, 300, 0}, {-40, 300, 0}};
    add_polygon(&builder, corners, 5, MATERIAL_ROOFING);
    cr_assert(bake_pieces(pieces.items, pieces.count, &mesh));
    cr_expect_eq(mesh.indices.count, 9);
    cr_expect_eq(distance(vertex_position(mesh.vertices.items), (Vec3){-40, 0, 400}), 0);
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        cr_expect_lt(distance(vertex_normal(&mesh.vertices.items[i]), (Vec3){0, 0.8, 0.6}), 0.02);
    }
    array_free(&pieces);
    mesh_free(&mesh);
}
