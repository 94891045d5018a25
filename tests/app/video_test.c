// What passes between `render` and ffmpeg.
#include "app/program.h"
#include "base/array.h"
#include "camera/sample_town.h"
#include "map/module.h"

#include <criterion/criterion.h>
#include <sys/stat.h>

TestSuite(video, .init = scratch_enter, .fini = scratch_leave);

#define SMALL "render", "--size", "30", "--resolution"

static const char *probe(const char *file, const char *entries) {
    return expect_success(
               program_run(&(Launch){.argv = ARGV("ffprobe", "-v", "error", "-of", "csv=p=0",
                                                  "-show_entries", entries, file)}))
        .out;
}

#define TAGS "color_range,color_space,color_transfer,color_primaries"

// The script comes before the real ffmpeg in PATH, and may call that as "real".
static Run render_through(const char *script, const char *resolution, const char *frames) {
    char text[512];
    snprintf(text, sizeof text, "#!/bin/sh\nreal() { PATH=${PATH#bin:} ffmpeg \"$@\"; }\n%s\n",
             script);
    mkdir("bin", 0700);
    write_file("bin/ffmpeg", text);
    chmod("bin/ffmpeg", 0700);
    char path[8192];
    snprintf(path, sizeof path, "PATH=bin:%s", getenv("PATH"));
    return program_run(
        &(Launch){.argv = ARGV(CITYMARK, SMALL, resolution, "--frames", frames, "-o", "a.mp4"),
                  .environment = ARGV(path)});
}

Test(video, carries_its_colour_tags) {
    expect_success(citymark(SMALL, "64x36", "--frames", "0:2", "-o", "a.mp4"));
    cr_assert_str_eq(probe("a.mp4", "stream=" TAGS), "tv,smpte170m,iec61966-2-1,bt709\n");
}

Test(video, of_a_map_carries_its_credit) {
    if (!map_module(NULL)) {
        cr_skip_test("built without maps");
    }
    write_sample_town("town.osm", true);
#define TOWN                                                                                       \
    "render", "town.osm", "--resolution", "1024x16", "--frames", "0:1", "--fps", "30000/1001", "-o"
    expect_success(citymark(TOWN, "a.mp4"));
    cr_expect_str_eq(probe("a.mp4", "format_tags=copyright"), "© OpenStreetMap contributors\n");
    expect_success(citymark(TOWN, "a.y4m"));
    cr_expect(strstr(read_file("a.y4m").text, " X©_OpenStreetMap_contributors"));
    cr_expect_str_eq(probe("a.y4m", "stream=width,pix_fmt"), "1024,yuv420p\n");
}

Test(video, without_x264_another_encoder_is_named_and_given_its_own_quality) {
    Run run = expect_success(render_through("case $* in *-encoders*) real \"$@\" | grep -v 264 ;; "
                                            "*) echo \"$@\" >args; real \"$@\" ;; esac",
                                            "65x37", "0:2"));
    cr_assert(strstr(run.err, "no libx264, so mpeg4"), "%s", run.err);
    cr_assert(strstr(read_file("args").text, "-c:v mpeg4 -q:v 2"));
    cr_assert_str_eq(probe("a.mp4", "stream=codec_name,width,height"), "mpeg4,65,37\n");
}

Test(video, the_encoder_and_its_quality_can_be_chosen) {
#define FILM SMALL, "128x72", "--frames", "0:3", "-o"
    expect_success(citymark(FILM, "fine.mp4", "--crf", "4"));
    expect_success(citymark(FILM, "coarse.mp4", "--crf", "45"));
    cr_expect_gt(read_file("fine.mp4").size, 2 * read_file("coarse.mp4").size);
    expect_success(citymark(FILM, "a.mp4", "--encoder", "libvpx-vp9", "--crf", "40"));
    cr_expect_str_eq(probe("a.mp4", "stream=codec_name,pix_fmt"), "vp9,yuv420p\n");

    expect_refusal(citymark(FILM, "b.mp4", "--encoder", "x264"), 2, "ffmpeg -encoders");
    expect_refusal(citymark(FILM, "b.mp4", "--encoder", "mpeg4", "--crf", "9"), 2, "nothing to");
    expect_refusal(citymark(FILM, "b.y4m", "--crf", "9"), 2, "F.mp4");
    cr_assert_eq(count_files("."), 3);
}

Test(video, says_how_ffmpeg_ended) {
    static const char *const ENDS[][2] = {
        {"kill -KILL $$", "died of signal 9"},
        {"exec <&-; sleep 0.2; echo 'No space' >&2; exit 3", "No space; it exited with status 3"},
        {"exit 0", "stopped before the film was whole"},
    };
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        // The short film fits in the pipe, so that no write fails.
        expect_refusal(render_through(ENDS[i][0], "16x16", "0:1"), 1, ENDS[i][1]);
        expect_refusal(render_through(ENDS[i][0], "320x180", "0:900"), 1, ENDS[i][1]);
        cr_assert_eq(count_files("."), 1);
    }
}

Test(video, the_manual_s_line_joins_frames_of_an_odd_size) {
    expect_success(citymark(SMALL, "33x17", "--frames", "0:2", "-o", "film/"));
    const char *line =
        strstr(read_file(SOURCE_FOLDER "/docs/commands.md").text, "ffmpeg -framerate");
    cr_assert_not_null(line);
    char command[512];
    snprintf(command, sizeof command, "%.*s", (int)(strstr(line, "\n\n") - line), line);
    expect_success(program_run(&(Launch){.argv = ARGV("sh", "-c", command)}));
    cr_assert_str_eq(probe("film.mp4", "stream=width,height,pix_fmt," TAGS),
                     "34,18,yuv420p,tv,bt709,iec61966-2-1,bt709\n");
}
