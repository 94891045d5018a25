// Opening files and ordering work from the window, without the window.
#include "app/command_line.h"
#include "app/graphics.h"
#include "app/program.h"
#include "app/progress.h"
#include "app/viewer/document.h"
#include "app/viewer/form.h"
#include "app/viewer/workspace.h"
#include "base/utf8.h"
#include "editor/hands.h"
#include "map/map_city.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Arguments arguments;
static Session session;
static Graphics graphics;
static Workspace *workspace;
static Viewer *viewer;

static const char HOUSE[] = "{\"format\": 1, \"city\": {\"size\": [12, 14]}}";

static void frame(void) {
    Error error;
    cr_assert(workspace_frame(workspace, &(ViewerFrame){64, 48, 1, 0.01}, &error), "%s",
              error.message);
    viewer = workspace_viewer(workspace);
}

static void start(void) {
    static const char *const ARGUMENTS[] = {CITYMARK,  "view",      "--size",   "40",
                                            "--empty", "--eye",     "60,50,90", "--target",
                                            "60,0,60", "--quality", "low"};
    scratch_enter();
    char here[PATH_MAX];
    setenv("XDG_STATE_HOME", getcwd(here, sizeof here), 1);
    progress_ask_for_lines();
    Error error;
    cr_assert(arguments_parse(&arguments, COUNT_OF(ARGUMENTS), ARGUMENTS, &error) &&
                  session_open(&session, &arguments, &error) &&
                  graphics_open(&graphics, &arguments, session.pool, NULL, &error),
              "%s", error.message);
    workspace = workspace_create(
        &(WorkspaceDesc){&arguments, &session, graphics.renderer, CITYMARK}, &error);
    cr_assert(workspace, "%s", error.message);
    frame();
    viewer->hud.panels = PANELS_NONE;
}

static void finish(void) {
    workspace_destroy(workspace);
    graphics_close(&graphics);
    scratch_leave();
}

TestSuite(workspace, .init = start, .fini = finish, .timeout = 600);

static void press(int key, bool control) {
    Input input = {INPUT_PRESS, key, .control = control, .x = -1, .y = -1};
    viewer_input(viewer, &input);
    input.kind = INPUT_RELEASE;
    viewer_input(viewer, &input);
}

static void type(const char *text) {
    while (*text) {
        viewer_input(viewer, &(Input){INPUT_TEXT, .character = utf8_next(&text)});
    }
}

static void await_work(void) {
    for (frame(); viewer->work.stage == WORK_RUNNING; frame()) {
        usleep(10000);
    }
}

static void drop(const char *const *paths) {
    Input input = {INPUT_DROP, .paths = paths};
    while (paths[input.path_count]) {
        input.path_count++;
    }
    viewer_input(viewer, &input);
    await_work();
}

static void browse(const char *text) {
    press('O', true);
    type(text);
    frame();
    press(KEY_ENTER, false);
    await_work();
}

static void fill_in(const char *label, const char *value) {
    const FormState *form = &viewer->form;
    for (int presses = 0; strcmp(form->desc->fields[form->focus].label, label) != 0; presses++) {
        cr_assert_lt(presses, MAX_FORM_FIELDS, "there is no %s", label);
        press(KEY_TAB, false);
    }
    type(value);
    for (int presses = 0; strcmp(form_value(form, form->focus), value) != 0; presses++) {
        cr_assert_lt(presses, 9, "%s cannot be %s", label, value);
        press(KEY_RIGHT, false);
    }
    frame();
}

static void submit(void) {
    press(KEY_ENTER, false);
    await_work();
}

static void expect_outcome(Status status, const char *part) {
    const Error *outcome = &viewer->work.outcome;
    cr_assert(viewer->dialog == DIALOG_WORK && outcome->status == status &&
                  strstr(outcome->message, part),
              "%s%s", outcome->message, viewer->form.complaint.message);
}

