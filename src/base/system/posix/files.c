#include "base/system/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool is_null_device(const struct stat *status) {
    struct stat null;
    return S_ISCHR(status->st_mode) && stat("/dev/null", &null) == 0 &&
           status->st_rdev == null.st_rdev;
}

static FileStamp stamp_of(const struct stat *status) {
    uint64_t changed = (uint64_t)status->st_mtim.tv_sec * 1000000000;
    return (FileStamp){.kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                               : S_ISDIR(status->st_mode) ? FILE_FOLDER
                               : is_null_device(status)   ? FILE_NULL_DEVICE
                                                          : FILE_STREAM,
                       .device = status->st_dev,
                       .number = status->st_ino,
                       .size = (uint64_t)status->st_size,
                       .changed_ns = (int64_t)(changed + (uint64_t)status->st_mtim.tv_nsec)};
}

FileStamp file_stamp(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 ? stamp_of(&status) : (FileStamp){0};
}

FileStamp stream_stamp(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? stamp_of(&status) : (FileStamp){0};
}

bool name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

bool link_read(const char *path, char target[PATH_MAX]) {
    ssize_t length = readlink(path, target, PATH_MAX - 1);
    target[length > 0 ? length : 0] = '\0';
    return length > 0;
}

FILE *file_create(const char *path) {
    return fopen(path, "wbxe");
}

FILE *file_open_in_place(const char *path) {
    return fopen(path, "wbe");
}

int descriptor_copy(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

void file_copy_permissions(const char *path, FILE *to) {
    struct stat status;
    if (stat(path, &status) == 0) {
        fchmod(fileno(to), status.st_mode & 0777);
    }
}

bool file_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

bool file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool folder_make_one(const char *path, bool private) {
    return mkdir(path, private ? 0700 : 0777) == 0;
}

bool user_state_folder(char folder[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/') {
        return snprintf(folder, PATH_MAX, "%s/", state) < PATH_MAX;
    }
    return home && *home == '/' && snprintf(folder, PATH_MAX, "%s/.local/state/", home) < PATH_MAX;
}

FileClaim *file_claim(const char *path) {
    FILE *file = fopen(path, "re");
    if (file) {
        flock(fileno(file), LOCK_SH | LOCK_NB);
    }
    return file;
}

void file_release(FileClaim *claim) {
    if (claim) {
        fclose(claim);
    }
}

bool file_is_claimed(const char *path) {
    FILE *file = fopen(path, "re");
    bool locked = file && flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    file_release(file);
    return locked;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    return *path == '/';
}

bool path_resolve(const char *path, char resolved[PATH_MAX]) {
    return realpath(path, resolved) != NULL;
}

int compare_file_names(const char *a, const char *b) {
    return strcmp(a, b);
}

bool memory_file_open(MemoryFile *memory) {
    *memory = (MemoryFile){0};
    memory->file = open_memstream(&memory->bytes, &memory->size);
    return memory->file != NULL;
}

bool memory_file_close(MemoryFile *memory) {
    bool whole = !ferror(memory->file);
    if (fclose(memory->file) != 0 || !whole) {
        free(memory->bytes);
        *memory = (MemoryFile){0};
    }
    return memory->bytes != NULL;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int terminal_columns(FILE *stream) {
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col;
}
