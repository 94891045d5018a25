#include "base/hash.h"
#include "city/edit.h"
#include "engine/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static Rig rig;
static Shot reference, shot;

static void open_rig(void) {
    rig_open(&rig, 700);
    rig_look(&rig, (Vec3){800, 150, 1050}, (Vec3){1050, 40, 1000});
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(engine, .init = open_rig, .fini = close_rig);

// From the gutter to two kilometres up, inside buildings too.
static void take_seeded_pose(uint64_t number) {
    uint64_t a = mix(7, number);
    uint64_t b = mix(8, number);
    double height = 0.5 * pow(4000, pick(a >> 42, 0, 1000) / 1000.0);
    rig_look(&rig, (Vec3){pick(a, 0, 21000) / 10.0, height, pick(a >> 21, 0, 21000) / 10.0},
             (Vec3){pick(b, 0, 2100), pick(b >> 42, 0, 60), pick(b >> 21, 0, 2100)});
}

Test(engine, culling_never_changes_the_picture) {
    uint64_t triangles[CULL_COUNT] = {0};
    for (uint64_t pose = 0; pose < 24; pose++) {
        take_seeded_pose(pose);
        rig.step.settings.cutaway = pose % 6 == 4 ? 2 : NO_CUTAWAY;
        rig.step.settings.animate = pose % 6 == 5 ? 1 + pose / 6 % 2 : ANIMATE_NONE;
        rig.step.city_age = 1.6;
        for (Cull cull = 0; cull < CULL_COUNT; cull++) {
            rig.step.settings.strategy.cull = cull;
            rig.step.settings.strategy.batch = cull == CULL_HIZ ? BATCH_INDIRECT : BATCH_BUILDING;
            rig_shoot(&rig, cull == CULL_NONE ? &reference : &shot);
            triangles[cull] += (cull == CULL_NONE ? &reference : &shot)->stats.triangles;
            cr_expect(cull == CULL_NONE || differing_pixels(&reference, &shot) == 0, "pose %d, %s",
                      (int)pose, CULL_NAMES[cull]);
        }
    }
    cr_expect_lt(triangles[CULL_FRUSTUM], triangles[CULL_NONE]);
    cr_expect_lt(triangles[CULL_OCCLUSION], triangles[CULL_FRUSTUM]);
}

Test(engine, frozen_culling_shows_what_was_left_out) {
    rig_shoot(&rig, &reference);
    rig.step.frozen_cull = &rig.step.camera;
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);

    Camera street = {{936 - 6, 1.7, 500}, {936 - 6, 1.7, 600}, 60};
    rig.step.frozen_cull = &street;
    rig_shoot(&rig, &shot);
    cr_expect_gt(shot.stats.buildings, 0);
    cr_expect_lt(shot.stats.buildings, reference.stats.buildings);
    cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 4);
}

Test(engine, automatic_detail_keeps_the_picture) {
    uint64_t far_buildings = 0;
    for (uint64_t pose = 100; pose < 110; pose++) {
        take_seeded_pose(pose);
        rig.step.camera.eye.y += 70;
        for (Shade shade = SHADE_LIT; shade <= SHADE_MASK; shade++) {
            rig.step.settings.shade = shade;
            rig.step.settings.strategy.detail = DETAIL_BOX;
            rig_shoot(&rig, &reference);
            rig.step.settings.strategy.detail = DETAIL_AUTO;
            rig_shoot(&rig, &shot);
            far_buildings += shot.stats.far_buildings;
            cr_expect_lt(reduced_difference(&reference, &shot), shade == SHADE_LIT ? 0.02 : 0.002,
                         "pose %d: %f", (int)pose, reduced_difference(&reference, &shot));
        }
    }
    cr_expect_gt(far_buildings, 1000);
}

Test(engine, boxes_show_the_windows_of_shells) {
    rig_look(&rig, (Vec3){-45, 30, 20}, (Vec3){10, 25, 40});
    rig.step.settings.strategy.detail = DETAIL_SHELL;
    rig_shoot(&rig, &reference);
    rig.step.settings.strategy.detail = DETAIL_BOX;
    rig_shoot(&rig, &shot);
    double same_windows = reduced_difference(&reference, &shot);

    CityOptions options = *city_options(rig.city);
    options.windows_ppm = 0;
    rig_set_city(&rig, &options);
    rig_shoot(&rig, &shot);
    cr_expect_lt(same_windows, 0.01);
    cr_expect_lt(same_windows, reduced_difference(&reference, &shot) / 2);
}

