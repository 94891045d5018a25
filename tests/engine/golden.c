#include "engine/golden.h"

#include "io/png.h"

#include <criterion/criterion.h>
#include <stb_image.h>

// Drivers differ in single pixels and in their filters, so patches are compared by their means.
enum { PATCH = 20, MOST_PATCH_LEVELS = 7 };
static const double MOST_MEAN_DIFFERENCE = 0.008;

static int worst_patch(const Shot *a, const Shot *b) {
    int sums[RIG_HEIGHT / PATCH][RIG_WIDTH / PATCH][3] = {0};
    for (int i = 0; i < RIG_PIXELS * 3; i++) {
        sums[i / 3 / RIG_WIDTH / PATCH][i / 3 % RIG_WIDTH / PATCH][i % 3] += a->rgb[i] - b->rgb[i];
    }
    int worst = 0;
    for (int y = 0; y < RIG_HEIGHT / PATCH; y++) {
        for (int i = 0; i < RIG_WIDTH / PATCH * 3; i++) {
            int levels = abs(sums[y][i / 3][i % 3]) / (PATCH * PATCH);
            worst = levels > worst ? levels : worst;
        }
    }
    return worst;
}

void expect_golden(const char *name, Shot *shot) {
    static Shot expected;
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/engine/golden/%s.png", SOURCE_FOLDER, name);
    if (getenv("CITYMARK_UPDATE_GOLDEN")) {
        cr_assert(png_save(path, (RgbImage){shot->rgb, RIG_WIDTH, RIG_HEIGHT}, NULL));
    }
    int width = 0, height = 0;
    uint8_t *rgb = stbi_load(path, &width, &height, NULL, 3);
    cr_assert(rgb && width == RIG_WIDTH && height == RIG_HEIGHT, "cannot read %s", path);
    memcpy(expected.rgb, rgb, sizeof expected.rgb);
    stbi_image_free(rgb);

    double mean = reduced_difference(shot, &expected);
    int worst = worst_patch(shot, &expected);
    cr_expect(mean <= MOST_MEAN_DIFFERENCE && worst <= MOST_PATCH_LEVELS,
              "%s differs by %.2f%% on average, and by %d levels in its worst patch", name,
              100 * mean, worst);
}
