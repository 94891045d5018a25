// What every folder of src/base/system must do alike.
#include "base/folder.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/saving.h"
#include "base/scratch.h"
#include "base/system/files.h"
#include "base/system/process.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#define PARROT (BUILD_FOLDER "/tests/base/parrot")

enum { PATIENCE_MS = 600000 };

TestSuite(files, .init = scratch_enter, .fini = scratch_leave);

Test(files, a_stamp_knows_a_file_by_any_name) {
    cr_assert(folder_make("a/b", false));
    write_file("a/one", "1\n");
    write_file("a/two", "2\n");
    FileStamp one = file_stamp("a/one");
    cr_expect(one.kind == FILE_REGULAR && one.size == 2);
    cr_expect(one.changed_ns / 1000000000 > 1700000000);
    cr_expect(same_file(one, file_stamp("a/b/../one")));
    cr_expect_not(same_file(one, file_stamp("a/two")));
    cr_expect_eq(file_stamp("a/b").kind, FILE_FOLDER);
    cr_expect(file_stamp("a/none").kind == FILE_ABSENT && errno == ENOENT);
    cr_expect_not(same_file(file_stamp("a/none"), file_stamp("a/none")));
    cr_expect(!file_create("a/one") && errno == EEXIST);
    FILE *file = fopen("a/one", "rb");
    cr_expect(same_file(one, stream_stamp(file)) && !is_terminal(file));
    fclose(file);
}

Test(files, names_are_utf8_and_listed_in_order) {
    cr_assert(folder_make("Київ/東京", false));
    cr_assert(save("Київ/b🏙.txt", "old", NULL) && save("Київ/b🏙.txt", "new", NULL));
    cr_expect_str_eq(read_file("Київ/b🏙.txt").text, "new");
    write_file("Київ/a", "");
    FolderListing names;
    cr_assert(folder_list("Київ", &names) && names.count == 3);
    cr_expect_str_eq(names.items[0], "a");
    cr_expect_str_eq(names.items[1], "b🏙.txt");
    cr_expect_str_eq(names.items[2], "東京");
    folder_listing_free(&names);
    char path[PATH_MAX];
    cr_assert(path_resolve("Київ/東京/..", path) && path_is_absolute(path));
    cr_expect_str_eq(strrchr(path, '/'), "/Київ");
    cr_expect_not(folder_make("Київ/a/b", false));
}

Test(files, a_claim_is_seen_and_hinders_no_save) {
    write_file("a", "old");
    write_file("b", "");
    FileClaim *claim = file_claim("a");
    cr_expect(file_is_claimed("./a") && !file_is_claimed("b"));
    file_release(claim);
    cr_expect_not(file_is_claimed("a"));
    claim = file_claim("a");
    cr_expect(save("a", "new", NULL) && remove("a") == 0);
    file_release(claim);
}

Test(files, memory_keeps_every_byte) {
    MemoryFile memory;
    cr_assert(memory_file_open(&memory));
    fwrite("a\n\0\x1A\r", 1, 5, memory.file);
    cr_assert(memory_file_close(&memory) && memory.size == 5);
    cr_expect_arr_eq(memory.bytes, "a\n\0\x1A\r", 6);
    free(memory.bytes);
}

Test(process, arguments_and_input_arrive_unchanged) {
    const char *const argv[] = {PARROT, "a b", "", "\"q\\\"", "c:\\x y\\", "*", "東京", NULL};
    FILE *reading, *writing, *log = tmpfile();
    Process process;
    ProcessEnd end;
    cr_assert(log && pipe_open(&reading, &writing) && process_start(&process, argv, reading, log));
    fclose(reading);
    cr_expect_not(process_wait(&process, 0, &end));
    fputs("\x1A\r\n", writing);
    fclose(writing);
    cr_assert(process_wait(&process, PATIENCE_MS, &end));
    cr_expect(end.status == 6 && !*end.crash && !process.handle);
    rewind(log);
    cr_expect_str_eq(read_stream(log).text, "a b\n\n\"q\\\"\nc:\\x y\\\n*\n東京\n\x1A\r\n");
    fclose(log);
}

Test(process, a_missing_program_is_told_apart) {
    Process process;
    const char *const argv[] = {"citymark-no-such-program", NULL};
    cr_expect(!process_start(&process, argv, stdin, stderr) && errno == ENOENT && !process.handle);
}

Test(process, one_that_waits_for_ever_can_be_killed) {
    FILE *reading, *writing;
    Process process;
    cr_assert(pipe_open(&reading, &writing));
    cr_assert(process_start(&process, (const char *[]){PARROT, NULL}, reading, stderr));
    process_kill(&process);
    cr_expect_not(process.handle);
    fclose(reading);
    fclose(writing);
}

static void multiply(const void *factor, void *number) {
    *(int *)number *= *(const int *)factor;
}

Test(process, a_subtask_answers_through_its_mailbox) {
    const int factor = 6, letter = 7;
    subtask_resume(multiply, &factor);
    Subtask subtask;
    ProcessEnd end;
    cr_assert(subtask_start(&subtask, multiply, &factor, &letter, sizeof letter));
    cr_assert(process_wait(&subtask.process, PATIENCE_MS, &end) && end.status == 0);
    cr_expect_eq(*(int *)subtask.mailbox, 42);
    subtask_close(&subtask);
}

Test(machine, memory_that_is_touched_is_counted) {
    enum { SIZE = 64 << 20 };
    size_t before = resident_bytes();
    volatile char *block = malloc(SIZE);
    for (size_t at = 0; at < SIZE; at += 1024) {
        block[at] = 1;
    }
    cr_expect_gt(resident_bytes(), before + SIZE / 2);
    free((char *)block);
    cr_expect_gt(peak_resident_bytes(), before + SIZE / 2);
    cr_expect(machine_bytes() > SIZE && machine_cores() >= 1);
}

static void *sum_powers(void *sum) {
    for (volatile int i = 1; i < 2000; i++) {
        double value = pow(i, 0.37) + exp(i / 300.0);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        *(uint64_t *)sum += bits;
    }
    return NULL;
}

Test(machine, every_thread_rounds_alike) {
    uint64_t here = 0, there = 0;
    pthread_t thread;
    cr_assert(worker_start(&thread, sum_powers, &there));
    pthread_join(thread, NULL);
    sum_powers(&here);
    cr_expect_eq(here, there);
}
