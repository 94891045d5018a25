#include "app/picture_files.h"
#include "app/program.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <unistd.h>

static void write_town(void) {
    maps_enter();
    read_osm(textf("%s%s%s%s%s",
                   osm_nodes(1, "0,0 20,0 20,20 0,20 40,0 52,0 52,9 40,9 -50,30 90,30"),
                   osm_way(1, "1 2 3 4 1", "<tag k='building' v='yes'/><tag k='height' v='30'/>"),
                   osm_way(2, "5 6 7 8 5", "<tag k='building' v='house'/>"),
                   osm_way(3, "5 6 77 5", "<tag k='building' v='yes'/>"),
                   osm_way(4, "9 10", "<tag k='highway' v='tertiary'/>")));
}

TestSuite(map_commands, .init = write_town, .fini = maps_leave);

static Run shell(const char *line) {
    return expect_success(program_run(&(Launch){.argv = ARGV("sh", "-c", line)}));
}

Test(map_commands, every_packing_gives_the_same_footprints) {
    shell("gzip -c small.osm >A.OSM.GZ && cp small.osm map && cp small.osm a.xml && "
          "(head -n 5 small.osm | bzip2 && tail -n +6 small.osm | bzip2) >a.osm.bz2 && "
          "osmium cat small.osm -o a.osm.pbf && "
          "osmium cat small.osm -o b.pbf -f pbf,pbf_dense_nodes=false,pbf_compression=lz4 && "
          "gzip -c b.pbf >b.pbf.gz && echo notes >read.txt && cp read.txt ._a.osm.pbf && "
          "zip -q a.zip read.txt ._a.osm.pbf a.osm.pbf && zip -q download.zip map read.txt && "
          "zip -q two.zip small.osm b.pbf && cp read.txt a.shp && zip -q shapes.zip a.xml a.shp");
    expect_refusal(citymark("generate", "two.zip"), 2, "small.osm and b.pbf");
    expect_refusal(citymark("generate", "shapes.zip"), 2, "Shapefile");
    Run plain = expect_success(citymark("generate", "small.osm", "--footprints", "-"));
    cr_expect_str_eq(plain.err,
                     "citymark: 2 buildings, 0 parts, 1 height guessed, 0 repaired, 1 skipped\n");
    static const char *const FILES[] = {"A.OSM.GZ", "a.osm.bz2", "a.osm.pbf", "b.pbf",       "map",
                                        "a.xml",    "b.pbf.gz",  "a.zip",     "download.zip"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        cr_expect_str_eq(citymark("generate", FILES[i], "--footprints", "-").out, plain.out, "%s",
                         FILES[i]);
        cr_expect_str_eq(
            citymark("generate", FILES[i], "--bbox", "24,60,25,61", "--footprints", "-").out,
            plain.out, "%s", FILES[i]);
        cr_assert_eq(truncate(FILES[i], (off_t)read_file(FILES[i]).size - 20), 0);
        expect_refusal(citymark("generate", FILES[i]), 2, "cut short");
    }
}

Test(map_commands, a_lit_picture_shows_the_credit_and_every_picture_holds_it) {
#define PICTURE "render", "small.osm", "--resolution", "320x180", "-o"
    expect_success(citymark(PICTURE, "credited.png"));
    expect_success(citymark(PICTURE, "clean.png", "--credit", "off"));
    Area corner = changed_area("credited.png", "clean.png");
    cr_expect(corner.left > 100 && corner.top > 160 && corner.right > 310);
    cr_expect(file_holds("clean.png", "OpenStreetMap contributors"));
    expect_success(citymark(PICTURE, "mask.png", "--shade", "mask"));
    expect_success(citymark(PICTURE, "clean-mask.png", "--shade", "mask", "--credit", "off"));
    cr_expect(files_equal("mask.png", "clean-mask.png"));
    expect_success(citymark(PICTURE, "a.exr", "--camera", "overview"));
    cr_expect(file_holds("a.exr", "OpenStreetMap") && file_holds("a.ids.json", "\"way/1\""));
}

