// What was written against version 1.0.0 keeps working.
#include "app/program.h"

#include <criterion/criterion.h>

TestSuite(promises, .init = scratch_enter, .fini = scratch_leave);

Test(promises, every_option_is_still_there) {
    char *lines = strdup(read_file(SOURCE_FOLDER "/tests/app/fixtures/options1.txt").text);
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

Test(promises, a_program_built_on_either_header_sees_what_it_saw) {
    const char *expected = read_file(SOURCE_FOLDER "/tests/library/version1/expected.txt").text;
    static const char *const PROGRAMS[] = {BUILD_FOLDER "/tests/library/old-header-user",
                                           BUILD_FOLDER "/tests/library/new-header-user"};
    for (int i = 0; i < 2; i++) {
        Run run = expect_success(program_run(&(Launch){.argv = ARGV(PROGRAMS[i])}));
        cr_expect_str_eq(run.out, expected);
    }
    Run needs = expect_success(program_run(&(Launch){.argv = ARGV("readelf", "-d", PROGRAMS[0])}));
    cr_expect(strstr(needs.out, "[libcitymark.so.1]"));
}
