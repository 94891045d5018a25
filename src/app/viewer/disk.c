#include "app/viewer/disk.h"

#include "base/output.h"
#include "base/text.h"

FileName unused_file_name(const char *stem, const char *extension) {
    FileName name;
    struct stat status;
    int number = 0;
    do {
        snprintf(name.text, sizeof name.text, "%.*s-%03d.%.8s", PATH_MAX - 32, stem, ++number,
                 extension);
    } while (lstat(name.text, &status) == 0);
    return name;
}

static FileName unused_name_after(const char *path) {
    size_t length = strlen(path) - (ends_with(path, ".json") ? strlen(".json") : 0);
    size_t numbered = strlen("-001");
    if (length > numbered && path[length - numbered] == '-' &&
        strspn(path + length - numbered + 1, "0123456789") == numbered - 1) {
        length -= numbered;
    }
    FileName stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)length, path);
    return unused_file_name(stem.text, "json");
}

FileName writable_name_beside(const char *path) {
    FileName name = unused_name_after(path);
    return output_check(name.text, NULL) ? name : unused_name_after(base_name(path));
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FileStamp file_stamp(const char *path) {
    FileStamp stamp;
    return path && stat(path, &stamp.status) == 0 ? stamp : (FileStamp){0};
}

bool same_file(FileStamp a, FileStamp b) {
    return a.status.st_mode != 0 && a.status.st_dev == b.status.st_dev &&
           a.status.st_ino == b.status.st_ino;
}

static bool same_time_of_change(const struct stat *a, const struct stat *b) {
#ifdef __APPLE__
    struct timespec first = a->st_mtimespec, second = b->st_mtimespec;
#else
    struct timespec first = a->st_mtim, second = b->st_mtim;
#endif
    return first.tv_sec == second.tv_sec && first.tv_nsec == second.tv_nsec;
}

bool holds_unknown_work(const char *path, FileStamp known) {
    FileStamp now = file_stamp(path);
    bool unchanged = same_file(now, known) && now.status.st_size == known.status.st_size &&
                     same_time_of_change(&now.status, &known.status);
    return S_ISREG(now.status.st_mode) && now.status.st_size > 0 && !unchanged;
}
