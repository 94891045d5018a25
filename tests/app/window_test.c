// The real program in a real window, on an X server of the test's own. X delivers input in order
// and the viewer acts on it in order, so the tests wait only for what the viewer says or shows.
#include "app/program.h"
#include "editor/hands.h"
#include "io/city_file.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <signal.h>
#include <stb_image.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 800, HEIGHT = 600, NAP_MICROSECONDS = 20000 };

static Child server, program;
static char window[32];

static bool has_ended(Child child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child.pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

// Returns all that the child has written to this file, once that includes `part`.
static const char *wait_for(Child child, FILE *file, const char *part) {
    static char text[4096];
    for (;; usleep(NAP_MICROSECONDS)) {
        bool ended = has_ended(child);
        ssize_t size = pread(fileno(file), text, sizeof text - 1, 0);
        text[size > 0 ? size : 0] = '\0';
        if (strstr(text, part)) {
            return text;
        }
        cr_assert_not(ended, "it ended without saying '%s': %s", part, text);
    }
}

static void start_server(void) {
    scratch_enter();
    server = program_start(&(Launch){.argv = ARGV("Xvfb", "-displayfd", "1", "-screen", "0",
                                                  "1024x768x24", "-nolisten", "tcp", "-noreset")});
    char display[16];
    snprintf(display, sizeof display, ":%ld", strtol(wait_for(server, server.out, "\n"), NULL, 10));
    setenv("DISPLAY", display, 1);
    char state[PATH_MAX];
    setenv("XDG_STATE_HOME", getcwd(state, sizeof state), 1);
}

static void stop_server(void) {
    kill(server.pid, SIGTERM);
    program_wait(server);
    scratch_leave();
}

TestSuite(window, .init = start_server, .fini = stop_server, .timeout = 600);

#define xdotool(...) expect_success(program_run(&(Launch){.argv = ARGV("xdotool", __VA_ARGS__)}))

static void wait_for_title(const char *pattern) {
    for (;; usleep(NAP_MICROSECONDS)) {
        Run found = program_run(&(Launch){.argv = ARGV("xdotool", "search", "--name", pattern)});
        if (found.status == 0) {
            snprintf(window, sizeof window, "%ld", strtol(found.out, NULL, 10));
            return;
        }
        cr_assert_neq(found.status, 127, "xdotool is not installed");
        cr_assert_not(has_ended(program), "%s", program_wait(program).err);
    }
}

// The title changes after the first frame. With no window manager, keys go where the pointer is.
static void open_window(const char *const *argv) {
    program = program_start(&(Launch){.argv = argv});
    wait_for_title("citymark$");
    xdotool("mousemove", "--window", window, "60", "60", "mousemove", "--window", window, "61",
            "61");
}

#define VIEW(...) open_window(ARGV(CITYMARK, "view", __VA_ARGS__))
#define CAMERA "--eye", "60,40,90", "--target", "60,0,60", "--resolution", "800x600"

static void pointer(const char *action, double x, double y, double z) {
    Lens lens = lens_from(&(Camera){{60, 40, 90}, {60, 0, 60}, 60}, WIDTH, HEIGHT);
    Input input = pointing(&lens, INPUT_MOVE, (Vec3){x, y, z});
    char column[16], row[16];
    snprintf(column, sizeof column, "%.0f", input.x);
    snprintf(row, sizeof row, "%.0f", input.y);
    xdotool("mousemove", "--window", window, column, row, action, "1");
}

static void take_screenshot(const char *name) {
    xdotool("key", "F12");
    wait_for(program, program.err, name);
}

// Runs the command that the viewer printed last, in a shell.
static void expect_command_renders(const char *printed, const char *picture) {
    const char *command = printed;
    for (const char *end; (end = strchr(command, '\n')) != NULL && end[1];) {
        command = end + 1;
    }
    cr_assert_eq(rename(picture, "taken.png"), 0);
    expect_success(program_run(&(Launch){.argv = ARGV("sh", "-c", command)}));
    cr_assert(files_equal(picture, "taken.png"), "another picture from: %s", command);
}

static void expect_cottage(const char *path) {
    Entry wanted = {0};
    cr_assert(edit_room(&wanted, 0, (CellRect){19, 18, 4, 3}, NULL) &&
              edit_walls(&wanted, 0, (WallRun){20, 21, 1, false}, EDGE_DOOR, NULL) &&
              edit_walls(&wanted, 0, (WallRun){22, 21, 1, false}, EDGE_WINDOW, NULL));
    City *city = city_file_load(path, NULL);
    cr_assert(city && city_entry_count(city) == 1 && city_find_entry(city, 19, 18));
    cr_assert(plan_equal(&city_entry(city, 0)->plan, &wanted.plan), "%s", read_file(path).text);
    city_destroy(city);
    plan_free(&wanted.plan);
}

Test(window, a_building_drawn_by_hand_is_saved_and_reopened_the_same) {
    VIEW("--size", "40", "--empty", CAMERA);
    xdotool("key", "Tab", "2");
    pointer("mousedown", 19.5, 0, 18.5);
    pointer("mouseup", 22.5, 0, 20.5);
    xdotool("key", "4");
    pointer("click", 20.5, 0.5, 21);
    take_screenshot("citymark-001.png");
    xdotool("key", "5");
    pointer("click", 22.5, 0.5, 21);
    take_screenshot("citymark-002.png");
    xdotool("key", "ctrl+z");
    take_screenshot("citymark-003.png");
    xdotool("key", "ctrl+y");
    take_screenshot("citymark-004.png");
    wait_for_title("^\\*citymark \\(editing\\)$");
    xdotool("key", "ctrl+s", "ctrl+q");
    Run run = expect_success(program_wait(program));
    cr_assert_not(files_equal("citymark-001.png", "citymark-002.png"), "the window does not show");
    cr_assert(files_equal("citymark-001.png", "citymark-003.png"), "undo");
    cr_assert(files_equal("citymark-002.png", "citymark-004.png"), "redo");
    expect_cottage("city-001.json");
    expect_command_renders(run.out, "citymark-004.png");

    VIEW("city-001.json", CAMERA);
    xdotool("key", "Tab");
    pointer("click", 20.5, 1, 19.5);
    take_screenshot("citymark-005.png");
    xdotool("key", "ctrl+s", "ctrl+q");
    expect_success(program_wait(program));
    cr_assert(files_equal("citymark-002.png", "citymark-005.png"));
    expect_cottage("city-001.json");
}

Test(window, a_building_is_turned_and_roofed_by_key_and_drag) {
    VIEW("--size", "40", "--empty", CAMERA);
    xdotool("key", "Tab", "2");
    pointer("mousedown", 19.5, 0, 18.5);
    pointer("mouseup", 22.5, 0, 20.5);
    xdotool("key", "t", "0");
    pointer("mousedown", 19, 0, 22);
    pointer("mouseup", 23, 0, 22);
    take_screenshot("citymark-001.png");
    xdotool("key", "o", "o", "ctrl+s");
    take_screenshot("citymark-002.png");
    xdotool("key", "ctrl+q");
    Run run = expect_success(program_wait(program));
    City *city = city_file_load("city-001.json", NULL);
    const Entry *entry = city ? city_find_entry(city, 19, 18) : NULL;
    cr_assert(entry && entry->angle == 15 + 45 && entry->look.roof_shape == ROOF_HIPPED, "%s",
              read_file("city-001.json").text);
    city_destroy(city);
    cr_assert_not(files_equal("citymark-001.png", "citymark-002.png"), "the roof does not show");
    expect_command_renders(run.out, "citymark-002.png");
}

Test(window, a_screenshot_of_a_metro_with_the_menus_settings_renders_again) {
    VIEW("--layout", "metro", "--size", "150", "--resolution", "200x150", "--scale", "0.7");
    xdotool("key", "w", "F10", "Tab", "Down", "Down", "Down", "Down", "Down", "Left", "Escape");
    take_screenshot("citymark-001.png");
    xdotool("key", "Escape");
    Run run = expect_success(program_wait(program));
    cr_assert(strstr(run.out, "--fov 55") && strstr(run.out, "--scale 0.7 "), "%s", run.out);
    expect_command_renders(run.out, "citymark-001.png");
}

Test(window, a_city_is_made_and_another_opened_and_exported_with_no_shell) {
    write_file("caf\u00e9.json", "{\"format\": 1, \"city\": {\"size\": [12, 12]}}");
    VIEW("--size", "20", "--resolution", "200x150", "--quality", "low");
    xdotool("key", "ctrl+n", "Left", "Tab", "9", "Return");
    wait_for(program, program.out, "--layout grid --size 9 --seed 2\n");
    for (; !file_exists("citymark-001.png"); usleep(10 * NAP_MICROSECONDS)) {
        xdotool("key", "F12"); // which does nothing until the new city is there
    }
    xdotool("key", "ctrl+o", "c", "a", "f", "Return");
    wait_for_title("json - citymark$");
    xdotool("key", "ctrl+e", "Return");
    wait_for(program, program.err, "exported");
    kill(program.pid, SIGTERM);
    const char *printed = program_wait(program).out;
    cr_assert(strstr(printed, "render --size 9x9 --seed 2") &&
                  strstr(printed, "export --size 12x12"),
              "%s", printed);
    cr_assert(file_exists("citymark-001.glb"));
}

Test(window, a_screenshot_of_a_resized_flight_prints_the_command_that_renders_it) {
    cr_assert_eq(mkdir("it's $my \"textures\"", 0777), 0);
    VIEW("--size", "90x70", "--road", "3", "--floors", "2:9", "--windows", "0.35", "--fov", "71.5",
         "--resolution", "320x200", "--textures", "it's $my \"textures\"");
    xdotool("key", "w", "r", "F2", "F1", "bracketleft", "e", "d");
    xdotool("windowsize", window, "301", "233");
    char name[32];
    for (int number = 1, width = 0, height = 0; width != 301 || height != 233; number++) {
        cr_assert_lt(number, 50, "the picture is still %dx%d", width, height);
        snprintf(name, sizeof name, "citymark-%03d.png", number);
        take_screenshot(name);
        cr_assert(stbi_info(name, &width, &height, NULL));
    }
    xdotool("key", "Escape");
    Run run = expect_success(program_wait(program));
    cr_assert(strstr(run.out, "--seed 2") && strstr(run.out, "--batch chunk"), "%s", run.out);
    expect_command_renders(run.out, name);
}

static void draw_unsaved_room(void) {
    VIEW("--size", "40", "--empty", CAMERA);
    xdotool("key", "Tab");
    pointer("mousedown", 19.5, 0, 18.5);
    pointer("mouseup", 22.5, 0, 20.5);
    wait_for_title("^\\*");
}

static void expect_room_in(const char *path) {
    cr_assert_not_null(strstr(read_file(path).text, "|. . . .|"));
}

Test(window, unsaved_edits_outlive_any_signal_and_the_next_start_tells_of_them) {
    static const struct {
        int signal;
        const char *file;
    } ENDS[] = {{SIGTERM, "unsaved-city-001.json"},
                {SIGHUP, "unsaved-city-002.json"},
                {SIGKILL, "unsaved-city-003.json"}};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        draw_unsaved_room();
        kill(program.pid, ENDS[i].signal);
        kill(program.pid, ENDS[i].signal);
        Run run = program_wait(program);
        cr_assert_eq(run.status, 128 + ENDS[i].signal);
        cr_assert_eq(strstr(run.err, "from an earlier run") != NULL, i > 0, "%s", run.err);
        expect_room_in(ENDS[i].file);
        while (program_run(&(Launch){.argv = ARGV("xdotool", "search", "--name", "citymark")})
                   .status == 0) {
            usleep(NAP_MICROSECONDS);
        }
    }
}

