#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_writing(Error *error, const char *path, int cause) {
    if (cause == ENOMEM) {
        return fail_memory(error);
    }
    return fail(error, STATUS_FAILED, "cannot write %s: %s",
                strcmp(path, "-") == 0 ? "to standard output" : path, strerror(cause));
}

// True for /dev/stdout and the like, where a rename would lose what the shell redirected.
static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

// In the final name's folder, because a rename cannot cross file systems.
static bool open_temporary(Output *output) {
    static atomic_uint serial;
    const char *slash = strrchr(output->path, '/');
    int folder_length = slash ? (int)(slash + 1 - output->path) : 0;
    for (;;) {
        char *name;
        if (asprintf(&name, "%.*s.citymark-%ld-%u.part", folder_length, output->path,
                     (long)getpid(), serial++) < 0) {
            return false;
        }
        output->file = fopen(name, "wbxe");
        if (output->file) {
            output->temporary = name;
            return true;
        }
        free(name);
        if (errno != EEXIST) {
            return false;
        }
    }
}

bool output_follow_links(const char *path, char end[PATH_MAX]) {
    enum { MAX_LINKS = 40 };
    size_t kept = 0; // of `end`: the folder that a relative link counts from
    char target[PATH_MAX];
    for (int links = 0; links <= MAX_LINKS; links++) {
        if (kept + strlen(path) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(end + kept, path, strlen(path) + 1);
        ssize_t length = readlink(end, target, sizeof target - 1);
        if (length <= 0) {
            return true;
        }
        target[length] = '\0';
        path = target;
        const char *slash = strrchr(end, '/');
        kept = slash && target[0] != '/' ? (size_t)(slash + 1 - end) : 0;
    }
    errno = ELOOP;
    return false;
}

// False with the cause in errno.
static bool open_file(Output *output, const char *path) {
    struct stat earlier;
    bool dash = strcmp(path, "-") == 0;
    bool exists = !dash && stat(path, &earlier) == 0;
    if (!dash && !exists && (errno != ENOENT || !*path)) {
        return false;
    }
    bool standard = dash || (exists && is_standard_output(&earlier));
    bool replacing = exists && !standard && S_ISREG(earlier.st_mode);
    // Writing where a symbolic link leads keeps the link, even if nothing is there yet.
    char end[PATH_MAX];
    if (replacing || (!exists && !dash)) {
        if (!output_follow_links(path, end)) {
            return false;
        }
        path = end;
    }
    output->path = strdup(path);
    if (!output->path) {
        return false;
    }
    if (replacing) {
        if (access(path, W_OK) != 0 || !open_temporary(output)) {
            return false;
        }
        fchmod(fileno(output->file), earlier.st_mode & 0777); // not every file system has modes
        return true;
    }
    if (standard || exists) {
        output->file = standard ? stdout : fopen(path, "wbe");
        return output->file != NULL;
    }
    return open_temporary(output);
}

bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){0};
    if (open_file(output, path)) {
        return true;
    }
    int cause = errno;
    output_discard(output);
    return fail_writing(error, path, cause);
}

bool output_check(const char *path, Error *error) {
    // Opening a named pipe would wait for its reader, and closing it would end the reader's input.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return is_standard_output(&status) || access(path, W_OK) == 0 ||
               fail_writing(error, path, errno);
    }
    Output trial;
    bool writable = output_open(&trial, path, error);
    output_discard(&trial);
    return writable;
}

bool output_write(Output *output, const void *bytes, size_t size, Error *error) {
    return fwrite(bytes, 1, size, output->file) == size || fail_writing(error, output->path, errno);
}

// Returns the cause of a failure, or 0.
static int finish_file(Output *output) {
    if (fflush(output->file) != 0 || ferror(output->file)) {
        return errno ? errno : EIO;
    }
    if (output->file == stdout) {
        return 0;
    }
    // Without this, a power cut soon after the rename could leave neither the old nor the new.
    bool replacing = output->temporary && access(output->path, F_OK) == 0;
    if (replacing && fsync(fileno(output->file)) != 0 && errno != EINVAL) {
        return errno;
    }
    FILE *file = output->file;
    output->file = NULL;
    if (fclose(file) != 0 || (output->temporary && rename(output->temporary, output->path) != 0)) {
        return errno;
    }
    free(output->temporary);
    output->temporary = NULL;
    return 0;
}

bool output_commit(Output *output, Error *error) {
    int cause = finish_file(output);
    bool done = cause == 0 || fail_writing(error, output->path, cause);
    output_discard(output);
    return done;
}

bool output_finish(Output *output, bool written, Error *error) {
    if (written) {
        return output_commit(output, error);
    }
    output_discard(output);
    return false;
}

void output_discard(Output *output) {
    if (output->file && output->file != stdout) {
        fclose(output->file);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    free(output->temporary);
    free(output->path);
    *output = (Output){0};
}
