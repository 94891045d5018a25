#include "app/viewer/document.h"
#include "app/viewer_fixture.h"

#include <sys/stat.h>
#include <unistd.h>

static void start(void) {
    scratch_enter();
    char here[PATH_MAX];
    setenv("XDG_STATE_HOME", getcwd(here, sizeof here), 1);
}

TestSuite(document, .init = start, .fini = finish);

#define TINY BARE_GROUND, "--resolution", "64x48"

static const char HOUSE[] = "{\"format\": 1, \"city\": {\"size\": [40, 40], \"empty\": true}}";
static const char RECOVERY[] = "unsaved-city-001.json";

static void make_an_edit(void) {
    viewer->hud.panels = PANELS_NONE;
    tap(KEY_TAB);
    draw_room();
}

static void save(void) {
    headless_viewer_tap(&app, 'S', true);
    headless_viewer_frame(&app, 0.1);
}

static size_t buildings_in(const char *path) {
    Error error;
    City *city = city_file_load(path, &error);
    cr_assert(city, "%s", error.message);
    size_t count = city_entry_count(city);
    city_destroy(city);
    return count;
}

Test(document, asks_before_unsaved_edits_are_left_and_overwrites_no_other_file) {
    OPEN(TINY);
    write_file("city-001.json", "someone else's");
    make_an_edit();
    tap('R');
    tap(KEY_ESCAPE);
    cr_assert_eq(seed(), 1);
    tap('R');
    tap('N');
    cr_assert(seed() == 2 && document_unsaved(viewer));
    viewer_input(viewer, &(Input){.kind = INPUT_CLOSE});
    cr_assert_not(viewer->quit);
    tap(KEY_ENTER);
    cr_assert(viewer->quit && file_exists("city-002.json"));
    cr_assert_str_eq(read_file("city-001.json").text, "someone else's");
}

Test(document, a_failed_save_does_not_quit_and_a_new_file_is_a_way_out) {
    cr_assert_eq(mkdir("gone", 0777), 0);
    OPEN(TINY, "-o", "gone/house.json");
    cr_assert_eq(rmdir("gone"), 0);
    make_an_edit();
    headless_viewer_tap(&app, 'Q', true);
    tap(KEY_ENTER);
    cr_assert(!viewer->quit && viewer->document.question && viewer->hud.notice_is_bad);
    cr_assert_eq(buildings_in(RECOVERY), 1);
    tap(KEY_ESCAPE);
    viewer_input(viewer, &(Input){INPUT_PRESS, 'S', .shift = true, .control = true});
    cr_assert_eq(buildings_in("house-001.json"), 1);
}

Test(document, a_file_that_was_not_opened_is_replaced_only_on_request) {
    write_file("house.json", HOUSE);
    OPEN(TINY, "-o", "house.json");
    cr_assert_not_null(strstr(viewer->hud.notice, "house.json"));
    make_an_edit();
    save();
    cr_assert_eq(viewer->document.question, QUESTION_REPLACE_UNOPENED);
    tap('N');
    cr_assert(!viewer->document.question && document_unsaved(viewer));
    cr_assert_str_eq(read_file("house.json").text, HOUSE);
    save();
    tap('Y');
    cr_assert_eq(buildings_in("house.json"), 1);
    headless_viewer_tap(&app, 'Z', true);
    save();
    cr_assert_eq(buildings_in("house.json"), 0, "from now on it is the viewer's own");
}

Test(document, quitting_asks_about_a_file_that_appeared_and_can_keep_both) {
    OPEN(BARE_GROUND, "--resolution", "480x160", "-o", "house.json");
    make_an_edit();
    write_file("house.json", HOUSE);
    headless_viewer_tap(&app, 'Q', true);
    tap(KEY_ENTER);
    cr_assert_not(viewer->quit);
    click_button(WIDGET_ANSWER, ANSWER_SAFE, false);
    cr_assert(viewer->quit && buildings_in("house-001.json") == 1);
    cr_assert_str_eq(read_file("house.json").text, HOUSE);
}

Test(document, the_opened_file_is_saved_under_any_spelling_until_something_else_changes_it) {
    write_file("house.json", HOUSE);
    cr_assert_eq(symlink("house.json", "link.json"), 0);
    OPEN("house.json", TINY, "-o", "./link.json");
    make_an_edit();
    save();
    cr_assert_eq(buildings_in("house.json"), 1);
    write_file("house.json", HOUSE);
    save();
    cr_assert_eq(viewer->document.question, QUESTION_REPLACE_CHANGED);
    cr_assert_str_eq(read_file("house.json").text, HOUSE);
}

Test(document, the_recovery_file_follows_the_edits_and_goes_when_they_are_safe) {
    OPEN(TINY);
    make_an_edit();
    headless_viewer_frame(&app, 0);
    cr_assert_eq(buildings_in(RECOVERY), 1);
    tap('C');
    cr_assert(viewer_frame(viewer, &(ViewerFrame){.seconds = 3}, NULL), "even while minimised");
    cr_assert(city_file_save("now.json", viewer->city, NULL) && files_equal("now.json", RECOVERY));
    save();
    cr_assert_not(file_exists(RECOVERY));
    headless_viewer_tap(&app, 'Z', true);
    headless_viewer_frame(&app, 0);
    cr_assert(file_exists(RECOVERY));
    headless_viewer_tap(&app, 'Y', true);
    headless_viewer_frame(&app, 0);
    cr_assert_not(file_exists(RECOVERY));
}

Test(document, only_files_that_a_viewer_left_behind_are_announced_and_they_are_never_touched) {
    cr_assert_eq(mkdir("town", 0777), 0);
    OPEN(TINY, "-o", "town/house.json");
    make_an_edit();
    headless_viewer_frame(&app, 0);
    FileName found;
    cr_assert_eq(recovery_find("town/other.json", (FileStamp){0}, &found), 0, "it is in use");
    headless_viewer_close(&app);

    OPEN(TINY, "-o", "town/house.json");
    cr_assert_not_null(strstr(viewer->hud.notice, "town/unsaved-city-001.json"));
    make_an_edit();
    headless_viewer_tap(&app, 'Q', true);
    headless_viewer_frame(&app, 0);
    cr_assert_eq(count_files("town"), 2);
    tap('N');
    headless_viewer_close(&app);
    cr_assert(count_files("town") == 1 && buildings_in("town/unsaved-city-001.json") == 1);

    OPEN("town/unsaved-city-001.json", TINY);
    cr_assert_str_empty(viewer->hud.notice);
}

Test(document, without_a_folder_to_write_in_the_recovery_file_goes_to_the_users_own) {
    OPEN(TINY);
    cr_assert(mkdir("gone", 0777) == 0 && chdir("gone") == 0 && rmdir("../gone") == 0);
    make_an_edit();
    headless_viewer_frame(&app, 0);
    cr_assert_eq(chdir(".."), 0);
    cr_assert_eq(buildings_in("citymark/unsaved-city-001.json"), 1);
}
