// What an ornate look adds.
#include "building/stairs.h"
#include "mesh/bake.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

enum { SPECIMENS = 2 * STYLE_COUNT };

static Specimen nth_specimen(uint32_t n) {
    Specimen specimen = specimen_generated(n, 8, n % 5 ? 7 : 30);
    Look *look = &specimen.building.look;
    look->style = (uint8_t)(n % STYLE_COUNT);
    look->roof_shape =
        (uint8_t)(specimen.building.massing.block_count == 1 ? n % PLAN_ROOF_SHAPES : ROOF_FLAT);
    look->ornate = true;
    return specimen;
}

static size_t count_triangles(Specimen *specimen, MeshOptions options, bool ornate) {
    specimen->building.look.ornate = ornate;
    Solid solid = solid_of(specimen, options);
    size_t count = solid.triangles.count;
    solid_free(&solid);
    return count;
}

// The twin of `faded` in shaders/placement.glsl, once nothing is left.
static Vec3 folded_away(const Vertex *vertex) {
    Vec3 at = vertex_position(vertex);
    return (Vec3){round(at.x / CELL_CM), round(at.y / CELL_CM), 0};
}

Test(trim, outdoors_all_of_it_fades_to_nothing_and_faces_the_way_that_it_is_lit) {
    size_t folding = 0;
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        MeshOptions options = {.merge = n % 3, .detail = DETAIL_SHELL};
        Interior interior = {0};
        PieceList pieces = {0};
        Mesh mesh = {0};
        cr_assert(
            interior_for_mesh(specimen.city, &specimen.building, &options, &interior) &&
            building_pieces(&specimen.building, &interior, &options, &pieces, &mesh.placements) &&
            bake_pieces(pieces.items, pieces.count, &mesh));
        size_t lasting = 0, wrong = 0;
        for (size_t i = 0; i < mesh.indices.count; i += 3) {
            const Vertex *a = &mesh.vertices.items[mesh.indices.items[i]];
            const Vertex *b = &mesh.vertices.items[mesh.indices.items[i + 1]];
            const Vertex *c = &mesh.vertices.items[mesh.indices.items[i + 2]];
            int fade = mesh.placements.items[a->placement].fade;
            Vec3 rest = vec3_cross(vec3_sub(folded_away(b), folded_away(a)),
                                   vec3_sub(folded_away(c), folded_away(a)));
            Vec3 area = vec3_cross(vec3_sub(vertex_position(b), vertex_position(a)),
                                   vec3_sub(vertex_position(c), vertex_position(a)));
            lasting += fade == FADE_NEVER;
            folding += fade == FADE_FOLD;
            wrong += (fade == FADE_FOLD && vec3_length(rest) > 0) ||
                     vec3_dot(area, vertex_normal(c)) <= 0;
        }
        cr_expect_eq(wrong, 0, "specimen %u", n);
        cr_expect_eq(lasting, count_triangles(&specimen, options, false), "specimen %u", n);
        mesh_free(&mesh);
        array_free(&pieces);
        interior_free(&interior);
        specimen_free(&specimen);
    }
    cr_expect_gt(folding, 1000);
}

Test(trim, none_passes_a_party_wall) {
    const char *storeys[] = {"+w+w+w+w+\n|. . . .|\n+ + + + +\n|. . . .|\n+w+d+w+w+\n",
                             "+w+w+w+w+\n|. . . .|\n+ + + + +\n|. . . .|\n+w+w+w+w+\n", NULL};
    Specimen terrace = specimen_drawn(4, 2, storeys);
    for (int style = 0; style < STYLE_COUNT; style++) {
        terrace.building.look = (Look){.style = (uint8_t)style, .ornate = true};
        Solid solid = solid_of(&terrace, (MeshOptions){.detail = DETAIL_FULL});
        double across = 0, before = 0;
        for (size_t i = 0; i < 3 * solid.triangles.count; i++) {
            Vec3 corner = solid.triangles.items[i / 3].corners[i % 3];
            across = fmax(across, fabs(corner.x - 2 * CELL_CM) - 2 * CELL_CM);
            before = fmax(before, corner.z - 2 * CELL_CM);
        }
        cr_expect(across < 0.01 && before >= 50 && before < 100, "%s", STYLES[style].name);
        solid_free(&solid);
    }
    specimen_free(&terrace);
}

Test(trim, a_flight_has_a_handrail_on_each_open_side) {
    const char *storeys[] = {"+-+-+-+\n|. . .|\n+ + + +\n|. ^ .|\n+ + + +\n|. . .|\n+-+d+-+\n",
                             "+-+-+-+\n|. . .|\n+ + + +\n|. . .|\n+ + + +\n|. . .|\n+-+-+-+\n",
                             NULL};
    Specimen hall = specimen_drawn(3, 3, storeys);
    hall.building.look.ornate = true;
    Solid solid = solid_of(&hall, (MeshOptions){.detail = DETAIL_FULL});
    Facing landing = stairs_landing_side(hall.building.edited, 0, 1, 1);
    FloorStairs stairs = plan_stairs(hall.building.edited, 0, 1, 1);
    int rails = 0;
    for (int i = 0; i < CELL_CM; i++) {
        // Across the middle of both flights, from just under the upper storey's ceiling.
        bool along_x = landing >= FACING_POS_Z;
        double x = along_x ? i + 0.5 : 150.5, z = along_x ? 150.5 : i + 0.5;
        SelectionContext sight =
            solid_sight(&solid, (Ray){{CELL_CM + x, 570, CELL_CM + z}, {0, -1, 0}});
        double above =
            570 - sight.distance -
            100 * stairs_surface(&stairs, (PointXZ){(CELL_CM + x) / 100, (CELL_CM + z) / 100});
        rails += above > 80 && above < 115 && sight.seen->kind == PIECE_QUADRANGLE;
    }
    cr_expect_geq(rails, 4 * 4, "%d cm", rails);
    solid_free(&solid);
    specimen_free(&hall);
}

Test(trim, estimates_count_it) {
    for (Detail detail = DETAIL_SHELL; detail <= DETAIL_FULL; detail++) {
        MeshOptions options = {.merge = MERGE_FULL, .detail = detail};
        double counted = 0, estimated = 0;
        for (uint32_t n = 0; n < SPECIMENS; n++) {
            Specimen specimen = nth_specimen(n);
            estimated += (double)estimate_triangles(&specimen.building, &options);
            counted += (double)count_triangles(&specimen, options, true);
            specimen_free(&specimen);
        }
        cr_expect(estimated > 0.85 * counted && estimated < 1.35 * counted, "%s: %.2f times",
                  DETAIL_NAMES[detail], estimated / counted);
    }
}
