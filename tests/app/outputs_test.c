// No output lands on an input or on another output, and all are checked before the work.
#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char CITY[] = "{\"city\": {\"size\": 24, \"lot\": [2, 4], \"floors\": [1, 2]}}";
static const char PATH[] = "{\"keys\": [{\"time\": 0, \"eye\": [0,9,0], \"target\": [9,0,9]}]}";

static void enter(void) {
    scratch_enter();
    write_file("town.json", CITY);
    write_file("path.json", PATH);
}

TestSuite(outputs, .init = enter, .fini = scratch_leave);

// The command and option that write a file, and that file's name where the option takes another.
typedef struct Writer {
    const char *command, *option, *value, *file;
} Writer;

static const Writer WRITERS[] = {
    {"generate", "--json", "out", "out"},
    {"generate", "--lots", "out", "out"},
    {"generate", "--map", "out", "out"},
    {"bench", "--json", "out", "out"},
    {"bench", "--csv", "out", "out"},
    {"bench", "--html", "out", "out"},
    {"bench", "--trace", "out", "out"},
    {"bench", "--differences", ".", "difference-2.png"},
    {"stress", "--json", "out", "out"},
    {"render", "-o", "out.png", "out.png"},
    {"render", "-o", "out.exr", "out.exr"},
    {"render", "-o", "out.exr", "out.ids.json"},
    {"render", "-o", "out.y4m", "out.y4m"},
    {"render", "-o", "out.mp4", "out.mp4"},
    {"render", "-o", "./", "000000.png"},
    {"export", "-o", "out.glb", "out.glb"},
    {"export", "-o", "out.obj", "out.obj"},
    {"export", "-o", "out.obj", "out.mtl"},
    {"export", "-o", "out.obj", "out_brick.png"},
    {"export", "-o", "out.obj", "out_asphalt.png"},
    {"export", "-o", "out.obj", "out_brick-ivory.png"},
};

Test(outputs, none_may_be_a_link_to_an_input) {
    cr_assert_eq(mkdir("images", 0700), 0);
    write_file("images/Brick.png", "a picture");
    static const char *const INPUTS[] = {"town.json", "path.json", "images/Brick.png"};
    for (const Writer *w = WRITERS; w < WRITERS + COUNT_OF(WRITERS); w++) {
        bool city_only = strcmp(w->command, "generate") == 0;
        bool no_path = strcmp(w->value, "out.obj") == 0;
        for (size_t i = 0; i < 2 * (city_only ? 1 : COUNT_OF(INPUTS)); i++) {
            if (no_path && i / 2 == 1) {
                continue;
            }
            cr_assert_eq((i % 2 ? link : symlink)(INPUTS[i / 2], w->file), 0);
            Run run = citymark(w->command, "town.json", w->option, w->value,
                               city_only ? NULL : "--textures=images",
                               no_path ? NULL : "--path=path.json");
            expect_refusal(run, 2, INPUTS[i / 2]);
            expect_refusal(run, 2, "which this run reads");
            cr_assert_eq(count_files("."), 4);
            remove(w->file);
        }
    }
    cr_assert_str_eq(read_file("town.json").text, CITY);
    cr_assert_str_eq(read_file("path.json").text, PATH);
    cr_assert_str_eq(read_file("images/Brick.png").text, "a picture");
}

Test(outputs, none_may_be_an_input_under_any_spelling) {
    cr_assert(mkdir("sub", 0700) == 0 && symlink(".", "here") == 0);
    static const char *const NAMES[] = {"town.json", ".//town.json", "sub/../town.json",
                                        "here/here/town.json"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        expect_refusal(citymark("generate", "town.json", "--json", NAMES[i]), 2, "the city");
    }
    expect_refusal(citymark("view", "--path", "path.json", "-o", "./path.json"), 2, "path");
    cr_assert_str_eq(read_file("town.json").text, CITY);
}

Test(outputs, nor_may_standard_output) {
    int appending = open("town.json", O_WRONLY | O_APPEND);
    const char *const *const runs[] = {
        ARGV(CITYMARK, "generate", "town.json"),
        ARGV(CITYMARK, "generate", "town.json", "-o", "-"),
        ARGV(CITYMARK, "compare", "path.json", "town.json"),
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        expect_refusal(program_run(&(Launch){.argv = runs[i], .out = appending}), 2,
                       "standard output goes into");
    }
    cr_assert_str_eq(read_file("town.json").text, CITY);
}

Test(outputs, the_city_may_be_saved_over_itself) {
    expect_success(citymark("generate", "town.json", "--seed", "77", "-o", "./town.json"));
    cr_assert(strstr(read_file("town.json").text, "77"));
}

Test(outputs, no_two_may_be_one_file) {
    cr_assert(symlink("new", "dangling") == 0 && symlink("a.obj", "a.mtl") == 0 &&
              symlink("000001.png", "000000.png") == 0);
    static const char *const PAIRS[][2] = {
        {"new", "./new"}, {"dangling", "new"}, {"-", "/dev/stdout"}, {"path.json", "./path.json"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        expect_refusal(citymark("generate", "--lots", PAIRS[i][0], "--json", PAIRS[i][1]), 2,
                       "two results");
        expect_refusal(citymark("bench", "--csv", PAIRS[i][0], "--trace", PAIRS[i][1]), 2,
                       "two results");
    }
    expect_refusal(citymark("export", "town.json", "-o", "a.obj"), 2, "two results");
    expect_refusal(citymark("render", "town.json", "-o", "./"), 2, "two results");
    cr_assert_eq(count_files("."), 5);
    expect_success(citymark("generate", "town.json", "--lots", "/dev/null", "--json", "/dev/null"));
}

Test(outputs, one_that_cannot_be_written_stops_the_run_before_any_is) {
    cr_assert(mkdir("a.mtl", 0700) == 0 && mkdir("000002.png", 0700) == 0);
    expect_refusal(citymark("generate", "town.json", "--lots", "a.csv", "--json", "no/a.json"), 1,
                   "no/a.json: No such file");
    expect_refusal(citymark("export", "town.json", "-o", "a.obj"), 1, "a.mtl: Is a directory");
    expect_refusal(citymark("render", "town.json", "-o", "./"), 1, "000002.png: Is a directory");
    expect_refusal(citymark("bench", "--differences", "no"), 1, "no/difference");
    expect_refusal(citymark("view", "-o", "no/house.json"), 1, "no/house.json: No such file");
    cr_assert_eq(count_files("."), 4);
}
