// Recording and mending a camera path in the viewer.
#include "app/viewer/keyframes.h"
#include "app/viewer_fixture.h"
#include "io/path_file.h"

static Path saved;

static void finish_path(void) {
    array_free(&saved);
    finish();
}

TestSuite(keyframes, .init = scratch_enter, .fini = finish_path);

static const char FLIGHT[] = "{\"format\": 1, \"keys\": ["
                             "{\"time\": 0, \"eye\": [10, 50, 10], \"target\": [10, 40, 60]},"
                             "{\"time\": 4, \"eye\": [60, 50, 10], \"target\": [60, 40, 60]},"
                             "{\"time\": 10, \"eye\": [110, 50, 10], \"target\": [110, 40, 60]}]}";

#define OPEN_FLIGHT()                                                                              \
    write_file("flight.json", FLIGHT);                                                             \
    OPEN(SMALL, "--path", "flight.json")

static const Keyframe *keys_in(const char *name, size_t count) {
    Error error;
    cr_assert(path_load(name, NULL, &saved, &error), "%s", error.message);
    cr_assert_eq(saved.count, count);
    return saved.items;
}

static void command(PathCommand which) {
    keyframes_command(viewer, (int)which, false);
}

static void expect_eye(Vec3 eye) {
    cr_assert_lt(vec3_length(vec3_sub(viewer->rig.camera.eye, eye)), 0.001);
}

Test(keyframes, recorded_keys_load_and_play) {
    OPEN(SMALL);
    Vec3 eyes[3];
    for (int i = 0; i < 3; i++) {
        eyes[i] = viewer->rig.camera.eye;
        tap('K');
        tap('E');
    }
    viewer_input(viewer, &(Input){.kind = INPUT_PRESS, .key = 'K', .shift = true});
    cr_assert_lt(vec3_length(vec3_sub(keys_in("path-001.json", 2)[1].eye, eyes[1])), 0.001);
    cr_assert_not_null(strstr(read_file("path-001.json").text, "\"format\": 2"));
    headless_viewer_tap(&app, 'P', false);
    expect_eye(eyes[0]);
    command(PATH_DELETE_KEY);
    command(PATH_DELETE_KEY);
    tap('P');
    cr_assert(viewer->hud.notice_is_bad && count_files(".") == 0);
}

Test(keyframes, the_hour_and_the_field_of_view_are_recorded_once_they_differ) {
    OPEN(SMALL, "--time", "17:00", "--fov", "50");
    tap('K');
    tap('E');
    tap(']');
    tap('K');
    const Keyframe *keys = keys_in("path-001.json", 2);
    cr_assert(keys[0].has_hour && keys[0].hour == 17 && keys[1].hour == 17.25 && keys[1].fov == 0);
    viewer->rig.camera.fov = 20;
    tap('E');
    tap('K');
    keys = keys_in("path-001.json", 3);
    cr_assert(keys[0].fov == 50 && keys[1].fov == 50 && keys[2].fov == 20 && keys[2].hour == 17.25);
    tap('.');
    cr_assert(viewer->settings.hour == 17 && viewer->rig.camera.fov == 50);
    tap('P');
    for (int i = 0; i < 4 * keys[2].time; i++) {
        headless_viewer_frame(&app, 0.25);
    }
    tap('W');
    cr_assert(viewer->settings.hour == 17.25 && viewer->rig.camera.fov == 20);
}

Test(keyframes, an_opened_path_is_mended_in_a_new_file_until_it_is_replaced_on_request) {
    OPEN_FLIGHT();
    tap(',');
    tap(',');
    expect_eye((Vec3){60, 50, 10});
    tap('E');
    Vec3 raised = viewer->rig.camera.eye;
    tap('J');
    const Keyframe *keys = keys_in("flight-001.json", 3);
    cr_assert(keys[1].time == 4 && fabs(keys[1].eye.y - raised.y) < 0.001 && raised.y > 50);
    tap('E');
    tap('K');
    keys = keys_in("flight-001.json", 4);
    cr_assert(keys[2].time > 4 && keys[2].time < 10 && keys[3].time == 10);
    for (int i = 0; i < 10; i++) {
        headless_viewer_tap(&app, '=', false);
    }
    keys = keys_in("flight-001.json", 4);
    cr_assert(keys[1].time == 8 && keys[3].time == 20);
    cr_assert_str_eq(read_file("flight.json").text, FLIGHT);
    command(PATH_REPLACE_OPENED);
    command(PATH_DELETE_KEY);
    cr_assert(keys_in("flight.json", 3)[2].time == 20 && count_files(".") == 1);
}

