// The header, the shared object and the manual's examples, as a user's tools see them.
#include "app/program.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(library_users, .init = scratch_enter, .fini = scratch_leave);

#define run(...) expect_success(program_run(&(Launch){.argv = ARGV(__VA_ARGS__)}))

Test(library_users, the_header_compiles_alone_as_c_and_cpp) {
    const char *header = SOURCE_FOLDER "/src/include/citymark.h";
    run("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc",
        header);
    run("c++", "-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc++",
        header);
}

Test(library_users, only_what_the_header_declares_is_visible) {
    const char *header = read_file(SOURCE_FOLDER "/src/include/citymark.h").text;
    const char *library = BUILD_FOLDER "/src/library/libcitymark.so";
    const char *symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", library).out;
    cr_assert(strstr(symbols, "citymark_export\n"));
    for (const char *line = symbols; *line; line = strchr(line, '\n') + 1) {
        char call[128];
        snprintf(call, sizeof call, "%.*s(", (int)strcspn(line, "\n"), line);
        bool toolchains = call[0] == '_';
        cr_expect(toolchains || (strncmp(call, "citymark_", 9) == 0 && strstr(header, call)), "%s",
                  call);
    }
}

Test(library_users, the_custom_building_opens_in_the_program) {
    run(BUILD_FOLDER "/docs/examples/custom_building");
    Run plan = expect_success(citymark("generate", "house.json", "--plan", "5,5"));
    cr_expect(strstr(plan.out, "|^d. .w") && strstr(plan.out, "|. .d"), "%s", plan.out);
    cr_expect_eq(memcmp(read_file("house.glb").text, "glTF", 4), 0);
}

Test(library_users, the_engine_example_is_given_every_building) {
    const char *report = run(BUILD_FOLDER "/docs/examples/own_engine").out;
    cr_expect_eq(strncmp(report, "60 buildings, ", 14), 0, "%s", report);
}

Test(library_users, the_level_example_finds_a_room) {
    const char *report = run(BUILD_FOLDER "/docs/examples/level").out;
    cr_expect(strstr(report, " m away: ") && strstr(report, "start on storey 0"), "%s", report);
}
