// Pictures that someone has looked at, so that a broken sky or a lost lamp fails a test. To take
// them anew, run with CITYMARK_UPDATE_GOLDEN=1, and look at tests/engine/golden/ before committing.
#include "engine/rig.h"
#include "io/png.h"

#include <criterion/criterion.h>
#include <stb_image.h>

// Drivers differ in single pixels and in their filters, so patches are compared by their means.
enum { PATCH = 20, MOST_PATCH_LEVELS = 7 };
static const double MOST_MEAN_DIFFERENCE = 0.008;

typedef struct Golden {
    const char *name;
    int size;
    Vec3 eye, target;
    double hour;
    Quality quality;
    CityLayout layout;
} Golden;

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

static void check_golden(Golden golden) {
    static Shot shot, expected;
    Rig rig;
    rig_open(&rig, 1);
    CityOptions options = city_options_for_layout(city_options_default(), golden.layout);
    options.width = options.depth = golden.size;
    rig_set_city(&rig, &options);
    rig.step.settings.hour = golden.hour;
    rig.step.settings.quality = golden.quality;
    rig_look(&rig, golden.eye, golden.target);
    rig_shoot(&rig, &shot);
    rig_close(&rig);

    char path[1024];
    snprintf(path, sizeof path, "%s/tests/engine/golden/%s.png", SOURCE_FOLDER, golden.name);
    if (getenv("CITYMARK_UPDATE_GOLDEN")) {
        cr_assert(png_save(path, (RgbImage){shot.rgb, RIG_WIDTH, RIG_HEIGHT}, NULL));
    }
    int width = 0, height = 0;
    uint8_t *rgb = stbi_load(path, &width, &height, NULL, 3);
    cr_assert(rgb && width == RIG_WIDTH && height == RIG_HEIGHT, "cannot read %s", path);
    memcpy(expected.rgb, rgb, sizeof expected.rgb);
    stbi_image_free(rgb);

    double mean = reduced_difference(&shot, &expected);
    int worst = worst_patch(&shot, &expected);
    cr_expect(mean <= MOST_MEAN_DIFFERENCE && worst <= MOST_PATCH_LEVELS,
              "%s differs by %.2f%% on average, and by %d levels in its worst patch", golden.name,
              100 * mean, worst);
}

Test(golden, street) {
    check_golden(
        (Golden){"street", 500, {618, 1.7, 375}, {628, 14, 475}, 10.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, aerial) {
    check_golden((Golden){
        "aerial", 2000, {2800, 150, 3000}, {2890, 120, 3010}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, overview) {
    check_golden((Golden){
        "overview", 500, {-900, 1500, 750}, {750, 0, 750}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, night) {
    check_golden(
        (Golden){"night", 500, {618, 40, 375}, {640, 34, 475}, 22, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, interior) {
    check_golden(
        (Golden){"interior", 500, {45.5, 4.6, 34}, {56, 4.2, 31}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, rooms_leaves_and_glow) {
    check_golden(
        (Golden){"evening", 500, {616, 9, 375}, {600, 12, 400}, 20.2, QUALITY_HIGH, LAYOUT_GRID});
}

Test(golden, shadows) {
    check_golden(
        (Golden){"shadows", 200, {-30, 70, 10}, {40, 10, 60}, 17, QUALITY_HIGH, LAYOUT_GRID});
}

Test(golden, metro) {
    check_golden(
        (Golden){"metro", 500, {-150, 170, 1150}, {700, 40, 780}, 10, QUALITY_LOW, LAYOUT_METRO});
}
