// --supersample and --shutter, against pictures that are blended here.
#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stb_image.h>

TestSuite(exposure, .init = scratch_enter, .fini = scratch_leave);

enum { WIDTH = 97, HEIGHT = 55, VALUES = WIDTH * HEIGHT * 3 };
#define SIZE "--resolution", "97x55"

typedef struct Blend {
    double values[VALUES];
} Blend;

// The picture may be a whole number of times too large.
static void blend_in(Blend *blend, const char *file, double weight) {
    int width = 0, height = 0;
    unsigned char *rgb = stbi_load(file, &width, &height, NULL, 3);
    cr_assert_not_null(rgb, "%s", file);
    int times = width / WIDTH;
    for (int i = 0; i < width * height * 3; i++) {
        int pixel = i / 3 / width / times * WIDTH + i / 3 % width / times;
        blend->values[pixel * 3 + i % 3] += rgb[i] * weight / (times * times);
    }
    stbi_image_free(rgb);
}

static double mean_error(const Blend *wanted, const char *file) {
    Blend got = {0};
    blend_in(&got, file, 1);
    double sum = 0;
    for (int i = 0; i < VALUES; i++) {
        sum += fabs(got.values[i] - wanted->values[i]);
    }
    return sum / VALUES;
}

Test(exposure, supersampling_gives_the_larger_picture_reduced) {
    static const char *const VIEWS[][2] = {
        {"aerial", "low"}, {"street", "low"}, {"aerial", "high"}};
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
#define VIEW "render", "--size", "300", "--camera", VIEWS[i][0], "--quality", VIEWS[i][1]
        expect_success(citymark(VIEW, "--resolution", "291x165", "-o", "large.png"));
        expect_success(citymark(VIEW, SIZE, "--supersample", "3", "-o", "fine.png"));
        Blend large = {0};
        blend_in(&large, "large.png", 1);
        double error = mean_error(&large, "fine.png");
        cr_expect_lt(error, 0.4, "%s, %s: %g", VIEWS[i][0], VIEWS[i][1], error); // 0.25 is rounding
    }
}

Test(exposure, three_samples_a_side_at_least_halve_the_error) {
#define AERIAL "render", "--size", "300", "--camera", "aerial", "--quality", "low"
    expect_success(citymark(AERIAL, "--resolution", "582x330", "-o", "truth.png"));
    expect_success(citymark(AERIAL, SIZE, "-o", "plain.png"));
    expect_success(citymark(AERIAL, SIZE, "--supersample", "3", "-o", "fine.png"));
    Blend truth = {0};
    blend_in(&truth, "truth.png", 1);
    cr_expect_lt(mean_error(&truth, "fine.png"), mean_error(&truth, "plain.png") / 2);
}

Test(exposure, the_shutter_gives_the_mean_of_a_faster_film) {
    expect_success(citymark(AERIAL, SIZE, "--fps", "1", "--frames", "1:2", "-o", "sharp.png"));
    expect_success(citymark(AERIAL, SIZE, "--fps", "1", "--frames", "1:2", "--shutter", "1", "-o",
                            "blur.png"));
    expect_success(citymark(AERIAL, SIZE, "--fps", "16", "--frames", "8:25", "-o", "fast/"));
    Blend truth = {0};
    for (int frame = 8; frame <= 24; frame++) {
        char name[32];
        snprintf(name, sizeof name, "fast/%06d.png", frame);
        blend_in(&truth, name, frame % 16 == 8 ? 1.0 / 32 : 1.0 / 16);
    }
    cr_expect_lt(mean_error(&truth, "blur.png"), mean_error(&truth, "sharp.png") / 2);
}

Test(exposure, a_finished_film_is_the_same_in_pieces) {
#define FINISHED                                                                                   \
    "render", "--layout", "metro", "--size", "200", "--quality", "high", "--camera", "street",     \
        "--traffic", "1", SIZE, "--supersample", "2", "--shutter", "0.05", "--time",               \
        "17:00-02:00", "--animate", "rise", "--fps", "1"
    expect_success(citymark(FINISHED, "--frames", "0:3", "-o", "whole/"));
    expect_success(citymark(FINISHED, "--frames", "2:3", "-o", "last.png"));
    cr_assert(files_equal("whole/000002.png", "last.png"));
}
