#include "base/output.h"
#include "base/system/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_writing(Error *error, const char *path, int cause) {
    if (cause == ENOMEM) {
        return fail_memory(error);
    }
    return fail(error, STATUS_FAILED, "cannot write %s: %s",
                strcmp(path, "-") == 0 ? "to standard output" : path, strerror(cause));
}

// True for /dev/stdout and the like, where a rename would lose what the shell redirected.
static bool is_standard_output(FileStamp file) {
    return same_file(file, stream_stamp(stdout));
}

// In the final name's folder, because a rename cannot cross file systems.
static bool open_temporary(Output *output) {
    static atomic_uint serial;
    int folder_length = (int)(base_name(output->path) - output->path);
    for (;;) {
        char *name;
        if (asprintf(&name, "%.*s.citymark-%ld-%u.part", folder_length, output->path,
                     (long)getpid(), serial++) < 0) {
            return false;
        }
        output->file = file_create(name);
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
        if (!link_read(end, target)) {
            return true;
        }
        path = target;
        kept = path_is_absolute(target) ? 0 : (size_t)(base_name(end) - end);
    }
    errno = ELOOP;
    return false;
}

// False with the cause in errno.
static bool open_file(Output *output, const char *path) {
    bool dash = strcmp(path, "-") == 0;
    FileStamp earlier = file_stamp(dash ? NULL : path);
    bool exists = earlier.kind != FILE_ABSENT;
    if (!dash && !exists && (errno != ENOENT || !*path)) {
        return false;
    }
    bool standard = dash || is_standard_output(earlier);
    bool replacing = !standard && earlier.kind == FILE_REGULAR;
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
        if (!file_is_writable(path) || !open_temporary(output)) {
            return false;
        }
        file_copy_permissions(path, output->file);
        return true;
    }
    if (standard || exists) {
        output->file = standard ? stdout : file_open_in_place(path);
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
    FileStamp stamp = file_stamp(path);
    if (stamp.kind == FILE_STREAM || stamp.kind == FILE_NULL_DEVICE) {
        return is_standard_output(stamp) || file_is_writable(path) ||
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
    bool replacing = output->temporary && name_is_taken(output->path);
    if (replacing && !file_sync(output->file)) {
        return errno;
    }
    FILE *file = output->file;
    output->file = NULL;
    if (fclose(file) != 0 ||
        (output->temporary && !file_replace(output->temporary, output->path))) {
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
        remove(output->temporary);
    }
    free(output->temporary);
    free(output->path);
    *output = (Output){0};
}
