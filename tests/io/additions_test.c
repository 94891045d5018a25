// Models that are added to a generated city.
#include "base/scratch.h"
#include "camera/walker.h"
#include "editor/fixture.h"
#include "io/city_file.h"
#include "io/small_models.h"

static Error error, warning;

static void note_warning(void *context, const char *message) {
    (void)context;
    error_set(&warning, STATUS_BAD_INPUT, "%s", message);
}

// A tower of 20 by 30 by 10 m, with its corner at the origin and a step of 20 cm along its south.
static void enter(void) {
    scratch_enter();
    write_gltf("tower.gltf",
               "\"meshes\":[{\"primitives\":[{" CUBE
               "}]}],\"nodes\":[{\"mesh\":0,\"scale\":[20,30,10]},"
               "{\"mesh\":0,\"scale\":[20,0.2,2],\"translation\":[0,0,10]}]",
               "0,1");
}

static void leave(void) {
    close_city();
    scratch_leave();
}

TestSuite(additions, .init = enter, .fini = leave);

static bool open_file(const char *path) {
    CityFile file;
    close_city();
    city = NULL;
    warning = (Error){0};
    if (city_file_read(path, &file, &error)) {
        file.warner.warn = note_warning;
        city = city_file_create(&file, &file.options, &error);
        city_file_free(&file);
    }
    editor = (Editor){.city = city};
    lens = lens_from(&(Camera){{150, 900, 151}, {150, 0, 150}, 25}, 1000, 1000);
    return city != NULL;
}

static bool open_with(bool empty, const char *additions) {
    char text[400];
    snprintf(text, sizeof text, "{\"city\": {\"size\": 100, \"empty\": %s}, \"additions\": [%s]}",
             empty ? "true" : "false", additions);
    write_file("city.json", text);
    return open_file("city.json");
}

static RayHit look_down(double x, double z) {
    return city_raycast(city, &(RayQuery){{{x, 500, z}, {0, -1, 0}}, .reach = 1000});
}

static const char TOWER[] = "{\"file\": \"tower.gltf\", \"at\": [100, 100]}";

Test(additions, just_what_a_model_overlaps_gives_way_at_any_angle) {
    for (int angle = 0; angle < 360; angle += 50) {
        char addition[100];
        snprintf(addition, sizeof addition,
                 "{\"file\": \"tower.gltf\", \"at\": [100, 100], \"angle\": %d}", angle);
        cr_assert(open_with(false, addition), "%s", error.message);
        City *plain = city_create_again(city, NULL);
        TurnedRect tower = {{{100, 100}, rotation_of(angle), 0}, {20, 10}};
        const Tile *before = city_tile(plain, 0, 0);
        int gone = 0;
        for (int i = 0; i < before->count; i++) {
            const Building *building = &before->buildings[i];
            Building found;
            bool stays = editor_find(&editor, building->lot.x, building->lot.z, &found);
            cr_assert(stays || building_meets(building, turned_rect_grown(tower, -0.5)));
            cr_assert(!stays || !building_meets(building, turned_rect_grown(tower, -1.5)));
            gone += !stays;
        }
        cr_assert_gt(gone, 0);
        cr_assert(city_obstructs(city, turned_rect_grown(tower, -4)));
        city_destroy(plain);
    }
}

Test(additions, rays_meet_its_triangles) {
    cr_assert(open_with(true, "{\"file\": \"tower.gltf\", \"at\": [100, 100], \"angle\": 90, "
                              "\"scale\": 2, \"raise\": 3}"));
    RayHit hit = look_down(110, 70);
    cr_assert(hit.kind == HIT_MODEL && hit.addition == 1);
    cr_assert_float_eq(hit.point.y, 63, 0.02);
    cr_assert_float_eq(look_down(122, 70).point.y, 3.4, 0.02);
    cr_assert_eq(look_down(110, 105).kind, HIT_GROUND);
    cr_assert_geq(city_square_bounds(city, whole_city(city_options(city))).max.y, 63);
}

Test(additions, the_walker_climbs_its_step_and_stops_at_its_wall) {
    cr_assert(open_with(true, TOWER));
    Walker walker = {0};
    cr_assert(walker_place(&walker, city, (Vec3){110, 0, 116}));
    cr_assert(walker_advance(&walker, city, (Heading){PI, 0}, (Steering){.ahead = 1}, 4));
    cr_assert_float_eq(walker.feet.z, 110.27, 0.03, "at %g", walker.feet.z);
    cr_assert_float_eq(walker.feet.y, 0.2, 0.02);
    cr_assert(walker_place(&walker, city, (Vec3){110, 0, 105}));
    cr_assert_lt(look_down(walker.feet.x, walker.feet.z).point.y, 1);
    walker_free(&walker);
}

