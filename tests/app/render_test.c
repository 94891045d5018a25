#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <stb_image.h>

TestSuite(render, .init = scratch_enter, .fini = scratch_leave);

#define SMALL "render", "--size", "60", "--resolution", "96x54"

static void expect_same_frames(const char *whole, const char *parts, int count) {
    cr_assert(count_files(whole) == count && count_files(parts) == count);
    for (int frame = 0; frame < count; frame++) {
        char a[64];
        char b[64];
        snprintf(a, sizeof a, "%s/%06d.png", whole, frame);
        snprintf(b, sizeof b, "%s/%06d.png", parts, frame);
        cr_assert(files_equal(a, b), "frame %d differs", frame);
    }
}

Test(render, a_film_is_the_same_in_one_run_or_two) {
    expect_success(citymark(SMALL, "--frames", "0:60", "-o", "whole/"));
    expect_success(citymark(SMALL, "--frames", "30:60", "-o", "in/parts/", "--threads", "1"));
    expect_success(citymark(SMALL, "--frames", "0:30", "-o", "in/parts", "--threads", "5"));
    expect_same_frames("whole", "in/parts", 60);
    cr_assert_not(files_equal("whole/000029.png", "whole/000030.png"));
}

#define RISING                                                                                     \
    SMALL, "--animate", "rise", "--regen", "1.5", "--eye", "-40,60,-40", "--target", "90,0,90"

Test(render, so_is_a_film_of_a_city_that_rises_and_regenerates) {
    expect_success(citymark(RISING, "--frames", "0:60", "-o", "whole/"));
    expect_success(citymark(RISING, "--frames", "0:30", "-o", "parts/"));
    expect_success(citymark(RISING, "--frames", "30:60", "-o", "parts/"));
    expect_same_frames("whole", "parts", 60);
    cr_assert_not(files_equal("whole/000010.png", "whole/000030.png"), "nothing rose");
}

#define FIXED SMALL, "--eye", "-40,60,-40", "--target", "90,0,90"

Test(render, a_regenerated_frame_equals_a_still_of_the_next_seed) {
    expect_success(citymark(FIXED, "--seed", "4294967295", "--regen", "frame", "--frames", "0:3",
                            "-o", "film/"));
    expect_success(citymark(FIXED, "--seed", "1", "-o", "still.png"));
    cr_assert(files_equal("film/000002.png", "still.png"));
    cr_assert_not(files_equal("film/000001.png", "still.png"));
}

Test(render, a_frame_shows_its_number_over_the_rate) {
    expect_success(citymark(SMALL, "--frames", "90:91", "-o", "a.png"));
    expect_success(citymark(SMALL, "--frames", "3:4", "--fps", "1", "-o", "b.PNG"));
    cr_assert(files_equal("a.png", "b.PNG"));
}

