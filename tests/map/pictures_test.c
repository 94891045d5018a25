#include "engine/rig.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;
static Vec3 lake;

// Two houses far apart, with tiles of nothing but water between them.
static void open_lakeside(void) {
    maps_enter();
    rig_open(&rig, 1);
    Map *map = read_features(
        textf("%s,%s,%s,%s", polygon_feature("\"height\":9", box_ring(-720, -720, 20, 20)),
              polygon_feature("\"height\":9", box_ring(700, 700, 20, 20)),
              polygon_feature("\"natural\":\"water\"", box_ring(-600, -600, 1200, 1200)),
              line_feature("\"highway\":\"residential\"", "-690,-690 690,-690 690,690")));
    CityOptions options = map_city_options(map, 1);
    Error error;
    rig_take_city(&rig, map_city_create(map, &options, &error));
    PointXZ middle = in_city(map, 0, 0);
    lake = (Vec3){middle.x, 0, middle.z};
}

static void close_lakeside(void) {
    rig_close(&rig);
    maps_leave();
}

TestSuite(map_pictures, .init = open_lakeside, .fini = close_lakeside);

Test(map_pictures, a_tile_of_open_water_shows) {
    rig_look(&rig, vec3_add(lake, (Vec3){0, 100, 20}), lake);
    rig_shoot(&rig, &shot);
    int blue = 0;
    for (size_t i = 0; i < sizeof shot.rgb; i += 3) {
        blue += shot.rgb[i + 2] > shot.rgb[i] + 20;
    }
    cr_expect_eq(blue, RIG_PIXELS);
}

Test(map_pictures, land_and_water_keep_their_colours_at_any_distance) {
    rig.step.camera.fov = 30;
    for (int height = 500; height <= 32000; height *= 2) {
        for (int on_land = 0; on_land <= 1; on_land++) {
            Vec3 place = vec3_add(lake, (Vec3){-680.0 * on_land, 0, 0});
            rig_look(&rig, vec3_add(place, (Vec3){0, height, 1}), place);
            rig_shoot(&rig, &shot);
            const uint8_t *rgb = &shot.rgb[(size_t)(RIG_PIXELS + RIG_WIDTH) / 2 * 3];
            bool mixed = on_land && height > 16000; // the shore is narrower than a pixel
            cr_expect(mixed || (on_land ? rgb[1] > rgb[2] + 15 : rgb[2] > rgb[0] + 15),
                      "from %d m: %d %d %d", height, rgb[0], rgb[1], rgb[2]);
        }
    }
}

Test(map_pictures, the_rim_draws_no_line_from_afar) {
    const CityOptions *options = city_options(rig.city);
    Vec3 corner = {options->width * CELL_METRES, 0, options->depth * CELL_METRES};
    rig.step.camera.fov = 60;
    rig_look(&rig, vec3_add(corner, (Vec3){0, 3000, 1}), corner);
    rig_shoot(&rig, &shot);
    int steepest = 0;
    for (int i = 0; i < 20 * 20; i++) {
        const uint8_t *rgb = &shot.rgb[(size_t)((RIG_HEIGHT / 2 - 10 + i / 20) * RIG_WIDTH +
                                                RIG_WIDTH / 2 - 10 + i % 20) *
                                       3];
        steepest =
            max_int(steepest, max_int(abs(rgb[2] - rgb[5]), abs(rgb[2] - rgb[2 + RIG_WIDTH * 3])));
    }
    cr_expect_leq(steepest, 5, "%d", steepest);
}

Test(map_pictures, culling_never_changes_the_picture) {
    for (int corner = 0; corner < 4; corner++) {
        Vec3 eye = {corner & 1 ? 750 : -750, 30, corner & 2 ? 750 : -750};
        rig_look(&rig, vec3_add(lake, eye), lake);
        for (Cull cull = 0; cull < CULL_COUNT; cull++) {
            rig.step.settings.strategy.cull = cull;
            rig.step.settings.strategy.batch = cull == CULL_HIZ ? BATCH_INDIRECT : BATCH_BUILDING;
            rig_shoot(&rig, cull ? &shot : &reference);
            cr_expect(!cull || differing_pixels(&reference, &shot) == 0, "corner %d", corner);
        }
    }
}
