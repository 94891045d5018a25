#include "base/folder.h"

#include "base/system/files.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_name(FolderListing *names, const char *name) {
    char *copy = array_reserve(names, 1) ? strdup(name) : NULL;
    if (copy) {
        names->items[names->count++] = copy;
    }
    return copy != NULL;
}

bool folder_list(const char *path, FolderListing *names) {
    *names = (FolderListing){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    bool whole = true;
    for (const struct dirent *entry; whole && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        whole = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || add_name(names, name);
    }
    closedir(folder);
    if (!whole) {
        folder_listing_free(names);
        errno = ENOMEM;
    } else if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, by_name);
    }
    return whole;
}

void folder_listing_free(FolderListing *names) {
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    array_free(names);
}

bool folder_make(const char *path, bool private) {
    char whole[PATH_MAX], part[PATH_MAX];
    if (snprintf(whole, sizeof whole, "%s/", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    int cause = 0;
    for (int length = 1; whole[length - 1]; length++) {
        snprintf(part, sizeof part, "%.*s", length, whole);
        if (!*base_name(part) && !folder_make_one(part, private) && errno != EEXIST) {
            cause = errno;
        }
    }
    bool writable = file_is_writable(whole);
    errno = cause ? cause : errno;
    return writable;
}