Test(window, unsaved_edits_outlive_the_x_server) {
    draw_unsaved_room();
    kill(server.pid, SIGTERM);
    cr_assert_neq(program_wait(program).status, 0);
    expect_room_in("unsaved-city-001.json");
}

// The eye and the hour of the last screenshot's command.
static Vec3 last_eye(const char *printed, const char **hour) {
    const char *command = printed;
    for (const char *next; (next = strstr(command + 1, "--eye ")) != NULL;) {
        command = next;
    }
    char *end;
    Vec3 eye = {.x = strtod(command + strlen("--eye "), &end)};
    eye.y = strtod(end + 1, &end);
    eye.z = strtod(end + 1, &end);
    *hour = strstr(command, "--time ") + strlen("--time ");
    return eye;
}

// X's key codes name places: 25 is a US keyboard's W, and 35 its closing bracket.
Test(window, keys_move_by_their_place_on_other_layouts) {
    static const char *const LAYOUTS[][3] = {
        {"fr", "", "35"}, {"fr", "bepo", "35"}, {"us", "dvorak", "21"}};
    for (int i = 0; i < (int)COUNT_OF(LAYOUTS); i++) {
        xdotool("key", "Shift"); // X gives its test keyboard a layout once that has been used
        expect_success(program_run(
            &(Launch){.argv = ARGV("setxkbmap", LAYOUTS[i][0], "-variant", LAYOUTS[i][1])}));
        VIEW("--size", "40", "--empty", "--eye", "60,40,90", "--target", "60,40,60", "--resolution",
             "160x120");
        xdotool("key", "25", LAYOUTS[i][2], "r");
        const char *hour = "";
        Vec3 eye = {60, 40, 90};
        for (int tries = 0; eye.z == 90; tries++) { // the move takes a frame
            cr_assert_lt(tries, 20, "%s %s", LAYOUTS[i][0], LAYOUTS[i][1]);
            char name[32];
            snprintf(name, sizeof name, "citymark-%03d.png", count_files(".") + 1);
            take_screenshot(name);
            const char *printed = wait_for(program, program.out, name);
            cr_assert_not_null(strstr(printed, "--seed 2"), "%s", printed);
            eye = last_eye(printed, &hour);
        }
        cr_assert(eye.x == 60 && eye.y == 40 && eye.z < 90 && strncmp(hour, "15:45", 5) == 0);
        xdotool("key", "ctrl+q");
        expect_success(program_wait(program));
    }
}

