#include "engine/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static Rig rig;
static Shot reference, shot;

static void open_rig(void) {
    rig_open(&rig, 60);
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(strategies, .init = open_rig, .fini = close_rig);

// From the air, from the road, and in a room.
static void take_pose(int pose) {
    Building building = rig_large_building(&rig, 0);
    const Block *block = building.massing.blocks;
    Vec3 room = {(building.lot.x + block->x0 + 1.5) * CELL_METRES, 4.6,
                 (building.lot.z + block->z0 + 1.5) * CELL_METRES};
    const Vec3 poses[][2] = {
        {{-40, 90, 230}, {90, 0, 90}},
        {{3, 1.7, 10}, {40, 12, 150}},
        {room, vec3_add(room, (Vec3){10, -1, 7})},
    };
    rig_look(&rig, poses[pose][0], poses[pose][1]);
}

Test(strategies, every_batch_mode_gives_the_same_pixels) {
    for (int pose = 0; pose < 3; pose++) {
        take_pose(pose);
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
                if (detail != DETAIL_FULL || merge == MERGE_FULL) {
                    rig_expect_batches_agree(&rig, merge, detail);
                }
            }
        }
    }
}

Test(strategies, batch_modes_agree_at_high_quality_at_night_and_while_rising) {
    rig.step.settings.quality = QUALITY_HIGH;
    rig.step.settings.hour = 20;
    rig.step.settings.animate = ANIMATE_RISE;
    rig.step.city_age = 1;
    take_pose(0);
    rig_expect_batches_agree(&rig, MERGE_RUNS, DETAIL_SHELL);
}

Test(strategies, merge_levels_differ_in_few_pixels) {
    for (int pose = 0; pose < 3; pose++) {
        take_pose(pose);
        rig.step.settings.strategy = (Strategy){.merge = MERGE_NONE,
                                                .batch = BATCH_BUILDING,
                                                .detail = DETAIL_FULL,
                                                .cull = CULL_FRUSTUM};
        rig_shoot(&rig, &reference);
        for (Merge merge = MERGE_RUNS; merge < MERGE_COUNT; merge++) {
            rig.step.settings.strategy.merge = merge;
            rig_shoot(&rig, &shot);
            cr_expect_lt(shot.stats.triangles, reference.stats.triangles);
            cr_expect_leq(differing_pixels(&reference, &shot), RIG_PIXELS / 1000, "%d pixels",
                          differing_pixels(&reference, &shot));
        }
    }
}

Test(strategies, a_missing_wall_shows_in_every_mode_unless_it_is_a_box) {
    Building building = rig_large_building(&rig, 0);
    Vec3 middle = {(building.lot.x + building.lot.width / 2.0) * CELL_METRES, 20,
                   (building.lot.z + building.lot.depth) * CELL_METRES};
    rig_look(&rig, vec3_add(middle, (Vec3){5, 70, 20}), middle);
    for (Detail detail = DETAIL_SHELL; detail < DETAIL_COUNT; detail++) {
        for (Batch batch = BATCH_WALL; batch < BATCH_COUNT; batch++) {
            rig.step.settings.strategy = (Strategy){
                .merge = MERGE_RUNS, .batch = batch, .detail = detail, .cull = CULL_OCCLUSION};
            city_unstore(rig.city, building.lot.x, building.lot.z);
            rig_shoot(&rig, &reference);
            rig_remove_wall(&rig, &building);
            rig_shoot(&rig, &shot);
            cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 100);
            // The building, and at most its tile's boxes and ground.
            cr_expect_leq(shot.stats.meshes_built, 3);
        }
    }
}

Test(strategies, draws_fall_as_batches_grow) {
    take_pose(0);
    rig.step.settings.shade = SHADE_MASK;
    uint64_t draws[BATCH_COUNT];
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        rig.step.settings.strategy = (Strategy){
            .merge = MERGE_RUNS, .batch = batch, .detail = DETAIL_SHELL, .cull = CULL_NONE};
        rig_shoot(&rig, batch == 0 ? &reference : &shot);
        draws[batch] = (batch == 0 ? &reference : &shot)->stats.draws;
        cr_expect(batch == 0 || shot.stats.triangles == reference.stats.triangles);
        cr_expect_eq(renderer_triangles_drawn(rig.renderer, 0), reference.stats.triangles);
    }
    cr_expect_gt(draws[BATCH_SEGMENT], 2 * draws[BATCH_WALL]);
    cr_expect_gt(draws[BATCH_WALL], 4 * draws[BATCH_BUILDING]);
    cr_expect_eq(draws[BATCH_BUILDING], (uint64_t)city_tile(rig.city, 0, 0)->count);
    cr_expect_eq(draws[BATCH_CHUNK], 1);
    cr_expect_eq(draws[BATCH_POOLED], draws[BATCH_BUILDING]);
    cr_expect_eq(draws[BATCH_MULTIDRAW], 1);
    cr_expect_leq(draws[BATCH_INSTANCED], 32);
    cr_expect_eq(draws[BATCH_INDIRECT], 1);
}

Test(strategies, every_shade_draws_its_own_picture) {
    take_pose(0);
    rig_shoot(&rig, &reference);
    for (Shade shade = SHADE_MASK; shade < SHADE_COUNT; shade++) {
        rig.step.settings.shade = shade;
        rig_shoot(&rig, &shot);
        cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 10);
        reference = shot;
    }
}

Test(old_drivers, gl_3_3_draws_all_but_indirect) {
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_buffer_storage -GL_ARB_clip_control", 1);
    rig_open(&rig, 600);
    const DeviceInfo *device = renderer_device(rig.renderer);
    if (!strstr(device->version, "Mesa")) {
        rig_close(&rig);
        cr_skip_test("only Mesa can pose as an older driver");
    }
    cr_assert(!device->persistent_mapping && !device->reversed_depth);
    take_pose(0);
    rig_expect_batches_agree(&rig, MERGE_FULL, DETAIL_AUTO);
    rig.step.settings.strategy.batch = BATCH_BUILDING;
    rig_shoot(&rig, &reference);
    cr_expect_gt(reference.stats.far_buildings, 0);

    rig.step.settings.strategy = (Strategy){
        .merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_BOX, .cull = CULL_FRUSTUM};
    rig_shoot(&rig, &shot);
    cr_expect_lt(reduced_difference(&reference, &shot), 0.02);

    Error error;
    rig.step.settings.strategy.batch = BATCH_INDIRECT;
    cr_expect(!engine_step(rig.engine, &rig.step, &shot.stats, &error));
    cr_expect(strstr(error.message, "OpenGL 4.3"));
    rig_close(&rig);
}