Test(engine, a_regenerated_frame_equals_a_still_of_its_seed_on_any_thread_count) {
    rig_shoot(&rig, &reference);
    city_reseed(rig.city, 2);
    rig_shoot(&rig, &shot);
    cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 2);
    cr_expect_gt(shot.stats.lots_built, 0);
    cr_expect_gt(shot.stats.meshes_built, 0);

    CityOptions options = *city_options(rig.city);
    Pool *pool = rig.pool;
    rig.pool = NULL;
    rig_set_city(&rig, &options);
    rig.pool = pool;
    rig_shoot(&rig, &reference);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
    cr_expect_gt(reference.stats.meshes_built, 0);
    rig_shoot(&rig, &reference);
    cr_expect_eq(reference.stats.meshes_built + reference.stats.lots_built, 0);
}

Test(engine, the_last_frame_of_an_animation_is_the_still_city) {
    rig_shoot(&rig, &reference);
    for (Animate animate = ANIMATE_RISE; animate < ANIMATE_COUNT; animate++) {
        for (Ease ease = 0; ease < EASE_COUNT; ease++) {
            rig.step.settings.animate = animate;
            rig.step.settings.ease = ease;
            rig.step.city_age = 0;
            rig_shoot(&rig, &shot);
            cr_expect_eq(shot.stats.buildings + shot.stats.far_buildings, 0);
            rig.step.city_age = 1;
            rig_shoot(&rig, &shot);
            cr_expect_gt(shot.stats.buildings, 0);
            cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 4);
            rig.step.city_age = 7; // all have arrived, though the shader still moves them
            rig_shoot(&rig, &shot);
            cr_expect_eq(differing_pixels(&reference, &shot), 0);
        }
    }
}

Test(engine, the_far_layer_moves_buildings_as_the_shader_does) {
    rig_look(&rig, (Vec3){-500, 60, 1000}, (Vec3){0, 60, 1000});
    rig.step.settings.shade = SHADE_MASK;
    for (int motion = 0; motion < 2 * EASE_COUNT; motion++) {
        rig.step.city_age = 1.1;
        rig.step.settings.animate = ANIMATE_RISE + motion % 2;
        rig.step.settings.ease = motion / 2;
        rig.step.settings.strategy.detail = DETAIL_BOX;
        rig_shoot(&rig, &reference);
        rig.step.settings.strategy.detail = DETAIL_AUTO;
        rig_shoot(&rig, &shot);
        cr_expect(shot.stats.buildings == 0 && shot.stats.far_buildings > 0);
        cr_expect_lt(differing_pixels(&reference, &shot), RIG_PIXELS / 500);
        rig.step.city_age = 1.4; // the check must tell one moment from another
        rig_shoot(&rig, &shot);
        cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 500);
    }
}

Test(engine, a_live_frame_leaves_no_hole_and_settles) {
    rig.step.settings.shade = SHADE_MASK;
    rig.step.settings.strategy.detail = DETAIL_SHELL;
    rig.step.budget_ms = 60000;
    rig_shoot(&rig, &reference);
    cr_assert_gt(reference.stats.meshes_pending, 0);
    for (int frames = 0; frames == 0 || shot.stats.meshes_pending > 0; frames++) {
        cr_assert_lt(frames, 5000);
        rig_shoot(&rig, &shot);
    }
    cr_expect_lt(differing_pixels(&reference, &shot), RIG_PIXELS / 500);
    cr_expect_gt(shot.stats.triangles, 3 * reference.stats.triangles);
}

