// A fresh working folder for each test, and files in it. A failure fails the test.
//
//     TestSuite(name, .init = scratch_enter, .fini = scratch_leave);
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

void scratch_enter(void);
void scratch_leave(void);

// Followed by a zero, so that text is a C string. It lasts until the test ends.
typedef struct Contents {
    const char *text;
    size_t size;
} Contents;

Contents read_stream(FILE *file); // from where it stands to its end
Contents read_file(const char *path);
void write_file(const char *path, const char *text);
bool file_exists(const char *path);
bool files_equal(const char *a, const char *b);

// Hidden ones too.
int count_files(const char *folder);
