#include "app/viewer/controls.h"
#include "app/viewer/modes.h"
#include "app/viewer_fixture.h"

TestSuite(viewer, .init = scratch_enter, .fini = finish);

Test(viewer, starts_in_the_tour_and_a_movement_key_takes_over_from_there) {
    OPEN(SMALL);
    tap('H');
    cr_assert(viewer->rig.mode == RIG_MOTION && viewer->rig.motion.kind == MOTION_TOUR);
    Lens before = viewer_lens(viewer);
    tap('W');
    cr_assert_eq(viewer->rig.mode, RIG_FLY);
    Vec3 travel = vec3_sub(viewer->rig.camera.eye, before.eye);
    cr_assert_gt(vec3_dot(vec3_unit(travel), before.forward), 0.999);
    tap('F');
    cr_assert_float_eq(viewer->rig.camera.eye.y, 1.7, 1e-9);
}

Test(viewer, regenerates_by_key_by_period_and_every_frame) {
    OPEN(SMALL, "--seed", "4294967295", "--regen", "1");
    tap('R');
    cr_assert_eq(seed(), 0);
    headless_viewer_frame(&app, 0.8);
    cr_assert_eq(seed(), 0);
    headless_viewer_frame(&app, 0.2);
    cr_assert_eq(seed(), 1);
    tap('G'); // stops the period
    tap('G');
    tap(' ');
    tap('G');
    cr_assert_eq(seed(), 3);
}

Test(viewer, keys_step_through_every_valid_mode) {
    OPEN(SMALL);
    for (int i = 0; i <= MODE_QUALITY; i++) {
        const char *first = mode_value(&MODES[i], &viewer->settings);
        for (int step = 1; step <= MODES[i].count; step++) {
            tap(KEY_F1 + i);
            cr_assert(strategy_check(&viewer->settings.strategy, NULL));
            cr_assert_eq(mode_value(&MODES[i], &viewer->settings) == first, step == MODES[i].count,
                         "%s", viewer->hud.notice);
        }
        cr_assert_eq(viewer->settings.strategy.merge, MERGE_FULL);
    }
}

Test(viewer, a_mode_that_cannot_fit_is_reported_and_stepped_over) {
    OPEN("--size", "1500", "--resolution", "64x48", "--cull", "none", "--max-memory", "200M",
         "--camera", "aerial");
    Input back = {.kind = INPUT_PRESS, .key = '3', .shift = true};
    viewer_input(viewer, &back);
    cr_assert_eq(viewer->settings.strategy.detail, DETAIL_FULL);
    headless_viewer_frame(&app, 0.1);
    cr_assert_eq(viewer->settings.strategy.detail, DETAIL_AUTO);
    cr_assert(viewer->hud.notice_is_bad);
    headless_viewer_frame(&app, 0.1);
    viewer_input(viewer, &back);
    cr_assert_eq(viewer->settings.strategy.detail, DETAIL_SHELL);
}

Test(viewer, says_once_that_the_distance_is_coarser) {
    OPEN("--size", "15000", "--lot", "1:3", "--road", "1", "--resolution", "320x180",
         "--max-memory", "200M", "--eye", "9000,900,9000", "--target", "20000,0,20000");
    cr_assert_not_null(strstr(viewer->hud.notice, "coarser"));
    tap(']');
    cr_assert(viewer->hud.stats.coarsened_for > 0 && !strstr(viewer->hud.notice, "coarser"));
}

Test(viewer, slow_frames_lower_the_scale_until_the_camera_rests) {
    OPEN(SMALL);
    for (int i = 0; i < 4; i++) {
        headless_viewer_frame(&app, 0.1);
    }
    cr_assert_lt(viewer->settings.scale, 0.6);
    cr_assert_eq(viewer->hud.overlay.pixels_x, 64, "the display stays sharp");
    for (int i = 0; i < 4; i++) {
        tap(i == 0 ? 'W' : 'M');
    }
    cr_assert_eq(viewer->settings.scale, 1);
}

Test(viewer, a_scale_that_was_asked_for_stays) {
    OPEN(SMALL, "--scale", "0.8");
    for (int i = 0; i < 8; i++) {
        tap(i == 4 ? 'W' : 'M');
        cr_assert_eq(viewer->settings.scale, 0.8);
    }
}

Test(viewer, frozen_culling_keeps_what_the_old_pose_saw) {
    OPEN("--size", "100", "--resolution", "64x48", "--eye", "150,90,-40", "--target", "150,0,150",
         "--detail", "box", "--animate", "none");
    viewer->settle = true;
    tap('X');
    uint64_t seen = viewer->hud.stats.buildings;
    heading_turn(&viewer->rig.pose.heading, 3.14, 1);
    tap('M');
    cr_assert(seen > 0 && viewer->hud.stats.buildings == seen);
    tap('X');
    cr_assert_eq(viewer->hud.stats.buildings, 0);
}

Test(viewer, an_edit_shows_in_the_next_frame_in_every_mode) {
    OPEN(BARE_GROUND, "--resolution", "64x48", "--merge", "runs");
    tap('I');
    tap(KEY_TAB);
    for (int mode = 0; mode < BATCH_COUNT * DETAIL_COUNT; mode++) {
        viewer->settings.strategy.batch = (Batch)(mode % BATCH_COUNT);
        viewer->settings.strategy.detail = (Detail)(mode / BATCH_COUNT);
        draw_room();
        headless_viewer_frame(&app, 0.1);
        cr_assert_eq(viewer->hud.stats.buildings, 1, "mode %d", mode);
        headless_viewer_tap(&app, 'Z', true);
        headless_viewer_frame(&app, 0.1);
        cr_assert_eq(viewer->hud.stats.buildings, 0, "mode %d", mode);
    }
}

Test(viewer, tool_bar_buttons_take_clicks_from_the_city_behind_them) {
    OPEN(BARE_GROUND, "--resolution", "800x600");
    tap(KEY_TAB);
    int clicked = 0;
    for (int i = 0; i < viewer->hud.button_count; i++) {
        Button button = viewer->hud.buttons[i];
        if (button.widget == WIDGET_CONTROL && CONTROLS[button.index].section == SECTION_TOOLS) {
            click_at(button.area);
            cr_assert_eq((int)viewer->editor.tool, clicked++);
        }
    }
    cr_assert_eq(clicked, TOOL_PLACE);
    cr_assert_eq(city_entry_count(viewer->city), 0);
}
