#include "base/scratch.h"

#include "base/array.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <unistd.h>

static char scratch_folder[PATH_MAX];
static ARRAY(char *) kept;

void scratch_enter(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/citymark-test-XXXXXX",
             parent ? parent : "/tmp");
    cr_assert(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void scratch_leave(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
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
    DIR *listing = opendir(folder);
    cr_assert(listing, "cannot list %s", folder);
    int count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    }
    closedir(listing);
    return count;
}
