// What every command that writes a file does when the world around it fails.
#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(failure, .init = scratch_enter, .fini = scratch_leave);

// citymark COMMAND OPTION FILE, and more options.
typedef struct Job {
    const char *command, *option, *file, *more[4];
} Job;

#define JOB_ARGV(job, file, ...)                                                                   \
    ARGV(CITYMARK, (job).command, (job).option, (file), __VA_ARGS__, (job).more[0], (job).more[1], \
         (job).more[2], (job).more[3])

static const Job JOBS[] = {
    {"generate", "--lots", "a.csv", {NULL}},
    {"generate", "--map", "a.txt", {NULL}},
    {"generate", "--json", "a.json", {NULL}},
    {"generate", "-o", "a.json", {"--bake"}},
    {"generate", "-o", "a.svg", {"--plan", "2,2"}},
    {"export", "-o", "a.glb", {"--detail", "shell"}},
    {"export", "-o", "a.obj", {"--detail", "shell"}},
    {"export", "-o", "a.glb", {"--ground", "--split", "storeys"}},
    {"export", "-o", "a.obj", {"--ground", "--empty"}},
    {"generate", "--map", "a.png", {NULL}},
    {"render", "-o", "a.png", {"--resolution", "64x36"}},
    {"render", "-o", "a.png", {"--resolution", "8200x8"}},
    {"render", "-o", "a.exr", {"--resolution", "64x36"}},
    {"render", "-o", "a.y4m", {"--resolution", "64x36", "--frames", "0:3"}},
    {"render", "-o", "a.mp4", {"--resolution", "64x36", "--frames", "0:3"}},
};

#define SMALL_CITY "--size", "24", "--lot", "2:4", "--floors", "1:3"

// The limit on a file's size binds the captured message too, so that is passed through a pipe.
static Run run_with_little_disk(const char *const *argv) {
    const char *wrapped[32] = {
        "bash", "-c", "set -o pipefail; prlimit --fsize=60 \"$@\" 2>&1 >/dev/null | cat >&2", "-"};
    for (int i = 0; argv[i]; i++) {
        wrapped[4 + i] = argv[i];
    }
    return program_run(
        &(Launch){.argv = wrapped, .environment = ARGV("MESA_SHADER_CACHE_DISABLE=true")});
}

Test(failure, a_full_disk_keeps_the_earlier_file) {
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        write_file(JOBS[i].file, "earlier");
        expect_refusal(run_with_little_disk(JOB_ARGV(JOBS[i], JOBS[i].file, SMALL_CITY)), 1,
                       strstr(JOBS[i].file, ".mp4") ? "ffmpeg could not" : "File too large");
        cr_assert_str_eq(read_file(JOBS[i].file).text, "earlier");
        cr_assert_eq(count_files("."), 1, "%s left something", JOBS[i].file);
        remove(JOBS[i].file);
    }
}

Test(failure, a_closed_pipe_ends_the_run) {
    const char *const *const runs[] = {
        ARGV(CITYMARK, "--help"),
        ARGV(CITYMARK, "generate", "--size", "100000", "--lots", "-"),
        ARGV(CITYMARK, "generate", "--map", "-"),
        ARGV(CITYMARK, "export", "-o", "-", "--size", "100"),
        ARGV(CITYMARK, "generate", "--size", "3000", "--bake", "-o", "-"),
        ARGV(CITYMARK, "render", "--size", "30", "--frames", "0:1000000000", "-o", "-"),
    };
    int ends[2];
    cr_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        expect_refusal(program_run(&(Launch){.argv = runs[i], .out = ends[1]}), 1, "Broken pipe");
    }
}

// Twice, as `timeout` sends it.
static void expect_stop(Child child, int signal_number) {
    kill(child.pid, signal_number);
    poll(NULL, 0, 1);
    kill(child.pid, signal_number);
    expect_refusal(program_wait(child), 128 + signal_number, "interrupted");
    cr_assert_neq(kill(-child.pid, 0), 0, "a child process was left");
}

Test(failure, a_signal_leaves_no_file_and_no_child) {
    static const Job LONG_JOBS[] = {
        {"generate", "--lots", "a.csv", {"--size", "100000", "--lot", "1"}},
        {"generate", "--json", "a.json", {"--size", "100000", "--lot", "1"}},
        {"generate", "-o", "a.json", {"--size", "3000", "--bake"}},
        {"export", "-o", "a.obj", {"--size", "1500"}},
        {"export", "-o", "a.glb", {"--size", "10000", "--empty", "--ground"}},
        {"render", "-o", "a.y4m", {"--size", "30", "--frames", "0:1000000000"}},
        {"render", "-o", "a.mp4", {"--size", "30", "--frames", "0:1000000000"}},
    };
    for (size_t i = 0; i < COUNT_OF(LONG_JOBS); i++) {
        Job job = LONG_JOBS[i];
        Child child = program_start(&(Launch){.argv = JOB_ARGV(job, job.file, "--threads", "2")});
        for (int waited = 0; count_files(".") == 0; waited++) {
            cr_assert_lt(waited, 30000, "%s was never begun", job.file);
            poll(NULL, 0, 10);
        }
        expect_stop(child, i % 2 ? SIGINT : SIGTERM);
        cr_assert_eq(count_files("."), 0, "%s left something", job.file);
    }
}

