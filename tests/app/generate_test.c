#include "app/picture_files.h"
#include "app/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <sys/stat.h>

TestSuite(generate, .init = scratch_enter, .fini = scratch_leave);

static const char HOUSE[] =
    "{\"format\": 1, \"city\": {\"size\": [5, 4], \"empty\": true}, \"buildings\": [{\"x\": 1, "
    "\"z\": 2, \"storeys\": [[\"+w+-+\", \"w.d.|\", \"+d+-+\"]]}]}";

Test(generate, writes_lots_maps_and_plans) {
    write_file("house.json", HOUSE);
    Run lots = expect_success(citymark("generate", "house.json", "--lots", "-"));
    cr_assert_str_eq(lots.out, "x,z,width,depth,floors\n1,2,2,1,1\n");
    Run map = expect_success(citymark("generate", "house.json", "--size", "4x3", "--map", "-"));
    cr_assert_str_eq(map.out, "....\n....\n.11.\n");
    Run plan = expect_success(citymark("generate", "house.json", "--plan", "2,2"));
    cr_assert(strstr(plan.out, "+w+-+\nw.d.|\n+d+-+\n"), "%s", plan.out);

    Run files = expect_success(citymark("generate", "house.json", "--plan", "1,2", "-o", "a.svg",
                                        "--map", "a.png", "--lots", "a.csv"));
    cr_assert_str_empty(files.out);
    cr_assert(strstr(read_file("a.svg").text, "<svg"));
    cr_assert_arr_eq(read_file("a.png").text, "\x89PNG", 4);
    cr_assert_str_eq(read_file("a.csv").text, lots.out);
}

Test(generate, reports_the_count_digest_and_time) {
    Run run = expect_success(citymark("generate", "--size", "130x75", "--seed", "4294967295",
                                      "--json", "-", "--lots", "a.csv"));
    json_t *report = json_loads(run.out, 0, NULL);
    json_int_t seed = 0, width = 0, depth = 0, buildings = 0;
    const char *digest = "";
    double ms = 0;
    cr_assert_eq(json_unpack(report, "{s{sI s[II] sI ss !} s{sf !} !}", "city", "seed", &seed,
                             "size", &width, &depth, "buildings", &buildings, "digest", &digest,
                             "ms", "layout", &ms),
                 0, "%s", run.out);
    cr_assert(seed == 4294967295 && width == 130 && depth == 75 && ms > 0);
    int lines = 0;
    for (const char *c = read_file("a.csv").text; *c; c++) {
        lines += *c == '\n';
    }
    cr_assert_eq(buildings, lines - 1);
    Run summary = expect_success(citymark("generate", "--size", "130x75", "--seed", "4294967295"));
    cr_assert(strlen(digest) == 16 && strstr(summary.out, digest));
    json_decref(report);
}

Test(generate, a_saved_or_baked_city_has_the_same_lots) {
    expect_success(citymark("generate", "--size", "60", "--seed", "9", "--lots", "first.csv", "-o",
                            "saved.json"));
    expect_success(
        citymark("generate", "saved.json", "--lots", "saved.csv", "--bake", "-o", "baked.json"));
    expect_success(citymark("generate", "baked.json", "--lots", "baked.csv", "--seed", "1"));
    cr_assert(files_equal("first.csv", "saved.csv") && files_equal("first.csv", "baked.csv"));
}

Test(generate, a_map_too_small_for_a_building_is_an_empty_city) {
    Run run = expect_success(citymark("generate", "--size", "1", "--lots", "-"));
    cr_assert_str_eq(run.out, "x,z,width,depth,floors\n");
}

Test(generate, refuses_what_makes_no_sense_and_writes_nothing) {
    write_file("house.json", HOUSE);
    expect_refusal(citymark("generate", "--lots", "-", "--map", "-"), 2, "standard output");
    expect_refusal(citymark("generate", "--lots", "a", "--json", "a"), 2, "its own file");
    expect_refusal(citymark("generate", "--bake"), 2, "-o CITY.json");
    expect_refusal(citymark("generate", "-o", "a.svg"), 2, "--plan X,Z");
    expect_refusal(citymark("generate", "-o", "a.glb"), 2, "CITY.json");
    expect_refusal(citymark("generate", "--map", "a.jpg"), 2, "F.png, F.txt or -");
    expect_refusal(citymark("generate", "--size", "100000", "--lots", "a.csv", "--map", "a.png"), 2,
                   "at most");
    expect_refusal(citymark("generate", "--plan", "0,0", "--lots", "a.csv"), 2, "no building");
    expect_refusal(citymark("generate", "--plan", "99999,0"), 2, "no building");
    expect_refusal(citymark("generate", "house.json", "--size", "2"), 2,
                   "house.json: buildings[0]");
    expect_refusal(citymark("generate", "--lots", "missing/a.csv"), 1, "missing/a.csv");
    cr_assert_eq(count_files("."), 1);
}

