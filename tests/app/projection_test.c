// Panoramas, haze, and pictures that are drawn in parts.
#include "app/picture_files.h"
#include "app/program.h"
#include "base/array.h"
#include "base/numbers.h"

#include <criterion/criterion.h>

TestSuite(projection, .init = scratch_enter, .fini = scratch_leave);

#define METRO "render", "--layout", "metro", "--size", "150"

// The worst row or column: a seam would be one.
static double worst_line(Png a, Png b) {
    double worst = 0;
    for (int x = 0; x < a.width; x++) {
        worst = max_real(worst, mean_difference(a, b, (Area){x, 0, x + 1, a.height}));
    }
    for (int y = 0; y < a.height; y++) {
        worst = max_real(worst, mean_difference(a, b, (Area){0, y, a.width, y + 1}));
    }
    return worst;
}

Test(projection, a_picture_in_parts_is_the_picture_drawn_whole) {
    static const char *const PROJECTIONS[] = {"perspective", "ortho"};
    for (size_t i = 0; i < COUNT_OF(PROJECTIONS); i++) {
#define WIDE                                                                                       \
    "render", "--size", "60", "--camera", "overview", "--resolution", "1001x500", "--title",       \
        "Across the parts", "--projection", PROJECTIONS[i]
        expect_success(citymark(WIDE, "-o", "whole.png"));
        expect_success(citymark(WIDE, "--max-memory", "140M", "-o", "parts.png"));
        cr_expect(!files_equal("whole.png", "parts.png"), "it was not drawn in parts");
        double worst = worst_line(read_png("whole.png"), read_png("parts.png"));
        cr_expect_lt(worst, 1, "%s: %g", PROJECTIONS[i], worst);
    }
}

Test(projection, only_a_still_may_pass_8192_pixels) {
#define TINY "render", "--size", "20", "--resolution"
    expect_success(citymark(TINY, "32768x3", "-o", "a.png"));
    cr_expect_eq(read_png("a.png").width, 32768);
    expect_refusal(citymark(TINY, "32769x3", "-o", "a.png"), 2, "32768");
    expect_refusal(citymark(TINY, "8193x3", "-o", "a.y4m"), 2, "-o DIR/");
    expect_refusal(citymark("bench", "--resolution", "8193x3"), 2, "only render");
}

// Looking the other way moves the seam to the middle, and the middle to the seam.
Test(projection, a_panorama_has_no_seam) {
#define ROUND METRO, "--projection", "panorama", "--resolution", "256x128", "--eye", "225,40,225"
    expect_success(citymark(ROUND, "--target", "300,0,255", "-o", "ahead.png"));
    expect_success(citymark(ROUND, "--target", "150,90,195", "-o", "behind.png"));
    Png ahead = read_png("ahead.png"), behind = read_png("behind.png");
    static uint8_t turned[128 * 256 * 3];
    for (size_t i = 0; i < sizeof turned; i++) {
        turned[i] = behind.rgb[3 * (i / 3 ^ 128) + i % 3];
    }
    double worst = worst_line(ahead, (Png){256, 128, turned});
    cr_expect_lt(worst, 2, "%g", worst); // a few edges round the other way
    cr_expect_gt(worst_line(ahead, behind), 10);
    cr_expect(file_holds("ahead.png", "GPano:ProjectionType=\"equirectangular\""));
}

Test(projection, players_know_a_panoramic_film) {
    expect_success(
        citymark(TINY, "64x32", "--projection", "panorama", "--frames", "0:2", "-o", "round.mp4"));
    Run probe = expect_success(program_run(&(Launch){.argv = ARGV("ffprobe", "round.mp4")}));
    cr_expect(strstr(probe.err, "spherical: equirectangular"), "%s", probe.err);
}

Test(projection, options_that_do_not_go_together_are_refused) {
#define PANORAMA "render", "-o", "a.png", "--projection", "panorama"
    expect_refusal(citymark(PANORAMA, "--resolution", "640x360"), 2, "640x320");
    expect_refusal(citymark(PANORAMA, "--fov", "90"), 2, "--fov");
    expect_refusal(citymark(PANORAMA, "--span", "90"), 2, "ortho");
    expect_refusal(citymark("render", "--format", "exr", "-o", "a.png"), 2, "-o DIR/");
    expect_refusal(citymark("render", "--shade", "mask", "-o", "a.exr"), 2, "--shade");
}

static double contrast_at_haze(const char *haze) {
    expect_success(citymark("render", "--size", "300", "--camera", "overview", "--resolution",
                            "96x54", "--haze", haze, "-o", "a.png"));
    Png png = read_png("a.png"), shifted = {png.width, png.height, png.rgb + 3};
    return mean_difference(png, shifted, (Area){32, 18, 64, 36});
}

Test(projection, haze_takes_contrast_away) {
    double clear = contrast_at_haze("0"), usual = contrast_at_haze("1");
    cr_expect(clear > usual && usual > 2 * contrast_at_haze("100"));
}
