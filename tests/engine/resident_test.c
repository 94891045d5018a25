// The strategies whose data stays on the device, and the culling that the device does.
#include "engine/rig.h"
#include "render/state.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot shot, reference;
static Strategy *const strategy = &rig.step.settings.strategy;

// Several tiles, and more buildings than one work group culls.
static void open_rig(void) {
    rig_open(&rig, 400);
    *strategy = (Strategy){.merge = MERGE_FULL, .detail = DETAIL_BOX};
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(resident, .init = open_rig, .fini = close_rig);

// Returns the triangles that the device drew.
static uint64_t shoot_with(Batch batch, Cull cull, Shot *into) {
    strategy->batch = batch;
    strategy->cull = cull;
    rig_shoot(&rig, into);
    return renderer_triangles_drawn(rig.renderer, 0);
}

static void look_from_the_air(double turn) {
    rig_look(&rig, (Vec3){200, 150, 100}, (Vec3){600 + turn, 0, 700});
}

static void look_from_the_street(void) {
    rig_look(&rig, (Vec3){3, 1.7, 10}, (Vec3){90, 12, 150});
}

Test(resident, a_warm_frame_uploads_nothing_for_a_building_when_the_view_changes) {
    rig.step.settings.shade = SHADE_MASK;
    for (Batch batch = BATCH_INSTANCED; batch <= BATCH_INDIRECT; batch++) {
        shoot_with(batch, CULL_NONE, &shot);
        for (int turn = -900; turn <= 900; turn += 900) {
            look_from_the_air(turn);
            shoot_with(BATCH_BUILDING, CULL_FRUSTUM, &reference);
            shoot_with(batch, CULL_FRUSTUM, &shot);
            cr_expect_eq(differing_pixels(&reference, &shot), 0);
            cr_expect_eq(shot.stats.meshes_built, 0);
            cr_expect_leq(shot.stats.bytes_uploaded, 16 * sizeof(RecordRun));
        }
    }
}

Test(resident, the_device_keeps_what_the_processor_would_with_or_without_a_count) {
    look_from_the_air(0);
    uint64_t seen = shoot_with(BATCH_BUILDING, CULL_FRUSTUM, &reference);
    cr_assert_eq(seen, reference.stats.triangles);
    cr_assert_gt(reference.stats.buildings, 256);
    for (int i = 0; i < 2; i++) {
        uint64_t drawn = shoot_with(BATCH_INDIRECT, CULL_FRUSTUM, &shot);
        cr_expect_eq(drawn, seen);
        cr_expect_lt(drawn, shot.stats.triangles);
        cr_expect_eq(differing_pixels(&reference, &shot), 0);
        rig.renderer->indirect.counts = false;
    }
}

Test(resident, instancing_draws_only_the_part_of_a_tile_that_is_seen) {
    strategy->detail = DETAIL_SHELL;
    look_from_the_street();
    uint64_t seen = shoot_with(BATCH_BUILDING, CULL_OCCLUSION, &reference);
    for (int i = 0; i < 2; i++) {
        cr_expect_lt(shoot_with(BATCH_INSTANCED, CULL_OCCLUSION, &shot), seen + seen / 10);
        cr_expect_eq(differing_pixels(&reference, &shot), 0);
        rig.renderer->instancing.base_instance = false;
    }
}

Test(resident, the_pyramid_halves_a_street_whatever_was_drawn_before) {
    strategy->detail = DETAIL_SHELL;
    look_from_the_street();
    uint64_t in_view = shoot_with(BATCH_INDIRECT, CULL_FRUSTUM, &reference);
    uint64_t first = shoot_with(BATCH_INDIRECT, CULL_HIZ, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
    cr_expect_lt(first, in_view / 2);
    rig_look(&rig, (Vec3){3, 1.7, 10}, (Vec3){20, -30, 20});
    rig_shoot(&rig, &shot);
    look_from_the_street();
    cr_expect_eq(shoot_with(BATCH_INDIRECT, CULL_HIZ, &shot), first);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
}

Test(resident, the_pyramid_hides_nothing_that_shows) {
    for (uint64_t pose = 0; pose < 12; pose++) {
        uint64_t a = mix(24, pose), b = mix(25, pose);
        rig_look(&rig, (Vec3){pick(a, 0, 1200), pick(a >> 42, 2, 70), pick(a >> 21, 0, 1200)},
                 (Vec3){pick(b, 0, 1200), pick(b >> 42, 0, 40), pick(b >> 21, 0, 1200)});
        DrawSettings *settings = &rig.step.settings;
        settings->quality = pose % 6 == 0 ? QUALITY_HIGH : QUALITY_LOW;
        settings->shade = pose % 6 == 1 ? SHADE_WIRE : SHADE_LIT;
        settings->animate = pose % 6 == 2 ? ANIMATE_DROP : ANIMATE_NONE;
        rig.step.city_age = 1.6;
        uint64_t all = shoot_with(BATCH_INDIRECT, CULL_NONE, &reference);
        cr_expect_lt(shoot_with(BATCH_INDIRECT, CULL_HIZ, &shot), all);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "pose %d", (int)pose);
    }
}