static void drag_roof(Tool tool, Vec3 from, Vec3 to) {
    Input down = pointing(&lens, INPUT_PRESS, vec3_scale(from, 1.0 / CELL_METRES));
    Input up = pointing(&lens, INPUT_RELEASE, vec3_scale(to, 1.0 / CELL_METRES));
    editor_take_tool(&editor, tool);
    editor_input(&editor, &down, &lens);
    editor_input(&editor, &up, &lens);
}

static uint64_t digest(void) {
    CityCensus census;
    Pool *pool = pool_create(1);
    cr_assert(city_census(city, pool, &census, NULL));
    pool_destroy(pool);
    return census.digest;
}

Test(additions, the_editor_arranges_it_about_its_middle_and_undoes_all) {
    cr_assert(open_with(false, TOWER));
    uint64_t first = digest();
    drag_roof(TOOL_SLIDE, (Vec3){110, 30, 105}, (Vec3){150, 30, 125});
    drag_roof(TOOL_TURN, (Vec3){158, 30, 126}, (Vec3){150, 30, 118});
    act(ACTION_RAISE);
    act(ACTION_SCALE);
    cr_assert_str_empty(editor.notice.message);
    const Addition *moved = city_addition(city, 0);
    Vec3 middle = vec3_lerp(moved->bounds.min, moved->bounds.max, 0.5);
    cr_assert(fabs(middle.x - 150) < 1e-3 && fabs(middle.z - 126) < 1e-3, "%g,%g", middle.x,
              middle.z);
    cr_assert(moved->stance.angle == 90 && moved->stance.raise == 0.25 &&
              moved->stance.scale == 1.05);
    uint64_t arranged = digest();
    cr_assert(city_file_save("arranged.json", city, NULL));

    act(ACTION_DELETE);
    cr_assert_neq(look_down(150, 126).kind, HIT_MODEL);
    cr_assert(city_file_save("deleted.json", city, NULL));
    cr_assert_null(strstr(read_file("deleted.json").text, "tower"));
    for (int i = 0; i < 5; i++) {
        act(ACTION_UNDO);
    }
    cr_assert(digest() == first && first != arranged && editor.addition == 1);
    cr_assert(open_file("arranged.json"));
    cr_assert_eq(digest(), arranged);
}

Test(additions, it_cannot_be_slid_out_of_the_city) {
    cr_assert(open_with(true, TOWER));
    drag_roof(TOOL_SLIDE, (Vec3){110, 30, 105}, (Vec3){-20, 30, 105});
    cr_assert(strstr(editor.notice.message, "off the map") && editor.history.done == 0);
}

Test(additions, one_that_is_missing_or_outside_is_a_warning_and_is_saved_again) {
    cr_assert(open_with(
        true,
        "{\"file\": \"sub/../gone.glb\", \"at\": [1.5, 2], \"angle\": 30, \"unit\": \"mm\"}"));
    cr_assert(strstr(warning.message, "gone.glb is missing"), "%s", warning.message);
    cr_assert(city_file_save("again.json", city, NULL));
    cr_assert(strstr(read_file("again.json").text,
                     "gone.glb\", \"at\": [1.5, 2.0], \"angle\": 30.0, \"unit\": \"mm\"}"));

    cr_assert(open_with(true, "{\"file\": \"tower.gltf\", \"at\": [900, 100]}"));
    cr_assert(strstr(warning.message, "outside the city"), "%s", warning.message);
    cr_assert(city_file_save("again.json", city, NULL));
    cr_assert(
        strstr(read_file("again.json").text, "{\"file\": \"tower.gltf\", \"at\": [900.0, 100.0]}"));
}

Test(additions, mistakes_are_named) {
    static const char *const CASES[][2] = {
        {"{\"file\": \"tower.gltf\", \"angel\": 3}", "angle"},
        {"{\"file\": \"tower.gltf\", \"at\": [3]}", "additions[0].at"},
        {"{\"file\": \"tower.gltf\", \"scale\": 0}", "additions[0].scale"},
        {"{\"file\": \"tower.gltf\", \"latitude\": 60, \"longitude\": 25}", "lies nowhere"},
        {"{\"at\": [3, 4]}", "additions[0].file"},
        {"\"city.json\"", "not a model"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_not(open_with(true, CASES[i][0]));
        cr_expect(strstr(error.message, CASES[i][1]), "%s", error.message);
    }
}