Test(engine, live_frames_go_on_while_a_huge_district_is_laid_out) {
    CityOptions options = city_options_default();
    options.width = options.depth = 3000;
    options.district = 0;
    rig_set_city(&rig, &options);
    rig_look(&rig, (Vec3){400, 90, 400}, (Vec3){450, 0, 450});
    rig.step.budget_ms = 1e-6;
    rig_shoot(&rig, &shot);
    cr_expect(shot.stats.meshes_pending > 0 && shot.stats.buildings == 0);
    for (int frames = 0; shot.stats.meshes_pending > 0; frames++) {
        cr_assert_lt(frames, 5000);
        rig_shoot(&rig, &shot);
    }
    rig.step.budget_ms = 0;
    rig_shoot(&rig, &reference);
    cr_expect_gt(shot.stats.buildings, 0);
    cr_expect_lt(reduced_difference(&reference, &shot), 0.005);
}

Test(engine, a_huge_mesh_goes_up_over_several_live_frames) {
    CityOptions options = city_options_default();
    options.width = options.depth = 70;
    options.lot = (Range){64, 64};
    options.floors = (Range){6, 6};
    options.rooms = (Range){MAX_ROOMS, MAX_ROOMS};
    rig_look(&rig, (Vec3){20, 60, 20}, (Vec3){60, 0, 60});
    rig.step.settings.cutaway = 4;
    rig.step.settings.strategy.detail = DETAIL_FULL;
    rig.step.settings.strategy.upload = UPLOAD_ORPHAN;
    rig_set_city(&rig, &options);
    rig_shoot(&rig, &reference);
    cr_assert_gt(reference.stats.bytes_uploaded, 8 << 20);

    rig_set_city(&rig, &options);
    rig.step.budget_ms = 1e-6;
    for (int frames = 0; frames == 0 || shot.stats.meshes_pending > 0; frames++) {
        cr_assert_lt(frames, 5000);
        rig_shoot(&rig, &shot);
        cr_expect_lt(shot.stats.bytes_uploaded, 5 << 20);
    }
    rig.step.budget_ms = 0;
    rig_shoot(&rig, &shot);
    cr_expect_eq(shot.stats.meshes_built, 0);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
}

Test(engine, a_patient_frame_is_whole_if_it_has_the_time) {
    rig.step.budget_ms = 60000;
    rig.step.patient = true;
    rig_shoot(&rig, &shot);
    cr_expect(shot.stats.meshes_pending == 0 && shot.stats.meshes_built > 0);
}

Test(engine, work_over_the_budget_is_refused_before_it_is_built) {
    CityOptions options = city_options_default();
    options.width = options.depth = 50000;
    rig_set_city(&rig, &options);
    rig.step.settings.max_memory = 400 << 20;
    ptrdiff_t objects = gl_objects_in_all();
    for (Cull cull = CULL_NONE; cull <= CULL_FRUSTUM; cull++) {
        Error error = {0};
        rig.step.settings.strategy = (Strategy){
            .merge = MERGE_RUNS, .batch = BATCH_BUILDING, .detail = DETAIL_FULL, .cull = cull};
        cr_expect(!engine_step(rig.engine, &rig.step, &shot.stats, &error));
        cr_expect(error.out_of_memory);
        cr_expect(strstr(error.message, "400 MiB") && strstr(error.message, "--detail auto"));
        cr_expect_eq(gl_objects_in_all(), objects);
    }
    rig.step.settings.strategy = draw_settings_default().strategy;
    rig_shoot(&rig, &shot);
    cr_expect_gt(shot.stats.buildings, 0);
}

Test(engine, shadows_fall_from_towers_out_of_view) {
    CityOptions options = city_options_default();
    options.width = options.depth = 100;
    options.empty = true;
    options.floors = (Range){30, 30};
    rig_set_city(&rig, &options);
    rig.step.settings.quality = QUALITY_HIGH;
    rig.step.settings.hour = 13.9; // the sun stands over -z
    rig_look(&rig, (Vec3){156, 6, 175}, (Vec3){156, 0, 176});
    rig_shoot(&rig, &reference);

    Entry tower = {.x = 48, .z = 46};
    cr_assert(plan_reset(&tower.plan, 8, 6, 30));
    for (int storey = 0; storey < 30; storey++) {
        cr_assert(edit_room(&tower, storey, (CellRect){48, 46, 8, 6}, NULL));
    }
    cr_assert(city_store(rig.city, &tower, NULL));
    plan_free(&tower.plan);
    rig_shoot(&rig, &shot);
    cr_expect_eq(shot.stats.buildings, 0);
    cr_expect_gt(reduced_difference(&reference, &shot), 0.05);
}
