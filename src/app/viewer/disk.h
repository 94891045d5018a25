// What the viewer asks about the files that it saves.
#pragma once

#include "base/system/files.h"

typedef struct FileName {
    char text[PATH_MAX];
} FileName;

// The first STEM-001.EXTENSION, STEM-002.EXTENSION and so on that no file has.
FileName unused_file_name(const char *stem, const char *extension);

// The same, after a JSON file and beside it, or else in the current folder: house.json gives
// house-001.json, and house-001.json gives house-002.json.
FileName writable_name_beside(const char *path);

// Whether saving there would destroy anything but what `known` was taken of.
bool holds_unknown_work(const char *path, FileStamp known);

// With a final slash. Empty, with the cause in errno, if there is none.
FileName real_folder(const char *path);
FileName home_folder(void);

// What a typed name means: ~/ is the home folder. A whole name that is pasted after a folder starts
// afresh, as does one in quotes, which is how some file managers copy it.
FileName typed_path(const char *text);
