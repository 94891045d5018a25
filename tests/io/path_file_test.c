#include "io/path_file.h"

#include "../base/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(path_file, .init = scratch_enter, .fini = scratch_leave);

static const char SAVED[] =
    "{\n  \"format\": 2,\n  \"keys\": [\n"
    "    {\"time\": 0.0, \"eye\": [0.0, 50.0, -0.25], \"target\": [150.0, 0.0, 150.0]},\n"
    "    {\"time\": 8.0, \"eye\": [299999.123, 20.0, 90.0], \"target\": [1.0, 2.0, 3.0]}\n"
    "  ]\n}\n";

Test(path_file, typed_and_saved_files_give_the_same_path) {
    static const char *const FILES[] = {
        SAVED,
        "\xEF\xBB\xBF{\"keys\":[\r\n{\"target\":[1.5e2,0,150],\"eye\":[0,50,-0.25],\"time\":0},\r\n"
        "\t{\"eye\":[299999.123,20,90],\"time\":8,\"target\":[1,2,3]}],\"format\":1.0}\r\n\r\n",
    };
    Path path = {0};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_file("in.json", FILES[i]);
        Error error;
        cr_assert(path_load("in.json", NULL, &path, &error), "%s", error.message);
        cr_assert_eq(path.count, 2);
        cr_expect_eq(path.items[1].eye.x, 299999.123);
        cr_assert(path_save("out.json", NULL, &path, &error));
        cr_expect_str_eq(read_file("out.json").text, SAVED);
    }
    array_free(&path);
}

Test(path_file, keys_that_round_to_one_time_still_load) {
    Keyframe keys[] = {{.time = 1.0001}, {.time = 1.0002}};
    cr_assert(path_save("close.json", NULL, &(Path){keys, 2, 2}, NULL));
    Path path = {0};
    cr_assert(path_load("close.json", NULL, &path, NULL));
    cr_expect_eq(path.items[1].time, 1.001);
    array_free(&path);
}

#define POSE "\"eye\": [0, 1, 2], \"target\": [3, 4, 5]"

Test(path_file, a_mistake_is_named_and_loses_nothing) {
    static const char *const CASES[][2] = {
        {"{\"keys\": [", "bad.json:1:"},
        {"{\"format\": 4, \"keys\": []}", "format"},
        {"{\"keys\": [{\"time\": 0, \"fov\": 0, " POSE "}]}", "keys[0].fov"},
        {"{\"keys\": [{\"time\": 0, \"hour\": 17, " POSE "}]}", "keys[0].hour: expected \"HH:MM"},
        {"{\"keys\": [{\"time\": 0, \"hour\": \"5:30 pm\", " POSE "}]}", "keys[0].hour"},
        {"{\"keys\": [{\"time\": 0, \"hour\": \"24:01\", " POSE "}]}", "keys[0].hour"},
        {"{\"format\": 1}", "keys"},
        {"{\"keys\": []}", "keys: a path has 1 to"},
        {"{\"keys\": [7]}", "keys[0]"},
        {"{\"keys\": [{" POSE "}]}", "keys[0].time"},
        {"{\"keys\": [{\"tiem\": 0, " POSE "}]}", "tiem"},
        {"{\"keys\": [{\"time\": 0, \"eye\": [0, 1]}]}", "keys[0].eye: expected [x, y, z]"},
        {"{\"keys\": [{\"time\": 0, \"eye\": [0, 1e300, 2]}]}", "keys[0].eye[1]"},
        {"{\"keys\": [{\"time\": 3, " POSE "}, {\"time\": 3, " POSE "}]}",
         "keys[1].time: must be later"},
    };
    Path path = {0};
    cr_assert(array_push(&path, (Keyframe){.time = 42}));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("bad.json", CASES[i][0]);
        Error error;
        cr_assert_not(path_load("bad.json", NULL, &path, &error), "%s", CASES[i][0]);
        cr_expect_eq(error.status, STATUS_BAD_INPUT);
        cr_expect_not_null(strstr(error.message, CASES[i][1]), "%s", error.message);
        cr_expect(path.count == 1 && path.items[0].time == 42);
    }
    array_free(&path);
}

Test(path_file, a_fov_and_an_hour_are_saved) {
    write_file("in.json", "{\"keys\": [{\"time\": 0, \"fov\": 35.5, " POSE "},"
                          "{\"time\": 1, \"hour\": \"0:05\", " POSE "}]}");
    Path path = {0};
    cr_assert(path_load("in.json", NULL, &path, NULL) && path_save("out.json", NULL, &path, NULL));
    const char *saved = read_file("out.json").text;
    cr_expect(strstr(saved, "\"format\": 2") && strstr(saved, "], \"fov\": 35.5},") &&
                  strstr(saved, "], \"hour\": \"00:05\"}\n"),
              "%s", saved);
    cr_expect(path_load("out.json", NULL, &path, NULL));
    array_free(&path);
}
