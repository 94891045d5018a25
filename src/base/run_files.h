// The files that a run reads and writes, listed so that a mistake is found before any work is done.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef enum FileUse {
    FILE_READ,
    FILE_READ_CITY, // read whole at the start, so that FILE_SAVED_CITY may replace it
    FILE_PRINTED,   // standard output: it must spare the inputs, but an output may be sent there
    FILE_WRITTEN,   // "-" is standard output, here and below
    FILE_SAVED_CITY,
    FILE_MAYBE_WRITTEN, // so seldom that it need not be writable
} FileUse;

typedef struct RunFile {
    FileUse use;
    const char *role; // for messages: an option such as "--json", or an input such as "the city"
    char *path;
} RunFile;

// Zero is an empty list.
typedef struct RunFiles {
    ARRAY(RunFile) list;
    bool incomplete; // memory ran out, which run_files_check reports
} RunFiles;

// Copies the path, and does nothing if it is NULL. `role` must outlive the list.
void run_files_add(RunFiles *files, FileUse use, const char *role, const char *path);

// Fails if an output is an input or another output, however they are spelled or linked, or if it
// cannot be written. It changes no file.
bool run_files_check(const RunFiles *files, Error *error);

void run_files_free(RunFiles *files);
