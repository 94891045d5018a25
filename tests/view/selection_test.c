#include "base/hash.h"
#include "frame/daylight.h"
#include "view/selection.h"

#include <criterion/criterion.h>

static Vec3 light_at(double hour) {
    return daylight_under(sun_at(&(DrawSettings){.hour = hour}, NULL)).to_light;
}

static Selection selection;

static City *city_of_size(int size) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    City *city = city_create(&options, NULL);
    cr_assert(city);
    return city;
}

static Camera seeded_camera(uint64_t number, double map_metres) {
    uint64_t a = mix(11, number), b = mix(12, number);
    Vec3 eye = {map_metres * pick(a, 0, 1000) / 1000, 2 * pow(10000, pick(a >> 42, 0, 1000) / 1e3),
                map_metres * pick(a >> 21, 0, 1000) / 1000};
    Vec3 gaze = {pick(b, -100, 100), pick(b >> 42, -150, 10), pick(b >> 21, -100, 100)};
    return (Camera){eye, vec3_add(eye, gaze), 60};
}

// As for a GPU.
static void select_at(City *city, const Camera *camera, int height) {
    DrawSettings settings = draw_settings_default();
    settings.quality = QUALITY_HIGH;
    Lens lens = lens_from(camera, height * 16 / 9, height);
    Viewpoint viewpoint = {
        &settings, lens, lens, lens.eye, .max_own_meshes = SIZE_MAX, .max_far_bytes = SIZE_MAX};
    cr_assert(select_visible(&selection, city, &viewpoint));
}

Test(selection, the_work_of_a_frame_grows_with_neither_the_picture_nor_the_city) {
    City *city = city_of_size(100000);
    for (uint64_t pose = 0; pose < 30; pose++) {
        Camera camera = seeded_camera(pose, 300e3);
        select_at(city, &camera, 720);
        size_t buildings = selection.buildings.count, tiles = selection.tiles.count;
        select_at(city, &camera, 4320);
        cr_expect_leq(selection.buildings.count, buildings + 5, "pose %d", (int)pose);
        cr_expect_leq(selection.tiles.count, tiles + 1);
        cr_expect_lt(selection.far.squares.count, 700, "%zu", selection.far.squares.count);
        cr_expect_eq(selection.far.ray_tiles.count, 0);
    }
    cr_expect_lt(city_counters(city).lots, 200000, "only the near city is laid out");
    selection_free(&selection);
    city_destroy(city);
}

Test(selection, far_boxes_keep_within_their_share_of_triangles) {
    City *city = city_of_size(15000);
    double most = 0;
    for (uint64_t pose = 0; pose < 60; pose++) {
        Camera camera = seeded_camera(pose, 45e3);
        select_at(city, &camera, 1080);
        double buildings = 0;
        for (size_t i = 0; i < selection.far.squares.count; i++) {
            const FarSquare *far = &selection.far.squares.items[i].far;
            bool boxes = far->form == FORM_BOXES && far->landmark_top == 0;
            buildings += boxes ? city_square_summary(city, far->square).built.count : 0;
        }
        most = max_real(most, buildings / (1920 * 1080));
    }
    cr_expect(most > 0.02 && most < 0.04, "%f buildings a pixel", most);
    selection_free(&selection);
    city_destroy(city);
}

static bool in_a_map(const Cascades *cascades, Vec3 point) {
    double foot[2];
    cascades_foot(cascades, point, foot);
    bool inside = false;
    for (const Cascade *map = cascades->maps; map < cascades->maps + cascades->count; map++) {
        inside |= fabs(foot[0] - map->centre[0]) < 0.98 * map->half[0] &&
                  fabs(foot[1] - map->centre[1]) < 0.98 * map->half[1];
    }
    return inside;
}

Test(selection, all_that_is_in_view_and_within_reach_lies_in_a_shadow_map) {
    City *city = city_of_size(15000);
    int checked = 0;
    for (uint64_t pose = 0; pose < 300; pose++) {
        Camera camera = seeded_camera(pose, 45e3);
        camera.fov = pose % 3 == 0 ? 2 : pose % 3 == 1 ? 60 : 110;
        Lens lens = lens_from(&camera, 1600, 900);
        Cascades cascades = select_cascades(city, &lens, light_at(6.1 + (double)(pose % 14)));
        for (uint64_t i = 0; i < 50; i++) {
            uint64_t bits = mix(pose, i);
            Vec3 ray = lens_ray(&lens, pick(bits, 0, 1600), pick(bits >> 21, 0, 900));
            double depth = (pick(bits >> 42, 0, 59) - lens.eye.y) / ray.y;
            Vec3 point = vec3_add(lens.eye, vec3_scale(ray, depth));
            Bounds whole = city_bounds(city, 0);
            if (depth > 0 && depth * vec3_length(ray) < cascades.reach &&
                bounds_distance(&whole, point) == 0) {
                checked++;
                cr_assert(in_a_map(&cascades, point), "pose %d, point %d", (int)pose, (int)i);
            }
        }
    }
    cr_expect_gt(checked, 5000);
    city_destroy(city);
}

Test(selection, a_low_sun_over_towers_fills_no_more_of_the_shadow_maps) {
    CityOptions options = city_options_default();
    options.floors.max = 200;
    City *towers = city_create(&options, NULL), *usual = city_of_size(500);
    Lens lens = lens_from(&(Camera){{600, 700, 600}, {700, 600, 700}, 60}, 1600, 900);
    Cascades high = select_cascades(towers, &lens, light_at(15.5));
    Cascades low = select_cascades(towers, &lens, light_at(6.1));
    cr_expect_lt(low.rows * low.slide, 1.5 * high.rows * high.slide);
    cr_expect_eq(select_cascades(usual, &lens, light_at(6.1)).rows, CASCADE_TEXELS);
    city_destroy(towers);
    city_destroy(usual);
}