Test(no_display, view_names_the_commands_that_need_none) {
    Launch launch = {.argv = ARGV(CITYMARK), .environment = ARGV("DISPLAY", "WAYLAND_DISPLAY")};
    expect_refusal(program_run(&launch), 1, "'citymark render' and 'citymark bench'");
}

static Run without_egl(const char *const *argv) {
    // Mesa's GLX leaks as it unloads.
    const char *const *environment =
        ARGV("__EGL_VENDOR_LIBRARY_FILENAMES=none", "LSAN_OPTIONS=detect_leaks=0");
    return expect_success(program_run(&(Launch){.argv = argv, .environment = environment}));
}

Test(window, a_hidden_one_stands_in_for_egl) {
#define SMALL "--quality", "low", "--resolution", "160x90"
    expect_success(citymark("render", SMALL, "--size", "40", "-o", "egl.png"));
    without_egl(
        ARGV(CITYMARK, "render", SMALL, "--size", "40", "--device", "0", "-o", "hidden.png"));
    cr_expect(files_equal("egl.png", "hidden.png"));
    cr_expect(strstr(without_egl(ARGV(CITYMARK, "info")).out, "\n* 0 "));
    without_egl(ARGV(CITYMARK, "bench", SMALL, "--size", "40", "--batch", "building", "--detail",
                     "box", "--rounds", "1"));
    Run sweep = without_egl(ARGV(CITYMARK, "stress", SMALL, "--sizes", "40", "--frames", "2",
                                 "--budget-ms", "1e6", "--csv", "-"));
    cr_expect(strstr(sweep.out, "\n40,ok,"), "%s", sweep.out);
#undef SMALL
}

