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
    for (Quality quality = QUALITY_LOW; quality <= QUALITY_AUTO; quality++) {
        tap(KEY_F1 + MODE_QUALITY);
        cr_assert_str_eq(modes_quality_reading(viewer, 0).text, QUALITY_NAMES[quality]);
    }
    tap(KEY_F1 + MODE_QUALITY);
    viewer->settings.strategy.batch = BATCH_INDIRECT; // which has every way of culling
    for (int i = 0; i < MODE_QUALITY; i++) {
        const char *first = mode_value(&MODES[i], &viewer->settings);
        for (int step = 1; step <= MODES[i].count; step++) {
            tap(KEY_F1 + i);
            cr_assert(strategy_check(&viewer->settings.strategy, NULL));
            cr_assert_eq(mode_value(&MODES[i], &viewer->settings) == first, step == MODES[i].count,
                         "%s", viewer->hud.notice);
        }
        cr_assert_eq(viewer->settings.strategy.merge, MERGE_FULL);
    }
    tap(KEY_F1 + MODE_CULL);
    cr_assert_eq(viewer->settings.strategy.cull, CULL_HIZ);
    tap(KEY_F1 + MODE_BATCH);
    cr_assert_eq(viewer->settings.strategy.batch, BATCH_SEGMENT, "%s", viewer->hud.notice);
    cr_assert_eq(viewer->settings.strategy.cull, CULL_OCCLUSION);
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

// How many of these frames drew the city.
static int frames_drawn(int count) {
    ViewerFrame frame = {64, 48, 1, 0.1};
    uint64_t before = viewer->hud.frames;
    for (int i = 0; i < count; i++) {
        cr_assert(viewer_frame(viewer, &frame, NULL));
    }
    return (int)(viewer->hud.frames - before);
}

static void press(int key) {
    viewer_input(viewer, &(Input){.kind = INPUT_PRESS, .key = key});
    viewer_input(viewer, &(Input){.kind = INPUT_RELEASE, .key = key});
}

#define STANDING                                                                                   \
    "--size", "60", "--resolution", "64x48", "--eye", "90,60,-30", "--target", "90,0,90",          \
        "--animate", "none", "--scale", "1"

Test(viewer, nothing_is_drawn_while_nothing_moves) {
    OPEN(STANDING, "--quality", "low");
    frames_drawn(2);
    cr_assert(frames_drawn(20) == 0 && !viewer->changed && viewer_idle_seconds(viewer) > 0);
    press('H');
    cr_assert(frames_drawn(1) == 0 && viewer->changed, "only what goes over the city");
    press('H');
    static const int KEYS[] = {'W', ']', 'R', KEY_PAGE_DOWN, KEY_F1, 'X'};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        press(KEYS[i]);
        cr_assert_eq(frames_drawn(5), 1, "key %d", KEYS[i]);
    }
}

Test(viewer, traffic_and_rising_buildings_keep_it_drawing) {
    OPEN(STANDING, "--quality", "low", "--layout", "metro", "--size", "200", "--eye", "300,20,200",
         "--target", "300,0,300");
    cr_assert_eq(frames_drawn(5), 5);
    viewer->settings.traffic = 0;
    cr_assert_eq(frames_drawn(5), 1);
    viewer->settings.animate = ANIMATE_RISE;
    cr_assert_eq(frames_drawn(5), 5);
}

Test(viewer, automatic_quality_is_finest_at_rest) {
    OPEN(STANDING);
    bool software = renderer_device(viewer->renderer)->software;
    frames_drawn(12);
    cr_assert_eq(viewer->settings.quality, software ? QUALITY_MEDIUM : QUALITY_HIGH);
    for (int i = 0; i < 8; i++) {
        press('W');
        frames_drawn(1);
    }
    cr_assert_eq(viewer->settings.quality, software ? QUALITY_LOW : QUALITY_MEDIUM);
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
    viewer->hud.panels = PANELS_NONE;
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