static void build_a_room(void) {
    press(KEY_TAB, false);
    frame();
    Lens lens = viewer_lens(viewer);
    Input down = pointing(&lens, INPUT_PRESS, (Vec3){19.5, 0, 18.5});
    Input up = pointing(&lens, INPUT_RELEASE, (Vec3){22.5, 0, 20.5});
    viewer_input(viewer, &down);
    viewer_input(viewer, &up);
    frame();
    cr_assert(document_unsaved(viewer));
}

static int width(void) {
    return city_options(viewer->city)->width;
}

Test(workspace, the_browser_finds_a_file_however_it_is_typed_and_remembers_it) {
    char here[PATH_MAX], whole[2 * PATH_MAX];
    mkdir("my cities", 0777);
    write_file("my cities/Київ 50%.json", HOUSE);
    setenv("HOME", getcwd(here, sizeof here), 1);
    snprintf(whole, sizeof whole, "my cities/%s/my cities/Київ 50%%.json", here);
    const char *const ways[] = {"my cities/50%.JSON", "~/my cities/Київ",
                                "\"my cities/Київ 50%.json\"", whole, ""};
    for (size_t i = 0; i < COUNT_OF(ways); i++) { // the last takes the most recent
        uint64_t before = city_epoch(viewer->city);
        browse(ways[i]);
        cr_assert(city_epoch(viewer->city) != before && width() == 12, "'%s': %s", ways[i],
                  viewer->hud.notice);
        cr_assert(viewer->document.owns_file && viewer->hud.panels == PANELS_NONE);
    }
    browse("my c");
    cr_assert(strstr(viewer->browser.typed.text, "/my cities/") &&
              viewer->browser.matching.count == 2);
}

Test(workspace, a_file_that_fails_to_open_leaves_the_city_and_its_edits) {
    build_a_room();
    write_file("cut.json", "{\"format\": 1, \"city\": {");
    browse("cut.json");
    cr_assert_eq(viewer->document.question, QUESTION_SAVE_EDITS);
    press('N', false);
    await_work();
    expect_outcome(STATUS_FAILED, "cut.json");
    cr_assert(city_entry_count(viewer->city) == 1 && document_unsaved(viewer));
    press(KEY_ESCAPE, false);
    cr_assert_eq(viewer->dialog, DIALOG_BROWSER);

    write_file("house.json", HOUSE);
    drop(ARGV("house.json"));
    cr_assert_eq(viewer->document.question, QUESTION_SAVE_EDITS, "it must ask again");
    press(KEY_ESCAPE, false);
    await_work();
    cr_assert_eq(width(), 40);
    drop(ARGV("house.json"));
    submit();
    cr_assert(width() == 12 && file_exists("city-001.json") &&
              !file_exists("unsaved-city-001.json"));
}

Test(workspace, a_new_city_has_the_forms_values_or_says_which_is_wrong) {
    press('N', true);
    fill_in("Size", "0");
    submit();
    expect_outcome(STATUS_FAILED, "--size '0'");
    press(KEY_ENTER, false);
    fill_in("Seed", "7");
    fill_in("Hills", "12");
    fill_in("Size", "30x20");
    press(KEY_ENTER, false);
    frame();
    press(KEY_ESCAPE, false);
    await_work();
    cr_assert(width() == 40 && !viewer->dialog, "it was cancelled");
    press('N', true);
    fill_in("Seed", "7");
    submit();
    const CityOptions *city = city_options(viewer->city);
    cr_assert(city->layout == LAYOUT_METRO && city->width == 30 && city->depth == 20 &&
              city->seed == 7 && city->hills == 12);
}

Test(workspace, an_export_holds_the_edits_and_its_command_repeats_it) {
    build_a_room();
    write_file("a b.glb", "precious");
    press('E', true);
    fill_in("Ground", "without");
    char here[PATH_MAX];
    setenv("HOME", getcwd(here, sizeof here), 1);
    fill_in("File", "~/a b");
    submit();
    cr_assert_str_eq(read_file("a b.glb").text, "precious", "it must ask first");
    submit();
    expect_outcome(STATUS_OK, "a b.glb");
    press('C', true);
    cr_assert_eq(rename("a b.glb", "first.glb"), 0);
    Run again = expect_success(program_run(&(Launch){.argv = ARGV("sh", "-c", viewer->copied)}));
    cr_assert(strstr(again.err, "exported 1 building,") && files_equal("a b.glb", "first.glb"));
}

