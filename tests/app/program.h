// Runs the built citymark, or any other program, and captures what it prints.
#pragma once

#include "base/scratch.h"

#include <sys/resource.h>
#include <sys/types.h>

#define CITYMARK (BUILD_FOLDER "/citymark")
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

// The texts last until the test ends.
typedef struct Run {
    int status; // 128 + the signal, if one ended it; 127 if there is no such program
    const char *out, *err;
    size_t out_size;
    size_t peak_bytes; // resident
} Run;

typedef struct Launch {
    const char *const *argv;        // the program is looked up in PATH
    const char *const *environment; // "NAME=value" sets and "NAME" unsets; may be NULL
    int out;                        // a descriptor for standard output; 0 captures it
    rlim_t max_memory;              // bytes of address space; 0 for no limit
} Launch;

// It leads a process group of its own, and dies with the test.
typedef struct Child {
    pid_t pid;
    FILE *out, *err;
} Child;

Child program_start(const Launch *launch);

// Fails the test if the GL driver complained.
Run program_wait(Child child);

Run program_run(const Launch *launch);

// Run run = citymark("generate", "--size", "40");
#define citymark(...) program_run(&(Launch){.argv = ARGV(CITYMARK, __VA_ARGS__)})

// Fails the test unless the run exited 0.
Run expect_success(Run run);

// Fails the test unless the run has this status and printed one line, with `part` in it.
void expect_refusal(Run run, int status, const char *part);
