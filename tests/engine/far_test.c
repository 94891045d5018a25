// The far city and the shadows, by the processor's rays and by the code meant for GPUs.
#include "base/hash.h"
#include "base/memory.h"
#include "city/edit.h"
#include "engine/rig.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(far, .fini = close_rig);

// Mesa's software renderer under another name, so that it is taken for a GPU.
static void open_as_gpu(int size, bool old_driver) {
    setenv("force_gl_renderer", "Stand-in", 1);
    setenv("MESA_EXTENSION_OVERRIDE",
           old_driver ? "-GL_EXT_texture_filter_anisotropic -GL_ARB_clip_control"
                      : "-GL_EXT_texture_filter_anisotropic",
           1);
    if (old_driver) {
        setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    }
    rig_open(&rig, size);
    if (renderer_device(rig.renderer)->software) {
        cr_skip_test("only Mesa can pose as a GPU");
    }
}

static void use_empty_map(int size) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    options.empty = true;
    rig_set_city(&rig, &options);
}

static void store_block(Entry entry, int width, int depth, int floors) {
    cr_assert(plan_reset(&entry.plan, width, depth, floors));
    for (int storey = 0; storey < floors; storey++) {
        cr_assert(edit_room(&entry, storey, (CellRect){entry.x, entry.z, width, depth}, NULL));
    }
    cr_assert(city_store(rig.city, &entry, NULL));
    plan_free(&entry.plan);
}

static void shoot_at(Detail detail, Shot *into) {
    rig.step.settings.strategy.detail = detail;
    rig_shoot(&rig, into);
}

static int lit_pixels(const Shot *mask) {
    static const Shot BLACK;
    return differing_pixels(mask, &BLACK);
}

static void expect_stored_buildings_as_their_boxes(void) {
    use_empty_map(240);
    for (int i = 0; i < 25; i++) {
        store_block((Entry){.x = 20 + i % 5 * 44,
                            .z = 25 + i / 5 * 44,
                            .angle = 47 * i % 360,
                            .look = {.style = (uint8_t)(i % GRID_STYLE_COUNT),
                                     .colour = (uint8_t)(i % COLOUR_LEMON),
                                     .roof_shape = (uint8_t)(i % PLAN_ROOF_SHAPES)}},
                    16, 9, 1 + i % 4);
    }
    rig_look(&rig, (Vec3){-290, 200, 300}, (Vec3){200, 0, 360});
    shoot_at(DETAIL_BOX, &reference);
    shoot_at(DETAIL_AUTO, &shot);
    cr_expect_lt(reduced_difference(&reference, &shot), 0.003);

    rig.step.settings.shade = SHADE_MASK;
    shoot_at(DETAIL_BOX, &reference);
    shoot_at(DETAIL_AUTO, &shot);
    cr_expect(shot.stats.buildings == 0 && shot.stats.far_buildings >= 25);
    cr_expect_gt(lit_pixels(&reference), 1000);
    cr_expect_lt(differing_pixels(&reference, &shot), lit_pixels(&reference) / 100);
}

Test(far, rays_draw_turned_and_pitched_buildings_as_their_boxes) {
    rig_open(&rig, 10);
    expect_stored_buildings_as_their_boxes();
}

Test(far, a_gpu_draws_turned_and_pitched_buildings_as_their_boxes) {
    open_as_gpu(10, false);
    expect_stored_buildings_as_their_boxes();
}

static void expect_the_picture_kept(void) {
    const Vec3 eyes[] = {{800, 150, 1050}, {-400, 30, 900}, {300, 900, 300}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        rig_look(&rig, eyes[i], (Vec3){1050, 30, 1000});
        rig.step.settings.animate = i == 1 ? ANIMATE_RISE : ANIMATE_NONE;
        rig.step.city_age = 1.6;
        for (Shade shade = SHADE_LIT; shade <= SHADE_MASK; shade++) {
            rig.step.settings.shade = shade;
            shoot_at(DETAIL_BOX, &reference);
            shoot_at(DETAIL_AUTO, &shot);
            cr_expect_gt(shot.stats.far_buildings, 500);
            cr_expect_lt(reduced_difference(&reference, &shot), shade == SHADE_LIT ? 0.02 : 0.002,
                         "pose %zu: %f", i, reduced_difference(&reference, &shot));
        }
    }
    rig_shoot(&rig, &shot);
    cr_expect_eq(shot.stats.bytes_uploaded + shot.stats.meshes_built, 0, "a warm frame is free");
}

Test(far, a_gpu_keeps_the_picture_and_uploads_nothing_when_warm) {
    open_as_gpu(700, false);
    expect_the_picture_kept();
}

Test(far, gl_3_3_draws_the_same_city) {
    open_as_gpu(700, true);
    cr_assert(!renderer_device(rig.renderer)->reversed_depth);
    expect_the_picture_kept();
}

// Between each pixel and the next, as a share of full scale.
static double graininess(const Shot *picture) {
    long total = 0;
    for (int i = 3; i < RIG_PIXELS * 3; i++) {
        total += abs(picture->rgb[i] - picture->rgb[i - 3]);
    }
    return (double)total / (255.0 * 3 * RIG_PIXELS);
}

static double mean_level(const Shot *picture) {
    long total = 0;
    for (int i = 0; i < RIG_PIXELS * 3; i++) {
        total += picture->rgb[i];
    }
    return (double)total / (3 * RIG_PIXELS);
}

