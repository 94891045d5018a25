#include "app/ffmpeg.h"

#include "base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

// Returns the cause of a failure, or 0.
static int spawn(Ffmpeg *ffmpeg, const char *const *argv, int input) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0) {
        return cause;
    }
    const int sources[] = {input, fileno(ffmpeg->log), fileno(ffmpeg->log)};
    for (int target = 0; target < 3 && cause == 0; target++) {
        cause = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
    }
    if (cause == 0) {
        cause = posix_spawnp(&ffmpeg->pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool start_process(Ffmpeg *ffmpeg, bool even_size, int input, Error *error) {
    // Without the prefix, ffmpeg would take a name with a colon or a leading dash for something
    // else.
    char file[PATH_MAX + 64];
    snprintf(file, sizeof file, "file:%s",
             ffmpeg->mp4.temporary ? ffmpeg->mp4.temporary : ffmpeg->mp4.path);
    // clang-format off
    const char *const argv[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "yuv4mpegpipe", "-i", "pipe:0",
        "-pix_fmt", even_size ? "yuv420p" : "yuv444p", // H.264's 4:2:0 has no odd sizes
        "-colorspace", "smpte170m", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-crf", "18", "-movflags", "+faststart", "-f", "mp4", file, NULL,
    };
    // clang-format on
    int cause = spawn(ffmpeg, argv, input);
    if (cause == 0) {
        return true;
    }
    ffmpeg->pid = 0;
    return fail(error, STATUS_FAILED,
                "an .mp4 needs ffmpeg, which %s%s: install it, or write F.y4m or DIR/ instead",
                cause == ENOENT ? "is not in PATH" : "cannot start: ",
                cause == ENOENT ? "" : strerror(cause));
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, int width, int height, Output *stream,
                  Error *error) {
    *ffmpeg = (Ffmpeg){0};
    if (!output_open(&ffmpeg->mp4, path, error)) {
        return false;
    }
    int ends[2];
    ffmpeg->log = tmpfile();
    if (!ffmpeg->log || pipe(ends) != 0) {
        return fail(error, STATUS_FAILED, "cannot start ffmpeg: %s", strerror(errno));
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC); // or the child would hold its own input open for ever
    *stream = (Output){.file = fdopen(ends[1], "wb"), .path = strdup("to ffmpeg")};
    if (!stream->file) {
        close(ends[1]);
    }
    bool started = stream->file && stream->path
                       ? start_process(ffmpeg, width % 2 == 0 && height % 2 == 0, ends[0], error)
                       : fail_memory(error);
    close(ends[0]);
    return started;
}

// True if it succeeded.
static bool wait_for_exit(pid_t pid, bool impatient) {
    int status = 0;
    do {
        if (impatient || interrupted()) {
            kill(pid, SIGKILL);
        }
    } while (waitpid(pid, &status, 0) < 0 && errno == EINTR);
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static bool await_file(Ffmpeg *ffmpeg, bool complete, Error *error) {
    if (wait_for_exit(ffmpeg->pid, !complete) && complete) {
        return true;
    }
    char reason[200] = "";
    rewind(ffmpeg->log);
    if (!fgets(reason, sizeof reason, ffmpeg->log) && !complete) {
        return false;
    }
    reason[strcspn(reason, "\n")] = '\0';
    return fail(error, STATUS_FAILED, "ffmpeg could not write %s: %s", ffmpeg->mp4.path,
                *reason ? reason : "it gave no reason");
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, bool complete, Error *error) {
    bool written = ffmpeg->pid != 0 && await_file(ffmpeg, complete, error);
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    return output_finish(&ffmpeg->mp4, written, error);
}
