#include "mesh/sections.h"

#include <criterion/criterion.h>

typedef struct Cutting {
    City *city;
    MeshOptions options;
    Interior interior;
    Model model;
    Sections sections;
    int buildings;
} Cutting;

typedef struct Extent {
    double area, low, high;
} Extent;

static Extent extent_of(const Model *model, bool with_doors) {
    Extent extent = {0, INFINITY, -INFINITY};
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0;
             (with_doors || part->tinted.material != MATERIAL_DOOR) && i < part->index_count;
             i += 3) {
            Vec3 at[3];
            for (uint32_t k = 0; k < 3; k++) {
                at[k] = model_position(
                    &model->vertices.items[model->indices.items[part->first_index + i + k]]);
                extent.low = min_real(extent.low, at[k].y);
                extent.high = max_real(extent.high, at[k].y);
            }
            extent.area +=
                vec3_length(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]))) / 2;
        }
    }
    return extent;
}

static bool has_material(const Model *model, Material material) {
    for (int i = 0; i < model->part_count; i++) {
        if (model->parts[i].tinted.material == (int)material) {
            return true;
        }
    }
    return false;
}

static void expect_hinged_door(Sections *sections) {
    cr_assert(sections->doors.count == 1 && sections_build_door(sections, sections->doors.items));
    const Model *leaf = &sections->model;
    Extent extent = extent_of(leaf, true);
    cr_expect(extent.low == 0 && fabs(extent.high - 2.2) < 1e-5 && leaf->indices.count == 36);
    // Seen from outside, the leaf lies to the right of its hinge.
    const float *out = leaf->vertices.items[0].normal;
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < leaf->vertices.count; i++) {
        double right =
            vec3_dot(model_position(&leaf->vertices.items[i]), (Vec3){out[2], 0, -out[0]});
        least = min_real(least, right);
        most = max_real(most, right);
    }
    cr_expect(fabs(least) < 1e-4 && fabs(most - 1.1) < 1e-4, "%g to %g", least, most);
}

static bool check_building(void *context, const Building *building) {
    Cutting *cutting = context;
    Sections *sections = &cutting->sections;
    cr_assert(interior_for_mesh(cutting->city, building, &cutting->options, &cutting->interior) &&
              model_build(&cutting->model, building, &cutting->interior, &cutting->options) &&
              sections_find(sections, building, &cutting->model));
    bool rooms = cutting->options.detail == DETAIL_FULL;
    double area = 0;
    for (int section = 0; section <= ROOF_SECTION; section++) {
        bool roof = section == ROOF_SECTION;
        cr_assert_eq(sections->used[section], roof || section < building->lot.floors);
        if (sections->used[section]) {
            cr_assert(sections_build(sections, section));
            Extent extent = extent_of(&sections->model, true);
            area += extent.area;
            cr_expect(roof || (extent.low > 3 * section - 0.25 && extent.high < 3 * section + 3.03),
                      "storey %d: %g to %g", section, extent.low, extent.high);
            cr_expect(roof || (has_material(&sections->model, MATERIAL_FLOOR) == rooms &&
                               !has_material(&sections->model, MATERIAL_ROOFING) &&
                               !has_material(&sections->model, MATERIAL_PANTILE)));
            cr_expect(!roof || has_material(&sections->model, MATERIAL_CEILING) == rooms);
        }
    }
    double whole = extent_of(&cutting->model, false).area;
    cr_expect(fabs(area - whole) < 1e-5 * whole, "%g of %g m²", area, whole);
    expect_hinged_door(sections);
    for (int i = 0; i < cutting->model.part_count; i++) {
        TintedMaterial tinted = cutting->model.parts[i].tinted;
        cr_expect_eq(tinted.clear, rooms && tinted.material == MATERIAL_GLASS);
    }
    cutting->buildings++;
    return true;
}

Test(sections, storeys_roof_and_door_make_up_the_building_at_every_level) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    Cutting cutting = {.city = city_create(&options, NULL), .options.unsealed = true};
    const CellRect places[] = {{315, 315, 8, 10}, {315, 210, 8, 4}, {315, 360, 12, 10}};
    for (int level = 0; level < 4; level++) {
        cutting.options.merge = level % 2 ? MERGE_FULL : MERGE_RUNS;
        cutting.options.detail = level < 2 ? DETAIL_FULL : DETAIL_SHELL;
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            cr_assert(city_walk(cutting.city,
                                &(CityWalk){&places[i], NULL, check_building, &cutting}, NULL));
        }
    }
    cr_expect_gt(cutting.buildings, 16);
    interior_free(&cutting.interior);
    model_free(&cutting.model);
    sections_free(&cutting.sections);
    city_destroy(cutting.city);
}