static void expect_video(const char *file, const char *description) {
    Run probe = expect_success(program_run(&(Launch){
        .argv = ARGV("ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                     "stream=width,height,r_frame_rate,nb_read_frames", file)}));
    cr_assert_str_eq(probe.out, description);
}

Test(render, ffprobe_finds_the_size_rate_and_count) {
    expect_success(citymark(SMALL, "--frames", "5:12", "-o", "a.y4m"));
    expect_video("a.y4m", "96,54,30/1,7\n");
    expect_success(citymark(SMALL, "--frames", "0:7", "--fps", "30000/1001", "-o", "a.mp4"));
    expect_video("a.mp4", "96,54,30000/1001,7\n");
}

Test(render, videos_keep_an_odd_size_and_an_odd_name) {
    static const char *const NAMES[] = {"-x: 100%d 'a' \"b\" $(c) 街.mp4", "a b.y4m"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        expect_success(citymark(SMALL, "--resolution", "33x17", "--frames", "0:3", "--fps", "12.5",
                                "-o", NAMES[i]));
        cr_assert_eq(rename(NAMES[i], "video"), 0);
        cr_assert_eq(count_files("."), 1);
        expect_video("video", "33,17,25/2,3\n");
    }
}

Test(render, standard_output_carries_the_video_alone) {
    expect_success(citymark(SMALL, "--frames", "0:3", "-o", "a.y4m"));
    Run piped = expect_success(citymark(SMALL, "--frames", "0:3", "-o", "-"));
    Contents file = read_file("a.y4m");
    cr_assert(piped.out_size == file.size && memcmp(piped.out, file.text, file.size) == 0);
    cr_assert_str_empty(piped.err, "no progress bar without a terminal");
}

Test(render, a_video_lasts_as_long_as_its_path) {
    write_file("path.json", "{\"format\": 1, \"keys\": ["
                            "{\"time\": 0, \"eye\": [0, 50, 0], \"target\": [90, 0, 90]},"
                            "{\"time\": 2, \"eye\": [90, 70, 0], \"target\": [90, 0, 90]}]}");
    expect_success(citymark(SMALL, "--path", "path.json", "--fps", "2", "-o", "a.y4m"));
    expect_video("a.y4m", "96,54,2/1,5\n");
}

Test(render, a_range_of_hours_runs_over_the_duration_whatever_the_frames) {
#define DUSK FIXED, "--time", "17:00-02:00", "--fps", "2"
    expect_success(citymark(DUSK, "--duration", "3", "-o", "whole/"));
    cr_assert_eq(count_files("whole"), 6);
    expect_success(citymark(DUSK, "--duration", "3", "--frames", "2:3", "-o", "part.png"));
    expect_success(citymark(FIXED, "--time", "20:00", "-o", "still.png"));
    cr_assert(files_equal("whole/000002.png", "still.png") && files_equal("part.png", "still.png"));
    cr_assert_not(files_equal("whole/000001.png", "still.png"));
}

Test(render, options_override_a_path_s_fov_and_hour) {
    write_file("path.json", "{\"keys\": [{\"time\": 0, \"eye\": [-40, 60, -40], "
                            "\"target\": [90, 0, 90], \"fov\": 30, \"hour\": \"20:00\"}]}");
    expect_success(citymark(SMALL, "--path", "path.json", "-o", "keyed.png"));
    expect_success(citymark(FIXED, "--fov", "30", "--time", "20:00", "-o", "a.png"));
    expect_success(citymark(SMALL, "--path", "path.json", "--fov", "60", "--time", "15:30", "-o",
                            "fixed.png"));
    expect_success(citymark(FIXED, "-o", "b.png"));
    cr_assert(files_equal("keyed.png", "a.png") && files_equal("fixed.png", "b.png"));
}

Test(render, warns_of_a_path_through_a_wall_if_the_frames_show_it) {
    write_file("path.json",
               "{\"keys\": [{\"time\": 0, \"eye\": [-50, 4, 30], \"target\": [90, 0, 30]},"
               "{\"time\": 4, \"eye\": [50, 4, 30], \"target\": [90, 0, 30]}]}");
    Run run = expect_success(citymark(SMALL, "--path", "path.json", "--fps", "1", "-o", "a.y4m"));
    cr_assert(
        strstr(run.err, "path.json passes through a wall or roof of the building at 2,2: after 2."),
        "%s", run.err);
    run = citymark(SMALL, "--path", "path.json", "--fps", "1", "--frames", "0:3", "-o", "a.y4m");
    cr_assert_str_empty(expect_success(run).err);
}

Test(render, the_ends_of_every_range_give_a_picture) {
    static const char *const EXTREMES[][8] = {
        {"--size", "1", "--fov", "179", "--time", "24:00"},
        {"--size", "1x100000", "--camera", "overview", "--fov", "1"},
        {"--size", "100000", "--camera", "street", "--threads", "256"},
        {"--district", "1", "--avenue", "0", "--frames", "999999999:1000000000", "--fps", "0.001"},
        {"--size", "140", "--lot", "64", "--floors", "200", "--windows", "1"},
        {"--eye", "90,300,90", "--target", "90,0,90", "--cutaway", "0"},
        {"--eye", "1e6,-1e6,1e6", "--target", "-1e6,1e6,-1e6"},
    };
    for (size_t i = 0; i < COUNT_OF(EXTREMES); i++) {
        const char *const *w = EXTREMES[i];
        expect_success(program_run(&(Launch){.argv = ARGV(CITYMARK, SMALL, "-o", "a.png", w[0],
                                                          w[1], w[2], w[3], w[4], w[5], w[6], w[7]),
                                             .max_memory = 4ULL << 30}));
        int width = 0;
        int height = 0;
        cr_assert(stbi_info("a.png", &width, &height, NULL) && width == 96 && height == 54);
        remove("a.png");
    }
}

Test(render, refuses_what_it_cannot_write_or_fit) {
    expect_refusal(citymark(SMALL), 2, "render needs -o");
    expect_refusal(citymark(SMALL, "-o", "a.jpg"), 2, "F.png, F.exr, DIR/, F.y4m, F.mp4");
    expect_refusal(citymark(SMALL, "-o", "a.png", "--frames", "0:2"), 2, "-o DIR/");
    expect_refusal(citymark(SMALL, "-o", "missing/a.png"), 1, "missing/a.png: No such file");
    expect_refusal(citymark(SMALL, "-o", "/dev/null/frames/"), 1, "Not a directory");
    expect_refusal(citymark(SMALL, "-o", "a.png", "--textures", "missing"), 2, "missing");
    cr_assert_eq(count_files("."), 0);
}

#define TINY_LOTS "--lot", "1", "--road", "1"

// Running out of memory instead would give no estimate.
Test(render, work_that_cannot_fit_is_refused_with_the_estimate) {
#define RENDER CITYMARK, "render", "-o", "a.png"
    const struct {
        const char *const *argv;
        const char *way_out;
    } WORKS[] = {
        {ARGV(RENDER, "--size", "50000", "--detail", "full", "--cull", "none"), "--detail auto"},
        {ARGV(RENDER, "--size", "12000", "--district", "0", TINY_LOTS, "--max-memory", "1G"),
         "--district"},
        {ARGV(RENDER, "--size", "20000", "--camera", "overview", TINY_LOTS, "--detail", "box",
              "--max-memory", "2G"),
         "--size"},
#ifndef SANITIZED // which runs with no address limit
        {ARGV(RENDER, "--size", "5000", "--detail", "full", "--cull", "none", "--max-memory",
              "1000T"),
         "room for 2048 MiB"},
        {ARGV(RENDER, "--size", "20000", "--district", "0", TINY_LOTS), "--district"},
        {ARGV(CITYMARK, "generate", "--size", "100000", "--district", "20000", TINY_LOTS,
              "--threads", "256"),
         "--district"},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(WORKS); i++) {
        Run run = program_run(&(Launch){.argv = WORKS[i].argv, .max_memory = 4ULL << 30});
        expect_refusal(run, 1, WORKS[i].way_out);
        expect_refusal(run, 1, " of memory and ");
    }
    cr_assert_eq(count_files("."), 0);
}

Test(render, says_when_ffmpeg_or_a_driver_is_missing) {
    expect_refusal(program_run(&(Launch){.argv = ARGV(CITYMARK, SMALL, "-o", "a.mp4"),
                                         .environment = ARGV("PATH=.")}),
                   1, "needs ffmpeg");
    expect_refusal(program_run(&(Launch){.argv = ARGV(CITYMARK, SMALL, "-o", "a.png"),
                                         .environment = ARGV("__EGL_VENDOR_LIBRARY_FILENAMES=none",
                                                             "DISPLAY", "WAYLAND_DISPLAY")}),
                   1, "GL");
    cr_assert_eq(count_files("."), 0);
}
