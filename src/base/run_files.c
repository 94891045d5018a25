#include "base/run_files.h"
#include "base/system/files.h"

#include "base/output.h"

#include <limits.h>
#include <string.h>

// What a path comes to: the file itself or, where there is none yet, its folder and its name.
typedef struct FileIdentity {
    uint64_t device, number;
    char name[NAME_MAX + 1];
    const RunFile *file;
} FileIdentity;

void run_files_add(RunFiles *files, FileUse use, const char *role, const char *path) {
    if (!path) {
        return;
    }
    char *copy = array_reserve(&files->list, 1) ? strdup(path) : NULL;
    if (copy) {
        files->list.items[files->list.count++] = (RunFile){use, role, copy};
    }
    files->incomplete |= !copy;
}

void run_files_free(RunFiles *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        free(files->list.items[i].path);
    }
    array_free(&files->list);
}

static bool is_input(const RunFile *file) {
    return file->use == FILE_READ || file->use == FILE_READ_CITY;
}

static bool is_dash(const RunFile *file) {
    return !is_input(file) && strcmp(file->path, "-") == 0;
}

static bool identify_unborn(const char *path, FileStamp *folder, char name[NAME_MAX + 1]) {
    char end[PATH_MAX];
    if (!output_follow_links(path, end)) {
        return false;
    }
    char *last = end + (base_name(end) - end);
    snprintf(name, NAME_MAX + 1, "%.*s", NAME_MAX, last);
    *last = '\0';
    *folder = file_stamp(*end ? end : ".");
    return folder->kind != FILE_ABSENT;
}

// False where nothing can be lost: an input that is a pipe or a terminal, or /dev/null by name.
static bool identify(const RunFile *file, FileIdentity *identity) {
    *identity = (FileIdentity){.file = file};
    FileStamp stamp = is_dash(file) ? stream_stamp(stdout) : file_stamp(file->path);
    bool matters = is_input(file) ? stamp.kind == FILE_REGULAR
                   : stamp.kind != FILE_ABSENT
                       ? is_dash(file) || stamp.kind != FILE_NULL_DEVICE
                       : identify_unborn(file->path, &stamp, identity->name);
    identity->device = stamp.device;
    identity->number = stamp.number;
    return matters;
}

static int compare_places(const FileIdentity *a, const FileIdentity *b) {
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return compare_file_names(a->name, b->name);
}

// Within one place, inputs come first.
static int by_place(const void *first, const void *second) {
    const FileIdentity *a = first, *b = second;
    int order = compare_places(a, b);
    if (order == 0) {
        order = (int)a->file->use - (int)b->file->use;
    }
    return order != 0 ? order : (a->file > b->file) - (a->file < b->file);
}

// For two uses of one file, in the order of by_place.
static bool check_sharing(const RunFile *first, const RunFile *second, Error *error) {
    bool saves_city = first->use == FILE_READ_CITY && second->use == FILE_SAVED_CITY;
    if (is_input(second) || first->use == FILE_PRINTED || (saves_city && !is_dash(second))) {
        return true;
    }
    if (is_input(first) && is_dash(second)) {
        return fail(error, STATUS_BAD_INPUT,
                    "standard output goes into %s, %.200s, which this run reads: send it elsewhere",
                    first->role, first->path);
    }
    if (is_input(first)) {
        return fail(error, STATUS_BAD_INPUT,
                    "%s: writing %.200s would replace %s, %.200s, which this run reads: choose "
                    "another name",
                    second->role, second->path, first->role, first->path);
    }
    if (strcmp(first->path, second->path) == 0) {
        return fail(error, STATUS_BAD_INPUT,
                    "two results would go to %.200s (%s and %s): give each its own file",
                    is_dash(first) ? "standard output" : first->path, first->role, second->role);
    }
    return fail(error, STATUS_BAD_INPUT,
                "two results would go to one file, %.200s (%s) and %.200s (%s): give each its own",
                first->path, first->role, second->path, second->role);
}

// Sorted, because a folder of frames can hold a great many.
static bool check_clashes(const RunFiles *files, Error *error) {
    FileIdentity *known = calloc(files->list.count + 1, sizeof *known);
    if (!known) {
        return fail_memory(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        count += identify(&files->list.items[i], &known[count]);
    }
    qsort(known, count, sizeof *known, by_place);
    bool apart = true;
    for (size_t a = 0; apart && a < count; a++) {
        for (size_t b = a + 1; apart && b < count && !compare_places(&known[a], &known[b]); b++) {
            apart = check_sharing(known[a].file, known[b].file, error);
        }
    }
    free(known);
    return apart;
}

bool run_files_check(const RunFiles *files, Error *error) {
    bool sound = files->incomplete ? fail_memory(error) : check_clashes(files, error);
    for (size_t i = 0; sound && i < files->list.count; i++) {
        const RunFile *file = &files->list.items[i];
        bool written = file->use == FILE_WRITTEN || file->use == FILE_SAVED_CITY;
        sound = !written || output_check(file->path, error);
    }
    return sound;
}
