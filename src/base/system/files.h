// Files, their names and the standard streams. Failures leave their cause in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum FileKind {
    FILE_ABSENT,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_NULL_DEVICE,
    FILE_STREAM, // a pipe, a terminal or another device
} FileKind;

// Tells one file from another, and a file from its former self. Zero is no file.
typedef struct FileStamp {
    FileKind kind;
    uint64_t device, number, size;
    int64_t changed_ns; // since 1970
} FileStamp;

// Of what a link leads to. A NULL path is no file.
FileStamp file_stamp(const char *path);
FileStamp stream_stamp(FILE *stream);

static inline bool same_file(FileStamp a, FileStamp b) {
    return a.kind != FILE_ABSENT && a.device == b.device && a.number == b.number;
}

// Even by a link that leads nowhere.
bool name_is_taken(const char *path);
bool file_is_writable(const char *path);

// False if it is not a symbolic link.
bool link_read(const char *path, char target[PATH_MAX]);

// For writing, and not inherited by children. The first fails with EEXIST if the name is taken.
FILE *file_create(const char *path);
FILE *file_open_in_place(const char *path);

// As dup, but children do not inherit it.
int descriptor_copy(int descriptor);

// Where the file system has any.
void file_copy_permissions(const char *path, FILE *to);

// Waits until the disk has what was flushed.
bool file_sync(FILE *file);

// A rename that replaces `to` in one step.
bool file_replace(const char *from, const char *to);

// Only the last part of the path.
bool folder_make_one(const char *path, bool private);

// Where a program may keep things for this user, ending in a slash. It need not exist yet.
bool user_state_folder(char folder[PATH_MAX]);

// Marks a file as in use until it is released or the process ends. It hinders nobody. NULL is none.
typedef void FileClaim;
FileClaim *file_claim(const char *path);
void file_release(FileClaim *claim);
bool file_is_claimed(const char *path);

// What follows the last separator.
const char *base_name(const char *path);
bool path_is_absolute(const char *path);

// The absolute name of what exists, without links or dots, and with / between its parts.
bool path_resolve(const char *path, char resolved[PATH_MAX]);

// Like strcmp, but 0 for any two that would name one file.
int compare_file_names(const char *a, const char *b);

// A stream whose contents end up in memory. It must not move while it is open.
typedef struct MemoryFile {
    FILE *file;
    char *bytes; // once closed, with a zero after them; the caller frees them
    size_t size;
} MemoryFile;

bool memory_file_open(MemoryFile *memory);

// False, with no bytes, if anything could not be written.
bool memory_file_close(MemoryFile *memory);

bool is_terminal(FILE *stream);

// 0 if unknown.
int terminal_columns(FILE *stream);
