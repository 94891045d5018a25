// Purposes, models, and where furniture stands.
#include "city/helpers.h"
#include "furniture/furniture_checker.h"

#include <criterion/criterion.h>
#include <string.h>

static Interior interior;
static FurnishedFloor storey;
static City *city;

static void tear_down(void) {
    interior_free(&interior);
    furnished_floor_free(&storey);
    city_destroy(city);
}

TestSuite(furniture, .fini = tear_down);

// Six rooms, with the street door in the first.
static const char *const SIX_ROOMS = "+w+-+w+w+-+w+/"
                                     "|. .d. .d. .w/"
                                     "+ + + + + + +/"
                                     "|. .|. .|. .|/"
                                     "+d+-+d+-+d+-+/"
                                     "|. .|. .|. .|/"
                                     "+ + + + + + +/"
                                     "d. .|. .|. .w/"
                                     "+w+-+w+-+w+-+\n";
static const char *const ONE_HALL = "+w+w+w+w+w+w+w+/"
                                    "|. . . . . . .|/"
                                    "+ + + + + + + +/"
                                    "d. . . . . . .|/"
                                    "+ + + + + + + +/"
                                    "|. . . . . . .|/"
                                    "+w+w+w+w+w+w+w+\n";

static void furnish_plan(const char *text, BuildingUse use, bool furnished) {
    city_destroy(city);
    CityOptions options = options_of_size(40);
    options.empty = true;
    city = make_city(options);
    Entry entry = {.x = 5, .z = 5, .plan = plan_from_text(text)};
    entry.look = (Look){.furnished = furnished, .use = use & 0x3FU};
    cr_assert(city_store(city, &entry, NULL));
    plan_free(&entry.plan);
    cr_assert(city_interior(city, city_entry_building(city, 0), &interior) &&
              furnished_floor_make(&interior, 0, &storey));
    const char *fault = furnished ? furniture_fault(&storey) : NULL;
    cr_expect_null(fault, "%s", fault);
}

static int count_in(Purpose purpose, FurnitureKind kind) {
    const Furnishing *furnishing = &storey.furnishing;
    int count = 0;
    for (size_t i = 0; i < furnishing->pieces.count; i++) {
        const Furniture *piece = &furnishing->pieces.items[i];
        count += piece->kind == kind && furnishing->roles.items[piece->room].purpose == purpose;
    }
    return count;
}

Test(furniture, a_home_has_all_its_rooms) {
    furnish_plan(SIX_ROOMS, USE_HOUSE, true);
    cr_expect_eq(count_in(PURPOSE_HALL, FURNITURE_COAT_STAND), 1);
    cr_expect_eq(count_in(PURPOSE_LIVING_ROOM, FURNITURE_SOFA), 1);
    cr_expect_eq(count_in(PURPOSE_KITCHEN, FURNITURE_COOKER), 1);
    cr_expect_eq(count_in(PURPOSE_BEDROOM, FURNITURE_BED), 2);
    cr_expect_eq(count_in(PURPOSE_BATHROOM, FURNITURE_BATH), 1);
    int street_door = floor_room_at(&storey.floor, (PointXZ){1, 10.5});
    cr_expect_eq(storey.furnishing.roles.items[street_door].purpose, PURPOSE_HALL);
}

Test(furniture, each_use_gets_what_belongs_to_it) {
    furnish_plan(SIX_ROOMS, USE_OFFICE, true);
    cr_expect(count_in(PURPOSE_LOBBY, FURNITURE_COUNTER) == 1 &&
              count_in(PURPOSE_OFFICE, FURNITURE_DESK) >= 4 &&
              count_in(PURPOSE_MEETING_ROOM, FURNITURE_MEETING_TABLE) == 1);
    furnish_plan(ONE_HALL, USE_SHOP, true);
    cr_expect(count_in(PURPOSE_SHOP, FURNITURE_SHELVES) > 10 &&
              count_in(PURPOSE_SHOP, FURNITURE_COUNTER) == 1);
    furnish_plan(ONE_HALL, USE_INDUSTRY, true);
    cr_expect_gt(count_in(PURPOSE_WORKSHOP, FURNITURE_RACK), 4);
    furnish_plan(ONE_HALL, USE_WORSHIP, true);
    cr_expect_gt(count_in(PURPOSE_NAVE, FURNITURE_PEW), 10);
    furnish_plan(ONE_HALL, USE_WORSHIP, false);
    cr_expect_eq(storey.furnishing.pieces.count, 0);
}

