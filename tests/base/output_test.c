#include "base/folder.h"
#include "base/saving.h"
#include "base/scratch.h"
#include <string.h>

#include <criterion/criterion.h>

TestSuite(output, .init = scratch_enter, .fini = scratch_leave);

Test(output, leaves_the_earlier_file_until_the_commit) {
    write_file("a.txt", "old");
    Output output;
    cr_assert(output_open(&output, "a.txt", NULL));
    cr_assert(output_write(&output, "new", 3, NULL));
    fflush(output.file);
    cr_assert_str_eq(read_file("a.txt").text, "old");
    cr_assert(output_commit(&output, NULL));
    cr_assert_str_eq(read_file("a.txt").text, "new");
    cr_assert_eq(count_files("."), 1);
}

Test(output, leaves_nothing_when_discarded) {
    Output output;
    cr_assert(output_open(&output, "a.txt", NULL));
    cr_assert_not(output_finish(&output, false, NULL));
    cr_assert_eq(count_files("."), 0);
}

Test(output, takes_the_longest_name) {
    char name[256] = "";
    memset(name, 'n', sizeof name - 1);
    cr_assert(save(name, "text", NULL));
    cr_assert_str_eq(read_file(name).text, "text");
}

Test(output, names_what_cannot_be_written) {
    folder_make("folder", true);
    static const char *const CASES[][2] = {
        {"missing/a.txt", "cannot write missing/a.txt: No such file or directory"},
        {"folder", "cannot write folder: Is a directory"},
        {"", "cannot write : No such file or directory"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        Error error;
        cr_assert_not(save(CASES[i][0], "text", &error));
        cr_assert_str_eq(error.message, CASES[i][1]);
    }
    cr_assert_eq(count_files("."), 1);
}
