// What only Windows has: drives, backslashes, device names, and the C library's stand-ins.
#include "base/hash.h"
#include "base/run_files.h"
#include "base/saving.h"
#include "base/scratch.h"
#include "base/system/files.h"

#include <criterion/criterion.h>

TestSuite(windows, .init = scratch_enter, .fini = scratch_leave);

Test(windows, drives_and_backslashes_part_a_path) {
    cr_expect_str_eq(base_name("C:\\a/b\\c.json"), "c.json");
    cr_expect_str_eq(base_name("C:c.json"), "c.json");
    cr_expect_str_eq(base_name("frames\\"), "");
    cr_expect(path_is_absolute("C:\\a") && path_is_absolute("\\\\host\\a"));
    cr_expect_not(path_is_absolute("a\\b"));
}

static bool may_write_both(const char *first, const char *second) {
    RunFiles files = {0};
    run_files_add(&files, FILE_WRITTEN, "one", first);
    run_files_add(&files, FILE_WRITTEN, "another", second);
    bool apart = run_files_check(&files, NULL);
    run_files_free(&files);
    return apart;
}

Test(windows, names_that_differ_in_case_are_one_file) {
    cr_expect_not(may_write_both("Київ.csv", ".\\КИЇВ.CSV"));
    cr_expect(may_write_both("Київ.csv", "Львів.csv"));
}

Test(windows, nul_takes_any_number_of_outputs) {
    cr_expect(may_write_both("NUL", "nul") && save("NUL", "text", NULL));
    cr_expect_eq(count_files("."), 0);
}

Test(windows, a_file_that_is_held_open_is_kept) {
    write_file("a.txt", "old");
    FILE *held = fopen("a.txt", "rb");
    cr_expect_not(save("a.txt", "new", NULL));
    fclose(held);
    cr_expect_str_eq(read_file("a.txt").text, "old");
    cr_expect_eq(count_files("."), 1);
}

static int by_thousands(const void *a, const void *b) {
    return *(const int *)a / 1000 - *(const int *)b / 1000;
}

Test(windows, equal_items_keep_their_order_in_a_sort) {
    int items[1000];
    for (int count = 1; count <= 1000; count += 37) {
        for (int i = 0; i < count; i++) {
            items[i] = (int)(mix(1, (uint64_t)i) % 9) * 1000 + i;
        }
        qsort(items, (size_t)count, sizeof *items, by_thousands);
        for (int i = 1; i < count; i++) {
            cr_assert_lt(items[i - 1], items[i]);
        }
    }
}
