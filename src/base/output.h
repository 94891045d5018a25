// Files that appear whole or not at all: written under a temporary name, then renamed.
#pragma once

#include "base/error.h"

#include <limits.h>
#include <stdio.h>

typedef struct Output {
    FILE *file;      // write here; errors are noticed by output_commit
    char *path;      // the final name
    char *temporary; // NULL for standard output, devices and pipes, which are written in place
} Output;

// "-" is standard output. After success, exactly one of commit and discard must follow.
bool output_open(Output *output, const char *path, Error *error);

// An fwrite that fails at once, so that a long job stops at a full disk or a closed pipe.
bool output_write(Output *output, const void *bytes, size_t size, Error *error);

// Flushes and renames. On failure an earlier file of that name is untouched.
bool output_commit(Output *output, Error *error);

// Does nothing to an Output that is zero or already finished.
void output_discard(Output *output);

// Commits if `written`. Otherwise discards and is false, leaving the writer's own error.
bool output_finish(Output *output, bool written, Error *error);

// Fails as output_open would, but leaves nothing behind.
bool output_check(const char *path, Error *error);

// The name that a path's last part leads to, which need not exist. False with the cause in errno.
bool output_follow_links(const char *path, char end[PATH_MAX]);
