// Adding a model from the command line, and showing the city with it and without.
#include "app/viewer_fixture.h"
#include "io/small_models.h"

static void enter(void) {
    scratch_enter();
    write_yard("yard.gltf");
}

TestSuite(proposal, .init = enter, .fini = scratch_leave);
TestSuite(proposal_viewer, .init = enter, .fini = finish);

#define YARD "--add", "yard.gltf", "--add-at", "60,60,30"
#define RENDER                                                                                     \
    "render", "--size", "40", "--resolution", "96x64", "--eye", "60,90,100", "--target", "60,0,60"

Test(proposal, before_is_the_plain_city_and_a_saved_file_the_same_as_the_options) {
    expect_success(citymark(RENDER, "-o", "plain.png"));
    expect_success(citymark(RENDER, YARD, "-o", "after.png"));
    expect_success(citymark("generate", "--size", "40", YARD, "-o", "city.json"));
    expect_success(citymark(RENDER, "city.json", "-o", "saved.png"));
    expect_success(citymark(RENDER, "city.json", "--before", "-o", "before.png"));
    expect_success(citymark(RENDER, "city.json", "--highlight", "-o", "tinted.png"));
    cr_expect(files_equal("before.png", "plain.png") && files_equal("saved.png", "after.png"));
    cr_expect(!files_equal("after.png", "plain.png") && !files_equal("tinted.png", "after.png"));
}

Test(proposal, it_is_exported_and_the_export_knows_its_place) {
#define BARE "--size", "40", "--empty"
    expect_success(citymark("export", BARE, YARD, "-o", "yard.glb"));
    expect_success(citymark(RENDER, "--empty", "--shade", "mask", YARD, "-o", "added.png"));
    Run back = expect_success(
        citymark(RENDER, "--empty", "--shade", "mask", "--add", "yard.glb", "-o", "back.png"));
    cr_expect_null(strstr(back.err, "place"), "%s", back.err);
    expect_success(citymark("export", BARE, YARD, "-o", "yard.obj"));
    cr_expect(strstr(read_file("yard.obj").text, "addition_1_object_0") &&
              file_exists("yard_model-0.png"));
    cr_expect(files_equal("added.png", "back.png"));
}

Test(proposal, mistakes_get_one_line) {
    expect_refusal(citymark("generate", "--add-at", "1,2"), 2, "after each --add");
    expect_refusal(citymark("generate", "--add", "yard.gltf", "--add-at", "7"), 2, "LAT,LON");
    expect_refusal(citymark("generate", "--add", "none.glb"), 2, "no such file");
    expect_refusal(citymark("generate", "--add", "yard.gltf", "--add-at", "9000,0"), 2,
                   "outside the city");
    write_file("own.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    expect_refusal(citymark("export", "--add", "own.obj", "-o", "own.obj"), 2, "an addition");
}

Test(proposal_viewer, a_key_switches_and_the_editor_always_shows_the_changes) {
    OPEN("--size", "40", "--empty", "--resolution", "64x48", "--eye", "60,50,90", "--target",
         "60,0,60", YARD);
    int cell[2];
    tap('B');
    cr_assert(viewer_step(viewer, cell).settings.before);
    tap(KEY_TAB);
    cr_assert_not(viewer_step(viewer, cell).settings.before);
    cr_assert(editor_select(&viewer->editor, (Focus){true, .addition = 1}, NULL));
    tap('.');
    tap('J');
    Stance stance = city_addition(viewer->city, 0)->stance;
    cr_assert(stance.raise == 0.25 && stance.scale == 0.95);
}
