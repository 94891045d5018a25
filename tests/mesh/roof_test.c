// Pitched roofs over plans.
#include "base/hash.h"
#include "building/proxy.h"
#include "building/roof.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

enum { SPECIMENS = 36, RAYS = 200 };

static Specimen pitched(Specimen specimen, RoofShape shape) {
    Building *building = &specimen.building;
    Entry entry = {.x = building->lot.x, .z = building->lot.z, .look = building->look};
    entry.look.roof_shape = (uint8_t)shape;
    entry.look.roof = (RoofStructure){0};
    cr_assert(city_plan(specimen.city, building, &entry.plan));
    specimen_free(&specimen);
    return specimen_stored(&entry);
}

// In turn: generated, scribbled with a whole outline, and scribbled with walls missing.
static Specimen nth_specimen(uint32_t n) {
    return pitched(n % 3 == 0 ? specimen_generated(n, 9, 5)
                              : specimen_scribbled(n, 4, 3, 3, n % 3 == 1 ? 100 : 70),
                   n / 3 % 2 ? ROOF_HIPPED : ROOF_GABLED);
}

static double height_seen(const Solid *solid, double x, double z, Material *material) {
    SelectionContext sight = solid_sight(solid, (Ray){{x, 1e4, z}, {0, -1, 0}});
    *material = sight.seen ? surface_material(sight.seen->last.surface) : MATERIAL_COUNT;
    return 1e4 - sight.distance;
}

Test(roofs, every_plan_is_covered_and_closed) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = nth_specimen(n);
        const Plan *plan = specimen.building.edited;
        Solid solid =
            solid_of(&specimen, (MeshOptions){n / 6 % 3, n / 18 + DETAIL_SHELL, .unsealed = true});
        int hollows = 0, bare = 0;
        for (uint64_t i = 0; i < RAYS; i++) {
            uint64_t bits = mix(n, i);
            hollows += solid_sight(&solid, ray_from_outside(&specimen, bits)).hollow != NULL;
            int x = pick(bits, 0, plan->width * CELL_CM - 1);
            int z = pick(bits >> 21, 0, plan->depth * CELL_CM - 1);
            int top = plan->floors - 1;
            Material seen;
            height_seen(&solid, x + 0.5, z + 0.4, &seen);
            bare += plan_cell(plan, top, x / CELL_CM, z / CELL_CM) != CELL_OUTSIDE &&
                    seen != roof_covering(&specimen.building.look).material;
        }
        cr_expect(hollows == 0 && bare == 0, "specimen %u: %d hollow, %d bare", n, hollows, bare);
        solid_free(&solid);
        specimen_free(&specimen);
    }
}

Test(roofs, boxes_have_the_roofs_of_the_shell) {
    for (uint32_t n = 0; n < SPECIMENS; n++) {
        Specimen specimen = pitched(specimen_generated(n, 9, 5), ROOF_GABLED + n % 2);
        Lot lot = specimen.building.lot;
        Solid shell = solid_of(&specimen, (MeshOptions){.detail = DETAIL_SHELL});
        Solid box = solid_of(&specimen, (MeshOptions){.detail = DETAIL_BOX});
        double worst = 0;
        for (uint64_t i = 0; i < RAYS / 4; i++) {
            uint64_t bits = mix(n, i), more = mix(bits, 0);
            double x = pick(bits, 0, lot.width - 1) * CELL_CM + pick(more, 40, 260) + 0.3;
            double z =
                pick(bits >> 21, 0, lot.depth - 1) * CELL_CM + pick(more >> 21, 40, 260) + 0.4;
            Material real, drawn;
            worst = max_real(
                worst, fabs(height_seen(&shell, x, z, &real) - height_seen(&box, x, z, &drawn)));
            worst += real == drawn ? 0 : CELL_CM;
        }
        cr_expect_lt(worst, 2, "specimen %u: %g cm", n, worst);
        solid_free(&shell);
        solid_free(&box);
        specimen_free(&specimen);
    }
}

Test(roofs, eaves_spare_a_party_wall_and_a_cutaway_takes_the_roof_off) {
    const char *terrace = "+w+w+w+\n|. . .|\n+ + + +\n|. . .w\n+d+w+w+\n";
    Specimen house = pitched(specimen_drawn(3, 2, (const char *[]){terrace, NULL}), ROOF_GABLED);
    Solid whole = solid_of(&house, (MeshOptions){.detail = DETAIL_SHELL});
    Solid cut = solid_of(&house, (MeshOptions){.detail = DETAIL_FULL, .storey_limit = 1});
    Material seen;
    cr_expect_float_eq(height_seen(&whole, 1, 299.99, &seen), 300 + ROOF_KNEE_CM + 210, 0.1);
    // So that its eaves pass under a like neighbour's roof, and not in its plane.
    cr_expect_float_eq(height_seen(&whole, 899, 299.99, &seen), 300 + ROOF_KNEE_CM + 209, 0.1);
    cr_expect_gt(height_seen(&whole, 100, -EAVES_CM + 1, &seen), 290);
    cr_expect_gt(height_seen(&whole, 900 + EAVES_CM - 1, 290, &seen), 500);
    cr_expect_lt(height_seen(&whole, -1, 290, &seen), 1);
    cr_expect_lt(height_seen(&cut, 400, 290, &seen), 1);
    cr_expect_eq(seen, MATERIAL_FLOOR);
    solid_free(&whole);
    solid_free(&cut);
    specimen_free(&house);
}