Test(failure, a_signal_ends_the_wait_for_a_stalled_reader) {
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    Child child = program_start(&(Launch){
        .argv = ARGV(CITYMARK, "render", "--size", "30", "--resolution", "320x180", "-o", "-"),
        .out = ends[1]});
    for (int waited = 0; poll(&(struct pollfd){ends[1], POLLOUT, 0}, 1, 0) == 1; waited++) {
        cr_assert_lt(waited, 30000, "the pipe never filled");
        poll(NULL, 0, 10);
    }
    poll(NULL, 0, 100);
    expect_stop(child, SIGTERM);
}

Test(failure, ffmpeg_s_own_complaint_is_passed_on) {
    mkdir("bin", 0700);
    write_file("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    chmod("bin/ffmpeg", 0700);
    expect_refusal(
        program_run(&(Launch){.argv = ARGV(CITYMARK, "render", "--size", "30", "-o", "a.mp4"),
                              .environment = ARGV("PATH=bin")}),
        1, "a.mp4: Unknown encoder");
    cr_assert_eq(count_files("."), 1);
}

#ifndef SANITIZED // the sanitizers have a malloc of their own
// False once the job needs fewer allocations than this.
static bool fail_allocation(Job job, int number) {
    char choice[32];
    snprintf(choice, sizeof choice, "FAIL_ALLOCATION=%d", number);
    Run run = program_run(
        &(Launch){.argv = JOB_ARGV(job, job.file, "city.json", SMALL_CITY, "--threads", "1"),
                  .environment = ARGV(choice, "LD_PRELOAD=./failing-malloc.so")});
    if (run.status != 0) {
        cr_assert(run.status <= 2, "%s, %s: status %d", job.file, choice, run.status);
        expect_refusal(run, run.status, "citymark: ");
        cr_assert_not(file_exists(job.file));
    } else if (strcmp(job.option, "--json") != 0) { // that one holds a time
        cr_assert(files_equal(job.file, "whole"), "%s, %s: another result", job.file, choice);
    }
    remove(job.file);
    return remove("allocation-failed") == 0;
}

Test(failure, any_failed_allocation_gives_one_line_or_the_right_file) {
    cr_assert_eq(symlink(BUILD_FOLDER "/tests/libfailing_malloc.so", "failing-malloc.so"), 0);
    write_file("city.json", "{\"format\": 1, \"buildings\": [{\"x\": 20, \"z\": 20, "
                            "\"storeys\": [[\"+w+\", \"w.w\", \"+d+\"]]}]}");
    for (const Job *job = JOBS; strcmp(job->command, "render") != 0; job++) {
        expect_success(
            program_run(&(Launch){.argv = JOB_ARGV(*job, job->file, "city.json", SMALL_CITY)}));
        rename(job->file, "whole");
        int number = 1;
        while (fail_allocation(*job, number)) {
            number += 1 + number / 40;
        }
        cr_assert_gt(number, 10);
    }
}

// A lake runs off the map, so GEOS must cut it. GEOS and PROJ abort if they cannot even start.
Test(failure, a_map_short_of_memory_never_loses_ground) {
    write_file("a.geojson",
               "[{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[0.0001,0],[0,0.0001]]]},"
               "{\"properties\":{\"natural\":\"water\"},\"geometry\":{\"type\":\"Polygon\","
               "\"coordinates\":[[[0.001,0],[0.1,0],[0.1,0.1]]]}}]");
    const char *const *job =
        ARGV(CITYMARK, "export", "a.geojson", "--ground", "--threads", "1", "-o", "a.glb");
    Run whole = program_run(&(Launch){.argv = job});
    if (strstr(whole.err, "built without maps")) {
        cr_skip_test("built without maps");
    }
    cr_assert(rename("a.glb", "whole") == 0 &&
              symlink(BUILD_FOLDER "/tests/libfailing_malloc.so", "failing-malloc.so") == 0);
    for (int number = 2000; number == 2000 || remove("allocation-failed") == 0;) {
        char choice[32];
        snprintf(choice, sizeof choice, "FAIL_ALLOCATION=%d", number);
        Run run = program_run(
            &(Launch){.argv = job, .environment = ARGV(choice, "LD_PRELOAD=./failing-malloc.so")});
        cr_assert(run.status != 0 || files_equal("a.glb", "whole"), "%s: another result", choice);
        bool near = run.status == 0 || strstr(run.err, "a.geojson: out of memory");
        number += near ? 4 : 30;
    }
}
#endif

Test(failure, odd_names_and_a_decimal_comma_change_nothing) {
    expect_success(program_run(
        &(Launch){.argv = ARGV("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE")}));
    const char *const *german = ARGV("LOCPATH=.", "LC_ALL=de_DE");
    Run sample = program_run(&(Launch){.argv = ARGV("printf", "%.1f", "2"), .environment = german});
    cr_assert_str_eq(sample.out, "2,0");

    cr_assert_eq(mkdir("100%s 'a' \"b\" 街", 0700), 0);
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        Job job = JOBS[i];
        char odd[64];
        snprintf(odd, sizeof odd, "100%%s 'a' \"b\" 街/%s", job.file);
        expect_success(program_run(
            &(Launch){.argv = JOB_ARGV(job, job.file, SMALL_CITY, "--windows", "0.3")}));
        expect_success(program_run(&(Launch){
            .argv = JOB_ARGV(job, odd, SMALL_CITY, "--windows", "0.3"), .environment = german}));
        cr_assert(strcmp(job.option, "--json") == 0 || files_equal(job.file, odd), "%s", odd);
    }
}
