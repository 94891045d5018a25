// The commands, given a model in place of a city.
#include "app/viewer_fixture.h"
#include "io/small_models.h"

#include <jansson.h>
#include <stb_image.h>

TestSuite(model, .init = scratch_enter, .fini = scratch_leave);
TestSuite(model_viewer, .init = scratch_enter, .fini = finish);

#define TINY "--resolution", "160x120", "--quality", "low"
#define BRIEF "--frames", "1", "--warmup", "0"

enum { WIDTH = 160, HEIGHT = 120 };

typedef struct Mask {
    bool covered[HEIGHT][WIDTH];
    int area;
} Mask;

static Mask read_mask(const char *path) {
    int width, height;
    uint8_t *grey = stbi_load(path, &width, &height, NULL, 1);
    cr_assert(grey && width == WIDTH && height == HEIGHT);
    Mask mask = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        mask.area += mask.covered[i / WIDTH][i % WIDTH] = grey[i] > 127;
    }
    stbi_image_free(grey);
    return mask;
}

#define POSE "--eye", "-30,110,200", "--target", "90,0,90", "--shade", "mask", TINY

Test(model, an_export_that_is_read_back_has_the_mask_of_its_city) {
    expect_success(citymark("generate", "--layout", "metro", "--size", "70", "-o", "city.json"));
    expect_success(citymark("render", "city.json", "--detail", "shell", POSE, "-o", "city.png"));
    Mask city = read_mask("city.png");
    cr_assert_gt(city.area, WIDTH * HEIGHT / 20);
    for (int i = 0; i < 2; i++) {
        const char *file = i ? "city.obj" : "city.glb";
        expect_success(citymark("export", "city.json", "--detail", "shell", "-o", file));
        cr_expect_str_empty(expect_success(citymark("render", file, POSE, "-o", "model.png")).err);
        Mask model = read_mask("model.png");
        int differing = 0;
        for (int p = 0; p < WIDTH * HEIGHT; p++) {
            differing += city.covered[p / WIDTH][p % WIDTH] != model.covered[p / WIDTH][p % WIDTH];
        }
        cr_expect_leq(differing, city.area / 200, "%s: %d of %d", file, differing, city.area);
    }
}

Test(model, the_cameras_fit_a_model_of_any_size_and_place) {
    static const char *const NODES[] = {
        "\"scale\":[0.1,0.1,0.1]", "\"scale\":[30,200,30]",
        "\"scale\":[900,200,900],\"translation\":[385000,-80,-6670000]"};
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        char members[256];
        snprintf(members, sizeof members,
                 "\"meshes\":[{\"primitives\":[{" CUBE "}]}],\"nodes\":[{\"mesh\":0,%s}]",
                 NODES[i]);
        write_gltf("box.gltf", members, "0");
        expect_success(citymark("render", "box.gltf", "--shade", "mask", TINY, "-o", "box.png"));
        Mask mask = read_mask("box.png");
        cr_expect_gt(mask.area, WIDTH * HEIGHT / 20, "%s", NODES[i]);
        for (int along = 0; along < WIDTH; along++) {
            bool *row = mask.covered[along % HEIGHT];
            cr_assert(!mask.covered[0][along] && !mask.covered[HEIGHT - 1][along] && !row[0] &&
                          !row[WIDTH - 1],
                      "%s", NODES[i]);
        }
    }
}

Test(model, bench_opens_with_the_scene_and_climbs_its_own_ladder) {
    write_yard("yard.gltf");
    Run run = expect_success(
        citymark("bench", "yard.gltf", TINY, BRIEF, "--rounds", "1", "--json", "yard.json"));
    const char opening[] =
        "The model has 8 objects, 5 distinct meshes, 4 materials and 2 textures.";
    cr_expect_eq(strncmp(run.out, opening, strlen(opening)), 0, "%s", run.out);
    for (Batch batch = BATCH_BUILDING; batch < BATCH_COUNT; batch++) {
        cr_expect(strstr(run.out, BATCH_NAMES[batch]), "%s", BATCH_NAMES[batch]);
    }
    json_t *report = json_load_file("yard.json", 0, NULL);
    cr_expect_eq(json_integer_value(json_object_get(json_object_get(report, "model"), "triangles")),
                 6 * CUBE_TRIANGLES + 2 * BALL_TRIANGLES);
    json_decref(report);
    Run compared = citymark("compare", "yard.json", "yard.json");
    cr_expect(compared.status != 2 && strstr(compared.out, "multidraw"), "%s", compared.err);
}

Test(model, stress_repeats_it_over_a_square) {
    write_yard("yard.gltf");
    Run run = expect_success(citymark("stress", "yard.gltf", TINY, "--frames", "1", "--sizes",
                                      "1,3", "--budget-ms", "10000"));
    cr_expect(strstr(run.out, "with 72 objects"), "%s", run.out);
}

Test(model, what_means_nothing_for_a_model_is_refused_by_name) {
    static const char *const OPTIONS[][2] = {
        {"--seed", "2"},      {"--layout", "metro"}, {"--merge", "runs"},
        {"--batch", "wall"},  {"--detail", "shell"}, {"--cull", "occlusion"},
        {"--traffic", "0.5"}, {"--suite", "scale"},  {"--size", "99999"}};
    write_yard("yard.gltf");
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        expect_refusal(citymark("bench", "yard.gltf", OPTIONS[i][0], OPTIONS[i][1]), 2,
                       OPTIONS[i][0]);
    }
    expect_refusal(citymark("render", "--model-unit", "mm", "-o", "city.png"), 2, "--model-unit");
    expect_refusal(citymark("export", "yard.gltf", "-o", "yard.obj"), 2,
                   "view, render, bench and stress");
    expect_refusal(citymark("bench", "yard.gltf", "--json", "yard.gltf"), 2, "the model");
}

Test(model, a_city_starts_without_assimp) {
    write_yard("yard.gltf");
    Launch city = {ARGV(CITYMARK, "render", "--size", "20", TINY, "-o", "a.png"),
                   .environment = ARGV("LD_DEBUG=files")};
    Launch model = {ARGV(CITYMARK, "render", "yard.gltf", TINY, "-o", "a.png"),
                    .environment = ARGV("LD_DEBUG=files")};
    cr_expect_null(strstr(expect_success(program_run(&city)).err, "libassimp"));
    cr_expect_not_null(strstr(expect_success(program_run(&model)).err, "libassimp"));
}

Test(model_viewer, a_model_is_neither_edited_nor_saved_over) {
    write_yard("yard.gltf");
    Contents before = read_file("yard.gltf");
    OPEN("yard.gltf", "--resolution", "64x48");
    tap(KEY_TAB);
    cr_expect_not(viewer->editing);
    headless_viewer_tap(&app, 'S', true);
    cr_expect_str_eq(read_file("yard.gltf").text, before.text);
    for (int i = 0; i < BATCH_COUNT; i++) {
        Batch batch = viewer->settings.strategy.batch;
        tap('2');
        cr_expect(viewer->settings.strategy.batch != batch &&
                  viewer->settings.strategy.batch >= BATCH_BUILDING);
    }
}
