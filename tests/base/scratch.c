#include "base/scratch.h"
#include "base/folder.h"
#include "base/system/files.h"
#include <errno.h>
#include <string.h>

#include "base/array.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <unistd.h>

static char scratch_folder[PATH_MAX];
static ARRAY(char *) kept;

void scratch_enter(void) {
    const char *parent = getenv("TMPDIR");
    bool made = false;
    for (int attempt = 0; !made; attempt++) {
        snprintf(scratch_folder, sizeof scratch_folder, "%s/citymark-test-%d-%d",
                 parent ? parent : "/tmp", (int)getpid(), attempt);
        made = folder_make_one(scratch_folder, true);
        cr_assert(made || errno == EEXIST, "cannot make %s", scratch_folder);
    }
    cr_assert(chdir(scratch_folder) == 0);
}

static void remove_tree(const char *path) {
    FolderListing names;
    char inner[PATH_MAX];
    if (remove(path) == 0 || link_read(path, inner) || !folder_list(path, &names)) {
        return;
    }
    for (size_t i = 0; i < names.count; i++) {
        snprintf(inner, sizeof inner, "%s/%s", path, names.items[i]);
        remove_tree(inner);
    }
    folder_listing_free(&names);
    rmdir(path);
}

void scratch_leave(void) {
    if (*scratch_folder && chdir("/") == 0) { // Windows keeps the current folder
        remove_tree(scratch_folder);
    }
}

Contents read_stream(FILE *file) {
    ARRAY(char) bytes = {0};
    for (size_t got = 1; got > 0; bytes.count += got) {
        if (!array_reserve(&bytes, BUFSIZ)) {
            abort();
        }
        got = fread(bytes.items + bytes.count, 1, BUFSIZ, file);
    }
    bytes.items[bytes.count] = '\0';
    if (!array_push(&kept, bytes.items)) {
        abort();
    }
    return (Contents){bytes.items, bytes.count};
}

Contents read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot read %s", path);
    Contents contents = read_stream(file);
    fclose(file);
    return contents;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool files_equal(const char *a, const char *b) {
    Contents first = read_file(a);
    Contents second = read_file(b);
    return first.size == second.size && memcmp(first.text, second.text, first.size) == 0;
}

int count_files(const char *folder) {
    FolderListing names;
    cr_assert(folder_list(folder, &names), "cannot list %s", folder);
    int count = (int)names.count;
    folder_listing_free(&names);
    return count;
}
