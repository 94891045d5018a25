// A model that stands in for the city.
#include "base/scratch.h"
#include "city/model_city.h"
#include "engine/rig.h"
#include "io/small_models.h"

#include <criterion/criterion.h>

static Rig rig;
static ModelFile yard;
static Shot reference, shot;

static void repeat_yard(int copies) {
    CityOptions options = city_options_default();
    options.width = options.depth = copies;
    rig_take_city(&rig, model_city_create(&yard.set, yard.digest, &options, NULL));
}

static void start(void) {
    scratch_enter();
    write_yard("yard.gltf");
    yard = read_model("yard.gltf", (ModelHints){0});
    rig_open(&rig, 1);
    repeat_yard(1);
    rig.step.settings.strategy = MODEL_STRATEGY;
}

static void finish(void) {
    rig_close(&rig);
    model_file_free(&yard);
    scratch_leave();
}

TestSuite(scene, .init = start, .fini = finish);

static void shoot_with(Batch batch, Detail detail, DrawState state, Shot *into) {
    rig.step.settings.strategy = (Strategy){
        .batch = batch, .detail = detail, .cull = CULL_FRUSTUM, .state = state, .of_model = true};
    rig_shoot(&rig, into);
}

// The pixel that looks straight at this place on the row of cubes, from the front.
static const uint8_t *pixel_at(double x) {
    rig_look(&rig, (Vec3){x, 1.2, 6}, (Vec3){x, 1, 2});
    rig_shoot(&rig, &shot);
    return &shot.rgb[3 * (RIG_HEIGHT / 2 * RIG_WIDTH + RIG_WIDTH / 2)];
}

Test(scene, every_batch_mode_and_state_gives_the_same_pixels) {
    repeat_yard(4);
    rig_look(&rig, (Vec3){-6, 7, -16}, (Vec3){15, 0, 10});
    for (Detail detail = DETAIL_FULL; detail < DETAIL_COUNT; detail++) {
        for (Batch batch = BATCH_BUILDING; batch < BATCH_COUNT; batch++) {
            for (DrawState state = 0; state < STATE_COUNT; state++) {
                Strategy strategy = {
                    .batch = batch, .detail = detail, .state = state, .of_model = true};
                if (!strategy_check(&strategy, NULL) || renderer_refusal(rig.renderer, batch)) {
                    continue;
                }
                bool first = batch == BATCH_BUILDING && state == STATE_SHARED;
                shoot_with(batch, detail, state, first ? &reference : &shot);
                cr_expect(first || differing_pixels(&reference, &shot) == 0,
                          "%s, %s, %s: %d pixels", BATCH_NAMES[batch], DETAIL_NAMES[detail],
                          STATE_NAMES[state], differing_pixels(&reference, &shot));
            }
        }
    }
}

Test(scene, each_batch_mode_has_the_draws_that_it_promises) {
    repeat_yard(3);
    rig_look(&rig, (Vec3){20, 90, 40}, (Vec3){20, 0, 10});
    rig.step.settings.shade = SHADE_MASK;
    // Of a copy's eight objects, one is of glass, one is mirrored, and three have a look of their
    // own.
    const uint64_t draws[BATCH_COUNT] = {
        [BATCH_BUILDING] = 9 * 8, [BATCH_CHUNK] = 3 + 1,     [BATCH_POOLED] = 9 * 8,
        [BATCH_MULTIDRAW] = 4,    [BATCH_INSTANCED] = 5 + 1, [BATCH_INDIRECT] = 4};
    for (Batch batch = BATCH_BUILDING; batch < BATCH_COUNT; batch++) {
        shoot_with(batch, DETAIL_FULL, STATE_SHARED, &shot);
        cr_expect_eq(shot.stats.draws, draws[batch], "%s: %d", BATCH_NAMES[batch],
                     (int)shot.stats.draws);
        cr_expect_eq(shot.stats.triangles, 9 * (6 * CUBE_TRIANGLES + 2 * BALL_TRIANGLES));
    }
    uint64_t all = shot.stats.triangles;
    shoot_with(BATCH_INSTANCED, DETAIL_AUTO, STATE_SHARED, &shot);
    cr_expect_lt(shot.stats.triangles, all / 2);
}

Test(scene, colours_images_cut_outs_glass_and_mirrored_objects_show) {
    const uint8_t *red = pixel_at(-7);
    cr_expect(red[0] > 60 && red[0] > 3 * red[1]);
    uint8_t lit = red[0];
    cr_expect_leq(abs(pixel_at(9)[0] - lit), 2, "a mirrored cube shows its outside");
    const uint8_t *green = pixel_at(-3);
    cr_expect(green[1] > 60 && green[1] > 3 * green[0]);
    const uint8_t *glass = pixel_at(5);
    cr_expect(glass[2] > glass[0] && glass[1] > 40, "the meadow shows through blue glass");
    rig.step.settings.shade = SHADE_MASK;
    cr_expect_eq(pixel_at(0.5)[0], 255);
    cr_expect_eq(pixel_at(1.5)[0], 0);
}

static int green_of_ground(double x, double z) {
    rig_look(&rig, (Vec3){x, 12, z + 1}, (Vec3){x, 0, z});
    rig_shoot(&rig, &reference);
    return reference.rgb[3 * (RIG_HEIGHT / 2 * RIG_WIDTH + RIG_WIDTH / 2) + 1];
}

Test(scene, objects_cast_shadows_that_are_kept) {
    rig.step.settings.quality = QUALITY_MEDIUM;
    int sunlit = green_of_ground(11, 8);
    cr_expect_lt(green_of_ground(9.8, 2.7), sunlit * 3 / 4, "beside the last cube");
    repeat_yard(2);
    rig_shoot(&rig, &reference);
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
    cr_expect_lt(shot.stats.draws, reference.stats.draws);
}