Test(map_commands, reports_have_the_documented_fields) {
    expect_success(
        citymark("generate", "small.osm", "--json", "r.json", "--footprints", "f.geojson"));
    json_t *report = json_load_file("r.json", 0, NULL),
           *placed = json_load_file("f.geojson", 0, NULL);
    int buildings, parts, guesses, repaired, skipped, part, guessed;
    cr_assert_eq(json_unpack(report, "{s{si} s{si si si si}}", "city", "buildings", &buildings,
                             "map", "parts", &parts, "guessed_heights", &guesses, "repaired",
                             &repaired, "skipped", &skipped),
                 0);
    cr_expect(buildings == 2 && parts == 0 && guesses == 1 && repaired == 0 && skipped == 1);
    const char *id, *roof;
    double height, underside, x, z;
    cr_assert_eq(json_unpack(placed, "{s[{s{ss sb sb sF sF ss sF sF}}]}", "features", "properties",
                             "id", &id, "part", &part, "guessed", &guessed, "height", &height,
                             "min_height", &underside, "roof", &roof, "x", &x, "z", &z),
                 0);
    PointXZ centre = in_city(open_map("small.osm"), 10, 10);
    cr_expect(strcmp(id, "way/1") == 0 && !part && !guessed && height == 30 && underside == 0 &&
              strcmp(roof, "flat") == 0);
    cr_expect(fabs(x - centre.x) < 0.02 && fabs(z - centre.z) < 0.02);
    const Map *again = open_map("f.geojson");
    cr_expect(again->credited && again->counts.buildings == 2 &&
              fabsf(again->buildings.items[0].area - 400) < 1);
    json_decref(report);
    json_decref(placed);
}

Test(map_commands, options_that_mean_nothing_are_refused) {
    expect_refusal(citymark("generate", "small.osm", "--size", "50"), 2, "--size");
    expect_refusal(citymark("render", "small.osm", "--floors", "2:3", "-o", "a.png"), 2,
                   "--floors");
    expect_refusal(citymark("generate", "small.osm", "--bake", "-o", "a.json"), 2, "--bake");
    expect_refusal(citymark("generate", "--bbox", "1,2,3,4"), 2, "--bbox");
    expect_refusal(citymark("generate", "--footprints", "f.geojson"), 2, "--footprints");
    expect_refusal(citymark("render", "small.osm", "--at", "24.9,60.2", "-o", "a.png"), 2,
                   "latitude first");
    expect_refusal(citymark("generate", "small.osm", "--footprints", "small.osm"), 2, "the map");
}

Test(map_commands, bench_and_stress_take_a_map_and_credit_it) {
    expect_success(citymark("bench", "small.osm", "--resolution", "160x90", "--quality", "low",
                            "--frames", "1", "--rounds", "2", "--detail", "shell", "--batch",
                            "segment,building,instanced", "--html", "bench.html"));
    cr_expect(strstr(read_file("bench.html").text, MAP_CREDIT));
    Run run = expect_success(citymark("stress", "small.osm", "--resolution", "160x90", "--quality",
                                      "low", "--frames", "1", "--budget-ms", "100000", "--html",
                                      "stress.html", "--json", "-"));
    cr_expect(strstr(read_file("stress.html").text, MAP_CREDIT));
    cr_expect(strstr(run.out, textf("\"size\": %d,", open_map("small.osm")->frame.width)),
              "it stops at the whole map: %s", run.out);
}

#define BRIEFLY "--resolution", "32x18", "--quality", "low", "--frames", "1", "--detail", "box"

Test(map_commands, reports_name_files_without_their_folders) {
    shell("mkdir -p private/bricks && cp small.osm private/");
    for (int stress = 0; stress < 2; stress++) {
        Run run = expect_success(citymark(stress ? "stress" : "bench", "private/small.osm", BRIEFLY,
                                          stress ? "--sizes=30" : "--rounds=1", "--textures",
                                          "private/bricks//", "--json=private/j", "--csv",
                                          "private/c", "--html", "./private/h"));
        const char *const reports[] = {run.out, read_file("private/j").text,
                                       read_file("private/c").text, read_file("private/h").text};
        for (size_t i = 0; i < COUNT_OF(reports); i++) {
            cr_expect(strstr(reports[i], "small.osm") && strstr(reports[i], "bricks") &&
                          strstr(reports[i], "--json=j") && !strstr(reports[i], "private"),
                      "%.2000s", reports[i]);
        }
    }
}

static void bench_at(const char *report, double x) {
    LonLat place = site_place(x, 10);
    expect_success(citymark("bench", "small.osm", BRIEFLY, "--rounds", "1", "--json", report,
                            "--at", textf("%.7f,%.7f", place.lat, place.lon)));
}

Test(map_commands, the_workload_covers_where_the_cameras_go) {
    bench_at("west", 5);
    bench_at("east", 45);
    expect_refusal(citymark("compare", "west", "east"), 2, "different work");

    // As version 1.1 wrote it: the place is in the command alone.
    expect_success(citymark("bench", "small.osm", BRIEFLY, "--rounds", "1", "--json", "plain"));
    json_t *plain = json_load_file("plain", 0, NULL), *old = json_load_file("west", 0, NULL);
    cr_assert_eq(json_object_del(old, "at"), 0);
    json_object_set(old, "workload", json_object_get(plain, "workload"));
    json_dump_file(old, "old", 0);
    expect_success(citymark("compare", "old", "west"));
    expect_refusal(citymark("compare", "old", "plain"), 2, "different work");
    json_decref(plain);
    json_decref(old);
}