Test(far, buildings_smaller_than_a_pixel_are_averaged) {
    rig_open(&rig, 10);
    CityOptions options = city_options_default();
    options.width = options.depth = 700;
    options.lot = (Range){1, 2};
    options.floors = (Range){1, 2};
    rig_set_city(&rig, &options);
    rig_look(&rig, (Vec3){300, 1100, 1050}, (Vec3){900, 0, 1050});
    shoot_at(DETAIL_BOX, &reference);
    shoot_at(DETAIL_AUTO, &shot);
    cr_expect_eq(shot.stats.buildings + shot.stats.far_buildings, 0);
    cr_expect_lt(graininess(&shot), 0.5 * graininess(&reference));
    cr_expect_lt(fabs(mean_level(&shot) - mean_level(&reference)), 5);
}

Test(far, windows_of_about_a_pixel_look_like_a_finer_picture_reduced) {
    enum { FINER = 4, WIDTH = RIG_WIDTH / FINER, HEIGHT = RIG_HEIGHT / FINER };
    rig_open(&rig, 500);
    rig.step.settings.quality = QUALITY_HIGH;
    rig.step.camera.fov = 4;
    rig_look(&rig, (Vec3){0, 700, 0}, (Vec3){700, 0, 700});
    shoot_at(DETAIL_BOX, &reference);
    rig.step.settings.width = WIDTH;
    rig.step.settings.height = HEIGHT;
    shoot_at(DETAIL_AUTO, &shot);
    double error = 0;
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        int x = i / 3 % WIDTH * FINER, y = i / 3 / WIDTH * FINER, sum = 0;
        for (int n = 0; n < FINER * FINER; n++) {
            sum += reference.rgb[((y + n / FINER) * RIG_WIDTH + x + n % FINER) * 3 + i % 3];
        }
        error += fabs((double)sum / (FINER * FINER) - shot.rgb[i]) / (255 * WIDTH * HEIGHT * 3);
    }
    cr_expect_lt(error, 0.022, "%f", error);
}

Test(far, a_tower_stands_out_of_the_distant_city_until_it_is_removed) {
    rig_open(&rig, 6000);
    rig.step.settings.shade = SHADE_MASK;
    rig_look(&rig, (Vec3){1000, 100, 9000}, (Vec3){16000, 100, 9000});
    rig_shoot(&rig, &reference);
    store_block((Entry){.x = 5300, .z = 2970}, 64, 64, 200);
    rig_shoot(&rig, &shot);
    cr_expect_geq(lit_pixels(&shot) - lit_pixels(&reference), 8);
    city_unstore(rig.city, 5300, 2970);
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
}

Test(far, a_short_budget_coarsens_the_distance_only_where_that_is_allowed) {
    rig_open(&rig, 10);
    CityOptions options = city_options_default();
    options.width = options.depth = 15000;
    options.lot = (Range){1, 3};
    options.road = 1;
    rig_set_city(&rig, &options);
    rig_look(&rig, (Vec3){0, 8000, 0}, (Vec3){12000, 0, 12000});
    rig.step.settings.max_memory = 220 * MIB;
    Error error = {0};
    cr_expect(!engine_step(rig.engine, &rig.step, &shot.stats, &error) && error.out_of_memory);

    rig.step.may_coarsen = true;
    rig_shoot(&rig, &reference);
    cr_expect_eq(reference.stats.coarsened_for, 220 * MIB);
    cr_expect_lt(reference.stats.city_bytes + reference.stats.gpu_bytes, 100 * MIB);
    Camera high_up = rig.step.camera;
    rig_look(&rig, (Vec3){0, 50, 0}, (Vec3){30, 0, 30});
    rig_shoot(&rig, &shot);
    rig.step.camera = high_up;
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0, "it depends on the pose alone");
}

Test(far, late_squares_show_what_was_there_before) {
    open_as_gpu(1500, false);
    rig.step.settings.shade = SHADE_MASK;
    rig_look(&rig, (Vec3){-2000, 2500, 2250}, (Vec3){2250, 0, 2250});
    rig_shoot(&rig, &reference);
    rig.step.settings.cutaway = 17; // changes every square's mesh, and few pixels
    rig.step.budget_ms = 1e-6;
    rig_shoot(&rig, &shot);
    cr_assert_gt(shot.stats.meshes_pending, 0);
    cr_expect_gt(lit_pixels(&shot), lit_pixels(&reference) * 95 / 100);
}

Test(far, shadows_follow_a_long_lens) {
    rig_open(&rig, 10);
    use_empty_map(200);
    rig.step.settings.quality = QUALITY_HIGH;
    rig.step.settings.hour = 17;
    store_block((Entry){.x = 100, .z = 100}, 6, 6, 60);
    rig.step.camera = (Camera){{-2121, 1177, 309}, {375, 0, 383}, 0.8};
    rig_shoot(&rig, &shot);
    city_unstore(rig.city, 100, 100);
    rig_shoot(&rig, &reference);
    cr_expect_eq(shot.stats.buildings, 0, "the tower itself is out of view");
    cr_expect_lt(mean_level(&shot), mean_level(&reference) - 8);
}

Test(far, culling_casters_never_changes_a_shadow) {
    rig_open(&rig, 500);
    rig.step.settings.quality = QUALITY_HIGH;
    for (uint64_t pose = 0; pose < 3; pose++) {
        uint64_t bits = mix(3, pose);
        rig.step.settings.hour = 6.5 + 5 * (double)pose;
        rig_look(&rig, (Vec3){618, 2 + 40 * (double)pose, pick(bits, 200, 1300)},
                 (Vec3){pick(bits >> 21, 400, 800), 10, 750});
        rig.step.settings.strategy.cull = CULL_OCCLUSION; // first, as the maps keep what they get
        rig_shoot(&rig, &shot);
        rig.step.settings.strategy.cull = CULL_NONE;
        rig_shoot(&rig, &reference);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "pose %d", (int)pose);
    }
}
