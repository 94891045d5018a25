// Furnished rooms: their light, their doors, and that every way of drawing shows them.
#include "engine/rig.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

// Three cells square, on cells 5,5 to 7,7, with a door towards -z.
static void store_room(bool furnished, Edge sides) {
    Entry room = {
        .x = 5, .z = 5, .look = {.ornate = true, .furnished = furnished, .use = USE_HOUSE}};
    cr_assert(plan_reset(&room.plan, 3, 3, 1));
    for (int i = 0; i < 9; i++) {
        *plan_at(&room.plan, 0, 2 * (i % 3) + 1, 2 * (i / 3) + 1) = CELL_FLOOR;
    }
    for (int i = 0; i < 3; i++) {
        *plan_side(&room.plan, 0, 0, i, FACING_NEG_X) = sides;
        *plan_side(&room.plan, 0, 2, i, FACING_POS_X) = sides;
        *plan_side(&room.plan, 0, i, 2, FACING_POS_Z) = sides;
        *plan_side(&room.plan, 0, i, 0, FACING_NEG_Z) = i == 1 ? EDGE_DOOR : EDGE_PLAIN;
    }
    cr_assert(city_store(rig.city, &room, NULL));
    plan_free(&room.plan);
}

static void open_rig(void) {
    rig_open(&rig, 10);
    CityOptions options = city_options_default();
    options.width = options.depth = 14;
    options.empty = true;
    rig_set_city(&rig, &options);
    store_room(true, EDGE_WINDOW);
    rig.step.camera.fov = 100;
    rig_look(&rig, (Vec3){19.5, 2.6, 19.4}, (Vec3){19.5, 0, 19.5}); // only the floor shows
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(indoors, .init = open_rig, .fini = close_rig);

static int brighter_pixels(const Shot *a, const Shot *b, int by) {
    int count = 0;
    for (size_t i = 1; i < sizeof a->rgb; i += 3) {
        count += a->rgb[i] > b->rgb[i] + by;
    }
    return count;
}

static void shoot_at(double hour, Shot *into) {
    rig.step.settings.hour = hour;
    rig_shoot(&rig, into);
}

Test(indoors, sunlight_falls_through_the_windows_and_moves_with_the_day) {
    rig.step.settings.quality = QUALITY_MEDIUM;
    shoot_at(9, &reference);
    shoot_at(15.5, &shot);
    cr_expect_gt(brighter_pixels(&shot, &reference, 40), RIG_PIXELS / 200);
    cr_expect_gt(brighter_pixels(&reference, &shot, 40), RIG_PIXELS / 200);
    cr_expect_lt(brighter_pixels(&shot, &reference, 40), RIG_PIXELS / 5);

    store_room(true, EDGE_PLAIN);
    shoot_at(9, &reference);
    shoot_at(15.5, &shot);
    cr_expect_eq(brighter_pixels(&shot, &reference, 20) + brighter_pixels(&reference, &shot, 20),
                 0);
}

Test(indoors, lamps_light_a_room_at_night) {
    rig.step.camera.fov = 10;
    rig_look(&rig, (Vec3){17.9, 2, 17.2}, (Vec3){17.9, 3, 17.25}); // the ceiling beside one
    shoot_at(23, &shot);
    rig_look(&rig, (Vec3){19.5, 2, 23.2}, (Vec3){19.5, 3, 23.25});
    shoot_at(23, &reference);
    cr_expect_eq(brighter_pixels(&shot, &reference, 20), RIG_PIXELS);
    cr_expect(shot.rgb[0] > 150 && shot.rgb[0] > shot.rgb[2] + 15, "it is bright and warm");
}

Test(indoors, the_entrance_opens_as_the_eye_comes) {
    rig.step.camera.fov = 10;
    rig_look(&rig, (Vec3){19.5, 1.2, 12.2}, (Vec3){19.5, 1.2, 15});
    rig_shoot(&rig, &reference);
    store_room(true, EDGE_PLAIN);
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&shot, &reference), 0, "it hides the far wall");

    rig_look(&rig, (Vec3){19.5, 1.2, 14}, (Vec3){19.5, 1.2, 15});
    rig_shoot(&rig, &reference);
    store_room(true, EDGE_WINDOW);
    rig_shoot(&rig, &shot);
    cr_expect_gt(brighter_pixels(&shot, &reference, 30), RIG_PIXELS / 10,
                 "it shows the far window");
}

Test(indoors, every_batch_mode_shows_the_furniture) {
    rig_look(&rig, (Vec3){19.5, 1.7, 18}, (Vec3){19.5, 1, 24});
    rig_shoot(&rig, &shot);
    store_room(false, EDGE_WINDOW);
    rig_shoot(&rig, &reference);
    cr_expect_gt(shot.stats.triangles, reference.stats.triangles + 1000);
    store_room(true, EDGE_WINDOW);
    rig_expect_batches_agree(&rig, MERGE_RUNS, DETAIL_FULL);
}
