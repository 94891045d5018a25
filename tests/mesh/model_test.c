#include "mesh/model.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>
#include <string.h>

static Model model_of(const Specimen *specimen, MeshOptions options) {
    Model model = {0};
    Interior interior = {0};
    cr_assert(interior_for_mesh(specimen->city, &specimen->building, &options, &interior));
    cr_assert(model_build(&model, &specimen->building, &interior, &options));
    interior_free(&interior);
    return model;
}

// The specification's table, written out: u runs to the right as seen from outside, and v down.
static void expected_uv(const ModelVertex *vertex, Vec3 world, double uv[2]) {
    const float *normal = vertex->normal;
    uv[0] = normal[0] > 0 ? -world.z : normal[0] < 0 ? world.z : normal[2] < 0 ? -world.x : world.x;
    uv[1] = normal[1] > 0 ? world.z : normal[1] < 0 ? -world.z : -world.y;
}

static double from_whole(double value) {
    return fabs(value - round(value));
}

// So segments tile without a seam, and since cells are whole images, the pattern meets at corners.
Test(model, uvs_are_world_positions_to_a_fraction_of_a_texel) {
    for (uint32_t n = 0; n < 12; n++) {
        Specimen specimen =
            n % 2 ? specimen_generated(n, 6, 4) : specimen_scribbled(n, 3, 3, 3, 90);
        Lot lot = specimen.building.lot;
        Model model = model_of(&specimen, (MeshOptions){n / 4, DETAIL_FULL, .unsealed = true});
        for (const ModelPart *part = model.parts; part < model.parts + model.part_count; part++) {
            double scale = MATERIALS[part->tinted.material].repeats / 3.0;
            for (uint32_t i = 0; i < part->vertex_count; i++) {
                const ModelVertex *vertex = &model.vertices.items[part->first_vertex + i];
                const float *at = vertex->position;
                double uv[2];
                expected_uv(vertex, (Vec3){3.0 * lot.x + at[0], at[1], 3.0 * lot.z + at[2]}, uv);
                bool leans = fabsf(vertex->normal[0] + vertex->normal[1] + vertex->normal[2]) != 1;
                cr_assert(leans ||
                              (from_whole(vertex->uv[0] - uv[0] * scale) < 0.25 / TEXTURE_SIZE &&
                               from_whole(vertex->uv[1] - uv[1] * scale) < 0.25 / TEXTURE_SIZE),
                          "specimen %u, %s", n, MATERIALS[part->tinted.material].name);
            }
        }
        model_free(&model);
        specimen_free(&specimen);
    }
}

Test(model, parts_hold_every_triangle_once_and_keep_to_their_own_vertices) {
    Specimen specimen = specimen_generated(3, 9, 6);
    for (Detail detail = DETAIL_BOX; detail <= DETAIL_FULL; detail++) {
        MeshOptions options = {MERGE_RUNS, detail, .unsealed = true};
        Model model = model_of(&specimen, options);
        Solid solid = solid_of(&specimen, options);
        uint32_t next = 0;
        for (const ModelPart *part = model.parts; part < model.parts + model.part_count; part++) {
            cr_assert_eq(part->first_index, next);
            for (; next < part->first_index + part->index_count; next++) {
                cr_assert_lt(model.indices.items[next] - part->first_vertex, part->vertex_count);
            }
        }
        cr_assert_eq(next, 3 * solid.triangles.count);
        solid_free(&solid);
        model_free(&model);
    }
    specimen_free(&specimen);
}

Test(model, a_pitched_roof_has_a_tint_of_its_own) {
    Specimen house = specimen_generated(3, 4, 2);
    house.building.look = (Look){STYLE_SIDING, COLOUR_RED, .roof_shape = ROOF_GABLED};
    Covering covering = style_covering(&STYLES[STYLE_SIDING], COLOUR_RED);
    Model model = model_of(&house, (MeshOptions){MERGE_FULL, DETAIL_SHELL, .unsealed = true});
    int roofs = 0;
    for (const ModelPart *part = model.parts; part < model.parts + model.part_count; part++) {
        bool roof = part->tinted.material == (int)covering.material;
        int colour = roof                                      ? covering.colour
                     : MATERIALS[part->tinted.material].tinted ? COLOUR_RED
                                                               : COLOUR_WHITE;
        cr_expect_arr_eq(part->tinted.tint, COLOURS[colour].rgb, 3);
        roofs += roof;
    }
    cr_expect_eq(roofs, 1);
    model_free(&model);
    specimen_free(&house);
}

Test(model, a_box_panel_has_its_opening_in_the_styles_wall) {
    static TextureSet flat;
    static uint8_t rgb[TEXTURE_SIZE][TEXTURE_SIZE][3];
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        memset(flat.rgba[material], material, sizeof flat.rgba[material]);
    }
    export_material_paint(panel_material_index(0, PANEL_WINDOW), &flat, false, &rgb[0][0][0]);
    cr_expect_eq(rgb[256][280][0], MATERIAL_GLASS);
    cr_expect_eq(rgb[256][256][0], 124, "a glazing bar");
    cr_expect_eq(rgb[500][256][0], STYLES[0].wall);
    export_material_paint(panel_material_index(0, PANEL_DOOR), &flat, false, &rgb[0][0][0]);
    cr_expect_eq(rgb[500][256][0], MATERIAL_DOOR);
    cr_expect_eq(rgb[10][256][0], STYLES[0].ground_wall);
}