Test(keyframes, a_path_grows_and_shrinks_at_both_ends_and_every_change_is_undone) {
    OPEN_FLIGHT();
    tap('W');
    tap('K');
    cr_assert_gt(keys_in("flight-001.json", 4)[3].time, 10);
    tap('.');
    expect_eye((Vec3){10, 50, 10});
    headless_viewer_tap(&app, 'K', true);
    cr_assert(keys_in("flight-001.json", 5)[0].time == 0 && saved.items[2].time == 6);
    command(PATH_DELETE_KEY);
    command(PATH_DELETE_KEY);
    cr_assert(keys_in("flight-001.json", 3)[0].time == 0 && saved.items[1].time == 6);
    for (int i = 0; i < 4; i++) {
        headless_viewer_tap(&app, 'Z', true);
    }
    cr_assert(keys_in("flight-001.json", 3)[2].time == 10 && saved.items[0].eye.x == 10);
    headless_viewer_tap(&app, 'Y', true);
    keys_in("flight-001.json", 4);
}

Test(keyframes, what_is_typed_into_the_file_meanwhile_is_never_lost) {
    OPEN(SMALL);
    tap('K');
    write_file("path-001.json", FLIGHT);
    tap('K');
    cr_assert_eq(keys_in("path-001.json", 4)[3].time, 10);
    write_file("path-001.json", "{\"half typed");
    tap('K');
    cr_assert(viewer->hud.notice_is_bad);
    cr_assert_str_eq(read_file("path-001.json").text, "{\"half typed");
    keys_in("path-002.json", 5);
}

Test(keyframes, the_folders_paths_are_opened_in_turn_and_drawn_with_their_keys) {
    write_file("a city.json", "{\"format\": 1}");
    write_file("flight.json", FLIGHT);
    OPEN("--size", "40", "--resolution", "64x48", "--eye", "60,80,-90", "--target", "60,50,10");
    tap('W');
    command(PATH_OPEN);
    cr_assert_str_eq(path_document_name(&viewer->path), "flight.json");
    headless_viewer_frame(&app, 0);
    size_t shown = viewer->hud.overlay.vertices.count;
    viewer->path_shown = false;
    headless_viewer_frame(&app, 0);
    cr_assert_gt(shown, viewer->hud.overlay.vertices.count + 2 * 12 * 18 + 3 * 8 * 18);
    command(PATH_OPEN);
    cr_assert_eq(viewer->path.now.keys.count, 0);
}

Test(keyframes, the_timeline_scrubs_snaps_to_keys_and_plays_on) {
    write_file("line.json", "{\"format\": 1, \"keys\": ["
                            "{\"time\": 0, \"eye\": [0, 90, 0], \"target\": [0, 0, 50]},"
                            "{\"time\": 4, \"eye\": [40, 90, 0], \"target\": [40, 0, 50]},"
                            "{\"time\": 8, \"eye\": [80, 90, 0], \"target\": [80, 0, 50]}]}");
    OPEN("--size", "20", "--empty", "--resolution", "400x120", "--path", "line.json");
    Area track = viewer->timeline.track;
    Input input = {INPUT_PRESS, BUTTON_LEFT, .x = track.x + track.width / 2 + 3, .y = track.y};
    viewer_input(viewer, &input);
    cr_assert(viewer->path.now.chosen == 1 && fabs(viewer->rig.camera.eye.x - 40) < 1e-6);
    input = (Input){INPUT_MOVE, .x = track.x + track.width * 3 / 4, .y = 0};
    viewer_input(viewer, &input);
    headless_viewer_frame(&app, 0.1);
    Motion played = {MOTION_PATH, 60, .path = &viewer->path.now.keys};
    cr_assert_float_eq(viewer->rig.camera.eye.x, motion_camera(&played, viewer->city, 1, 6).eye.x,
                       1e-6);
    viewer_input(viewer, &(Input){INPUT_RELEASE, .key = BUTTON_LEFT});
    viewer_input(viewer, &(Input){INPUT_MOVE, .x = track.x, .y = track.y});
    click_button(WIDGET_TIMELINE, 0, false);
    cr_assert(rig_plays_path(&viewer->rig));
    cr_assert_float_eq(viewer->rig.motion_seconds, 6.1, 1e-6);
}