Test(furniture, the_checker_sees_a_blocked_way) {
    furnish_plan(SIX_ROOMS, USE_HOUSE, true);
    Furniture *pieces = storey.furnishing.pieces.items;
    int room = floor_room_at(&storey.floor, (PointXZ){1, 10.5});
    pieces[0] = (Furniture){FURNITURE_SOFA, {{1, 10.5}, {1, 0}, 1, 0.4}, 0, 1, .room = room};
    storey.furnishing.pieces.count = 1;
    cr_expect_str_eq(furniture_fault(&storey), "a way out is blocked");
    pieces[0].place = (FloorRect){{3, 9}, {0, 1}, 2.7, 0.4};
    cr_expect_str_eq(furniture_fault(&storey), "two ways out are cut off from each other");
}

Test(furniture, a_door_opens_as_someone_comes) {
    furnish_plan(ONE_HALL, USE_SHOP, true);
    const Furniture *door = storey.furnishing.pieces.items;
    cr_assert_eq(door->kind, FURNITURE_DOOR);
    cr_expect_eq(door_openness(&storey.furnishing, door, (PointXZ){4, 4.5}), 0);
    cr_expect_eq(door_openness(&storey.furnishing, door, (PointXZ){1, 4.5}), 1);
    BuildingSpace space = {.rotation = {1, 0}};
    ModelInstance open = furniture_instance(door, 1, &space, 0);
    Bounds box = affine_bounds(&open.transform, &open.set->meshes.items[open.mesh].bounds);
    cr_expect(box.max.x > 1.2 && box.max.z - box.min.z < 0.2, "it stands along its swing");
}

Test(furniture, every_model_fills_the_box_that_it_is_placed_by) {
    const ModelSet *set = furniture_models();
    cr_assert(set && FURNITURE_KINDS >= 25);
    for (FurnitureKind kind = 0; kind < FURNITURE_KINDS; kind++) {
        const FurnitureInfo *info = &FURNITURE[kind];
        const ModelMesh *mesh = &set->meshes.items[kind];
        Vec3 size = vec3_scale(vec3_sub(mesh->bounds.max, mesh->bounds.min), 100);
        const double shares[] = {size.x / info->width, size.y / info->height, size.z / info->depth};
        for (int axis = 0; axis < 3; axis++) {
            cr_expect(shares[axis] > 0.75 && shares[axis] < 1.01, "%s: %d", info->name, axis);
        }
        cr_expect_str_eq(mesh->name, info->name);
    }
}

Test(furniture, nothing_blocks_a_way_in_a_metro) {
    enum { SAMPLES = 24 };
    city = make_city(metro_of_size(260, 3));
    BuildingList buildings = walk_city(city, NULL, NULL);
    Draws draws = {28, 0};
    size_t pieces = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const Building *building = &buildings.items[draw(&draws, 0, (int)buildings.count - 1)];
        int index = draw(&draws, 0, building->lot.floors - 1);
        cr_assert(city_interior(city, building, &interior) &&
                  furnished_floor_make(&interior, index, &storey));
        const char *fault = furniture_fault(&storey);
        cr_expect_null(fault, "%d,%d storey %d: %s", building->lot.x, building->lot.z, index,
                       fault);
        cr_expect_eq(storey.furnishing.has_lift, interior.storeys >= LIFT_STOREYS);
        pieces += storey.furnishing.pieces.count;
    }
    cr_expect_gt(pieces, (size_t)30 * SAMPLES);
    array_free(&buildings);
}

Test(furniture, the_grid_stays_bare) {
    city = make_city(options_of_size(60));
    BuildingList buildings = walk_city(city, NULL, NULL);
    cr_assert_gt(buildings.count, 0);
    for (size_t i = 0; i < buildings.count; i++) {
        cr_assert_not(buildings.items[i].look.furnished);
    }
    array_free(&buildings);
}