// Its top left corner, in shades of grey.
static Run grab_screen(void) {
    cr_assert_not(has_ended(program), "%s", program_wait(program).err);
    return expect_success(program_run(&(Launch){
        .argv = ARGV("ffmpeg", "-f", "x11grab", "-video_size", "640x360", "-i", getenv("DISPLAY"),
                     "-frames", "1", "-pix_fmt", "gray", "-f", "rawvideo", "-")}));
}

Test(window, the_benchmark_fills_a_window_that_was_resized) {
    program = program_start(&(Launch){
        .argv = ARGV(CITYMARK, "bench", "--window", "--size", "40", "--detail", "box", "--quality",
                     "low", "--resolution", "160x90", "--frames", "100000", "--rounds", "1000"),
        .environment = ARGV("LSAN_OPTIONS=detect_leaks=0")}); // Mesa's GLX leaks as it unloads
    wait_for_title("citymark bench");
    xdotool("windowmove", window, "0", "0", "windowsize", window, "640", "360");
    for (int lit = 0; lit < 640 * 360 * 0.99; usleep(NAP_MICROSECONDS)) {
        Run screen = grab_screen();
        lit = 0;
        for (size_t i = 0; i < screen.out_size; i++) {
            lit += screen.out[i] != 0;
        }
    }
    kill(program.pid, SIGINT);
    program_wait(program);
}

Test(window, the_library_s_example_draws_a_city) {
    write_file("town.json", "{\"city\": {\"size\": 100}}");
    program = program_start(
        &(Launch){.argv = ARGV((BUILD_FOLDER "/docs/examples/draw_city"), "town.json")});
    wait_for_title("draw_city");
    xdotool("windowmove", window, "0", "0");
    int edges = 0;
    for (int lit = 0; lit < 640 * 360 * 0.99; usleep(NAP_MICROSECONDS)) {
        const uint8_t *grey = (const uint8_t *)grab_screen().out;
        lit = edges = 0;
        for (int i = 1; i < 640 * 360; i++) {
            lit += grey[i] != 0;
            edges += abs(grey[i] - grey[i - 1]) > 20;
        }
    }
    cr_expect_gt(edges, 5000, "%d", edges); // the ground alone has 1,900
    kill(program.pid, SIGTERM);
    program_wait(program);
}
