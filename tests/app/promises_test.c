// What was written by a release, or against one, keeps working. The release itself made each folder
// of fixtures: see scripts/record-release.
#include "app/picture_files.h"
#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <jansson.h>

TestSuite(promises, .init = scratch_enter, .fini = scratch_leave);

#define FIXTURES SOURCE_FOLDER "/tests/app/fixtures/"
#define run(...) expect_success(program_run(&(Launch){.argv = ARGV(__VA_ARGS__)}))

static void take_files_of(const char *release) {
    run("sh", "-c", "cp -R \"$0$1\"/* .", (FIXTURES), release);
}

static void need_maps(void) {
    if (!file_exists(BUILD_FOLDER "/src/map/reader/citymark-maps.so")) {
        cr_skip_test("built without maps");
    }
}

static const char *const RELEASES[] = {"1.0", "1.1"};

Test(promises, every_option_is_still_there) {
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        take_files_of(RELEASES[i]);
        char *lines = strdup(read_file("options.txt").text);
        int checked = 0;
        for (char *rest = lines, *line; *(line = strsep(&rest, "\n"));) {
            const char *command = strsep(&line, " ");
            const char *help = expect_success(citymark(command, "--help")).out;
            for (const char *option; (option = strsep(&line, " ")); checked++) {
                char row[64];
                snprintf(row, sizeof row, " %s%s", option, option[1] == '-' ? " " : ", ");
                cr_expect(strstr(help, row), "%s has lost %s", command, option);
            }
        }
        free(lines);
        cr_assert_gt(checked, 200);
    }
}

typedef struct FileName {
    char text[64];
} FileName;

static FileName named(const char *name, const char *ending) {
    FileName file;
    snprintf(file.text, sizeof file.text, "%s%s", name, ending);
    return file;
}

// Saving it again may add keys, and may change only the format and a map's digest.
static void expect_nothing_lost(const char *city, const char *saved) {
    json_t *old = json_load_file(city, 0, NULL), *new = json_load_file(saved, 0, NULL);
    json_object_del(old, "format");
    json_object_del(json_object_get(old, "map"), "digest");
    json_t *overlaid = json_deep_copy(new);
    cr_assert_eq(json_object_update_recursive(overlaid, old), 0);
    cr_expect(json_equal(overlaid, new), "%s became %s", city, read_file(saved).text);
    json_decref(old);
    json_decref(new);
    json_decref(overlaid);
}

// A map's roofs may gain plant, as `may_grow` allows, but nothing may go.
static void expect_same_silhouette(const char *then, const char *now, bool may_grow) {
    Png old = read_png(then), new = read_png(now);
    int built = 0, lost = 0, gained = 0;
    for (int i = 0; i < 3 * old.width * old.height; i += 3) {
        built += old.rgb[i] != 0;
        lost += old.rgb[i] > new.rgb[i];
        gained += old.rgb[i] < new.rgb[i];
    }
    cr_expect(lost < built / 100 && gained < built / (may_grow ? 25 : 100),
              "%s: %d pixels lost and %d gained, of %d", then, lost, gained, built);
}

static void expect_same_place(const char *release, const char *name) {
    take_files_of(release);
    FileName city = named(name, ".city.json"), path = named(name, ".path.json");
    Run opened =
        expect_success(citymark("generate", city.text, "--lots", "lots.csv", "-o", "saved.json"));
    cr_expect(!strstr(opened.err, "changed"), "%s", opened.err);
    cr_expect_str_eq(read_file("lots.csv").text, read_file(named(name, ".csv").text).text);
    expect_nothing_lost(city.text, "saved.json");
    expect_success(citymark("render", city.text, "--path", path.text, "--shade", "mask",
                            "--resolution", "160x90", "--fps", "1", "--frames", "0:4", "-o",
                            "now/"));
    for (char frame[] = "/000000.png"; frame[6] < '4'; frame[6]++) {
        expect_same_silhouette(named(name, frame).text, named("now", frame).text,
                               file_holds(city.text, "\"map\""));
    }
}

Test(promises, cities_and_paths_open_whole_and_show_the_same_place) {
    expect_same_place("1.0", "grid");
    expect_same_place("1.1", "grid");
    expect_same_place("1.1", "metro");
}

Test(promises, a_design_opens_whole_and_stands_where_it_stood) {
    need_maps();
    expect_same_place("1.1", "design");
}

Test(promises, reports_compare_case_by_case_with_today_s) {
    expect_success(citymark("bench", "--size", "40", "--resolution", "160x90", "--frames", "2",
                            "--rounds", "2", "--warmup", "1", "--detail", "shell", "--batch",
                            "wall,building", "--json", "now.json"));
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        take_files_of(RELEASES[i]);
        Run compared =
            expect_success(citymark("compare", "report.json", "now.json", "--fail-over", "10000"));
        cr_expect(strstr(compared.out, "wall") && strstr(compared.out, "building") &&
                      !strstr(compared.out, "only in"),
                  "%s", compared.out);
        expect_success(citymark("compare", "report.json", "now.json", "--html", "both.html"));
        cr_expect(file_holds("both.html", "report.json"));
    }
}

#define USERS BUILD_FOLDER "/tests/library/"

Test(promises, a_program_built_on_either_header_sees_what_it_saw) {
    const char *expected = read_file(SOURCE_FOLDER "/tests/library/version1/expected.txt").text;
    cr_expect_str_eq(run((USERS "old-header-user")).out, expected);
    cr_expect_str_eq(run((USERS "new-header-user")).out, expected);
    cr_expect(strstr(run("readelf", "-d", (USERS "old-header-user")).out, "[libcitymark.so.1]"));
}

Test(promises, a_program_built_on_the_header_of_1_1_sees_what_it_saw) {
    need_maps();
    cr_expect_str_eq(run((USERS "header-1.1-user"), (FIXTURES "1.1/town.osm")).out,
                     read_file(SOURCE_FOLDER "/tests/library/version1.1/expected.txt").text);
}