Test(generate, export_takes_a_region_and_defaults_to_runs_in_full) {
    write_file("house.json", HOUSE);
    expect_success(citymark("export", "house.json", "-o", "default.glb"));
    expect_success(
        citymark("export", "house.json", "-o", "full.glb", "--merge", "runs", "--detail", "full"));
    expect_success(citymark("export", "house.json", "-o", "shell.glb", "--detail", "shell"));
    cr_assert(files_equal("default.glb", "full.glb") && !files_equal("default.glb", "shell.glb"));
    Run corner =
        expect_success(citymark("export", "house.json", "-o", "a.obj", "--region", "1,2,1,1"));
    Run beside =
        expect_success(citymark("export", "house.json", "-o", "a.obj", "--region", "2,0,9,9"));
    cr_assert(strstr(corner.err, " 1 building,") && strstr(beside.err, " 0 buildings,"));

    expect_refusal(citymark("export"), 2, "export needs -o");
    expect_refusal(citymark("export", "-o", "a.stl"), 2, ".glb");
    expect_refusal(citymark("export", "-o", "a.glb", "--detail", "auto"), 2, "box, shell or full");
}

#define EXPORT_HOUSE "export", "house.json", "-o"

Test(generate, export_takes_a_camera) {
    write_file("house.json", HOUSE);
    expect_success(citymark(EXPORT_HOUSE, "a.glb", "--eye", "7,8,9", "--target", "0,0,0"));
    cr_expect(file_holds("a.glb", "\"translation\":[7,8,9]"));
    expect_success(citymark(EXPORT_HOUSE, "b.glb", "--camera", "street"));
    cr_expect(file_holds("b.glb", "\"translation\":[3,1.7,3]"));
    expect_success(citymark(EXPORT_HOUSE, "c.glb", "--fov", "90"));
    cr_expect(file_holds("c.glb", "\"yfov\":1.57079633,") &&
              file_holds("a.glb", "\"yfov\":1.04719755,"));
    expect_refusal(citymark(EXPORT_HOUSE, "a.obj", "--fov", "90"), 2, "no camera");
    expect_refusal(citymark(EXPORT_HOUSE, "a.glb", "--camera", "street,tour"), 2, "only in bench");
}

Test(generate, a_glb_animates_any_camera_and_the_sun) {
    write_file("house.json", HOUSE);
    expect_success(citymark(EXPORT_HOUSE, "still.glb", "--eye", "7,8,9", "--target", "0,0,0"));
    cr_expect(file_holds("still.glb", "\"directional\"") && !file_holds("still.glb", "animations"));
    expect_success(citymark(EXPORT_HOUSE, "orbit.glb", "--camera", "aerial", "--duration", "3"));
    cr_expect(file_holds("orbit.glb", "\"count\":181,\"type\":\"SCALAR\",\"min\":[0],\"max\":[3]"));
    cr_expect(file_holds("orbit.glb", "\"path\":\"translation\"") &&
              !file_holds("orbit.glb", "lights/0/color"));
    expect_success(citymark(EXPORT_HOUSE, "dusk.glb", "--time", "17:00-19:00"));
    cr_expect(file_holds("dusk.glb", "lights/0/color") &&
              !file_holds("dusk.glb", "\"path\":\"translation\""));
    expect_refusal(citymark(EXPORT_HOUSE, "a.obj", "--time", "12:00"), 2, "no sun");
}

Test(generate, export_takes_textures) {
    write_file("house.json", HOUSE);
    cr_assert_eq(mkdir("own", 0700), 0);
    expect_success(citymark("generate", "--size", "40", "--map", "own/brick.png"));
    expect_success(citymark(EXPORT_HOUSE, "a.obj"));
    expect_success(citymark(EXPORT_HOUSE, "b.obj", "--textures", "own"));
    cr_expect(!files_equal("a_brick.png", "b_brick.png"));
    cr_expect(files_equal("a_glass.png", "b_glass.png"));
    expect_refusal(citymark(EXPORT_HOUSE, "a.glb", "--textures", "missing"), 2, "missing");
}