Test(workspace, a_film_follows_the_path_and_a_cancelled_one_leaves_nothing) {
    write_file("flight.json",
               "{\"keys\": [{\"time\": 0, \"eye\": [0, 9, 0], \"target\": [0, 0, 50]},"
               "{\"time\": 0.1, \"eye\": [9, 9, 0], \"target\": [0, 0, 50]}], \"format\": 1}");
    drop(ARGV("flight.json"));
    press('R', true);
    fill_in("Format", "folder");
    fill_in("Resolution", "32x18");
    fill_in("Quality", "low");
    submit();
    expect_outcome(STATUS_OK, "citymark-001/");
    cr_assert_eq(count_files("citymark-001"), 4);

    int files = count_files(".");
    press(KEY_ENTER, false);
    press('R', true);
    fill_in("File", "long.y4m");
    fill_in("Camera", "aerial");
    fill_in("Seconds", "1000");
    press(KEY_ENTER, false);
    for (frame(); viewer->work.share == 0; frame()) {
        cr_assert_eq(viewer->work.stage, WORK_RUNNING, "%s", viewer->work.outcome.message);
        usleep(10000);
    }
    press(KEY_ESCAPE, false);
    await_work();
    cr_assert(!viewer->dialog && count_files(".") == files);
}

Test(workspace, the_benchmark_measures_this_view_and_shows_its_verdict) {
    press('B', true);
    fill_in("Suite", "this view");
    submit();
    expect_outcome(STATUS_OK, "citymark-001.html");
    cr_assert(strstr(viewer->work.printed.items[0], "camera fixed"));
    cr_assert(strstr(read_file("citymark-001.html").text, "64x48"));
}

#ifdef WITH_MAPS
Test(workspace, elevation_is_dropped_with_a_map_or_onto_one) {
    write_file("town.geojson",
               "{\"type\": \"Feature\", \"properties\": {}, \"geometry\": {\"type\": \"Polygon\", "
               "\"coordinates\": [[[9, 45], [9.0002, 45], [9.0002, 45.0002], [9, 45]]]}}");
    static const char GRID[] =
        "ncols 2\nnrows 2\nxllcorner 8.99\nyllcorner 44.99\ncellsize 0.01\n1 20 40 60\n";
    static const char DEGREES[] =
        "GEOGCS[\"WGS 84\",DATUM[\"WGS_1984\",SPHEROID[\"WGS 84\",6378137,298.257223563]],"
        "PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]";
    write_file("a.prj", DEGREES);
    write_file("B.PRJ", DEGREES);
    write_file("a.asc", GRID);
    write_file("B.ASC", GRID);
    drop(ARGV("a.asc"));
    cr_assert(strstr(viewer->hud.notice, "open the map first") && width() == 40);
    drop(ARGV("town.geojson", "town.geojson"));
    cr_assert(strstr(viewer->hud.notice, "choose one"));
    drop(ARGV("a.asc", "town.geojson"));
    cr_assert(city_map(viewer->city), "%s", viewer->work.outcome.message);
    drop(ARGV("B.ASC"));
    cr_assert(city_map(viewer->city)->elevation.count == 2 && city_terrain(viewer->city)->hilly);
}
#endif

#ifdef WITH_MODELS
Test(workspace, a_dropped_model_takes_the_citys_place_and_can_be_rendered) {
    write_file("shed.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 4\nf 1 2 3\nf 1 3 4\n");
    drop(ARGV("shed.obj"));
    cr_assert(city_scene(viewer->city), "%s", viewer->work.outcome.message);
    press('R', true);
    fill_in("Resolution", "32x18");
    fill_in("Quality", "low");
    submit();
    expect_outcome(STATUS_OK, "citymark-001.png");
}
#endif
