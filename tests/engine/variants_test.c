// Draws with every combination of the settings that choose shaders, so that the driver compiles
// every variant. That takes minutes on a software renderer: scripts/check-drivers runs it on AMD's.
#include "base/scratch.h"
#include "city/model_city.h"
#include "engine/rig.h"
#include "io/city_file.h"
#include "io/small_models.h"
#include "render/state.h"

#include <criterion/criterion.h>
#include <stdio.h>

static const Strategy STRATEGIES[] = {
    {.batch = BATCH_BUILDING},
    {.batch = BATCH_INSTANCED},
    {.batch = BATCH_POOLED},
    {.batch = BATCH_INDIRECT},
    {.batch = BATCH_INDIRECT, .cull = CULL_HIZ},
    {.batch = BATCH_POOLED, .state = STATE_BLOCK},
    {.batch = BATCH_BUILDING, .state = STATE_UNIFORM},
    {.batch = BATCH_BUILDING, .state = STATE_PROGRAM},
};

static void store_pitched_house(Rig *rig, int cell) {
    Entry house = {.x = cell, .z = cell, .look.roof_shape = ROOF_GABLED};
    cr_assert(plan_reset(&house.plan, 1, 1, 1));
    *plan_at(&house.plan, 0, 1, 1) = CELL_FLOOR;
    cr_assert(city_store(rig->city, &house, NULL));
    plan_free(&house.plan);
}

static void draw_every_way(Rig *rig) {
    static Shot shot;
    DrawSettings *settings = &rig->step.settings;
    Cull usual = city_scene(rig->city) ? CULL_FRUSTUM : CULL_OCCLUSION;
    for (int i = 0; i < 16 * QUALITY_AUTO * SHADE_COUNT * (int)COUNT_OF(STRATEGIES); i++) {
        settings->strategy = STRATEGIES[i / 16 / QUALITY_AUTO / SHADE_COUNT];
        settings->strategy.merge = city_scene(rig->city) ? MODEL_STRATEGY.merge : MERGE_FULL;
        settings->strategy.cull = settings->strategy.cull == CULL_HIZ ? CULL_HIZ : usual;
        settings->strategy.detail = i & 1 && !city_scene(rig->city) ? DETAIL_BOX : DETAIL_AUTO;
        settings->shade = (Shade)(i / 16 / QUALITY_AUTO % SHADE_COUNT);
        settings->quality = (Quality)(i / 16 % QUALITY_AUTO);
        settings->hour = i & 4 ? 23 : 12;
        settings->animate = i & 8 ? ANIMATE_RISE : ANIMATE_NONE;
        settings->forward = i & 2;
        rig_shoot(rig, &shot);
    }
}

static void draw_on_lesser_devices(Rig *rig) {
    static Shot shot;
    DeviceInfo *device = &rig->renderer->device, whole = *device;
    DrawSettings *settings = &rig->step.settings;
    device->anisotropy = device->reversed_depth = false;
    for (int i = 0; i < 4 * QUALITY_AUTO; i++) {
        device->software = i & 1;
        settings->strategy = draw_settings_default().strategy;
        settings->shade = SHADE_LIT;
        settings->forward = false;
        settings->quality = (Quality)(i / 4);
        settings->hour = i & 2 ? 23 : 12;
        rig_shoot(rig, &shot);
    }
    *device = whole;
}

// Among hills, and then by itself.
static void draw_a_model(Rig *rig, const ModelFile *yard) {
    write_file("city.json", "{\"city\": {\"layout\": \"metro\", \"size\": 100, \"hills\": 200}, "
                            "\"additions\": [{\"file\": \"yard.gltf\", \"at\": [150, 150]}]}");
    rig_take_city(rig, city_file_load("city.json", NULL));
    Vec3 foot = {150, city_ground_at(rig->city, (PointXZ){150, 150}).height, 150};
    rig_look(rig, vec3_add(foot, (Vec3){0, 40, 30}), foot);
    draw_every_way(rig);

    CityOptions once = city_options_default();
    once.width = once.depth = 1;
    rig_take_city(rig, model_city_create(&yard->set, yard->digest, &once, NULL));
    rig_look(rig, (Vec3){0, 20, 30}, (Vec3){0, 0, 0});
    draw_every_way(rig);
}

Test(variants, all_compile, .init = scratch_enter, .fini = scratch_leave) {
    if (!getenv("CITYMARK_ALL_VARIANTS")) {
        cr_skip_test("set CITYMARK_ALL_VARIANTS=1");
    }
    Rig rig;
    rig_open(&rig, 1500);
    store_pitched_house(&rig, 400);
    rig.step.city_age = 3;
    rig.step.camera.fov = 90;
    rig_look(&rig, (Vec3){0, 20, 0}, (Vec3){100, 10, 100});
    draw_every_way(&rig);
    draw_on_lesser_devices(&rig);

    // Water, traffic and the land beyond the rim.
    CityOptions metro = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    rig_set_city(&rig, &metro);
    rig.step.settings.traffic = 1;
    rig_look(&rig, (Vec3){1010, 30, 1020}, (Vec3){700, 0, 720});
    draw_every_way(&rig);
    draw_on_lesser_devices(&rig);

    // A furnished room.
    rig_look(&rig, (Vec3){590.4, 4.5, 376.5}, (Vec3){585.7, 4, 374.8});
    draw_every_way(&rig);
    draw_on_lesser_devices(&rig);

    write_yard("yard.gltf");
    ModelFile yard = read_model("yard.gltf", (ModelHints){0});
    draw_a_model(&rig, &yard);

    unsigned shaders = 0;
    const Variants *variants = &rig.renderer->variants;
    for (size_t i = 0; i < variants->compiled.count; i++) {
        shaders |= 1U << variants->compiled.items[i].shader;
    }
    cr_expect_eq(shaders, (1U << SHADER_COUNT) - 1, "only shaders %x were reached", shaders);
    printf("%zu variants compiled on %s\n", variants->compiled.count,
           rig.renderer->device.renderer);
    rig_close(&rig);
    model_file_free(&yard);
}
