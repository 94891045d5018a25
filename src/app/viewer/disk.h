// What the viewer asks about the files that it saves.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct FileName {
    char text[PATH_MAX];
} FileName;

// The first STEM-001.EXTENSION, STEM-002.EXTENSION and so on that no file has.
FileName unused_file_name(const char *stem, const char *extension);

// The same, after a JSON file and beside it, or else in the current folder: house.json gives
// house-001.json, and house-001.json gives house-002.json.
FileName writable_name_beside(const char *path);

// What follows the last slash.
const char *base_name(const char *path);

// Tells one file from another, and a file from its former self. Zero is no file.
typedef struct FileStamp {
    struct stat status;
} FileStamp;

FileStamp file_stamp(const char *path);
bool same_file(FileStamp a, FileStamp b);

// Whether saving there would destroy anything but what `known` was taken of.
bool holds_unknown_work(const char *path, FileStamp known);
