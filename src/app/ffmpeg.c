#include "app/ffmpeg.h"

#include "app/messages.h"
#include "base/interrupt.h"
#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

// From version 7.1 the tags are taken from the frames, whatever the output's options say.
static const char COLOUR_TAGS[] =
    "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1";

// Each has its own way to ask for quality, and ffmpeg ignores another's without a word.
typedef struct VideoEncoder {
    const char *name, *pixel_format, *quality_option;
    char quality[24];
} VideoEncoder;

static bool spawn(pid_t *pid, const char *const *argv, int input, FILE *log, Error *error) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause == 0) {
        const int sources[] = {input, fileno(log), fileno(log)};
        for (int target = 0; target < 3 && cause == 0; target++) {
            cause = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
        }
        if (cause == 0) {
            cause = posix_spawnp(pid, argv[0], &actions, NULL, (char *const *)argv, environ);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    if (cause == 0) {
        return true;
    }
    *pid = 0;
    return fail(error, STATUS_FAILED,
                "an .mp4 needs ffmpeg, which %s%s: install it, or write F.y4m or DIR/ instead",
                cause == ENOENT ? "is not in PATH" : "cannot start: ",
                cause == ENOENT ? "" : strerror(cause));
}

static int wait_for_exit(pid_t pid, bool impatient) {
    int status = 0;
    do {
        if (impatient || interrupted()) {
            kill(pid, SIGKILL);
        }
    } while (waitpid(pid, &status, 0) < 0 && errno == EINTR);
    return status;
}

static bool lists_encoder(FILE *listing, const char *name) {
    rewind(listing);
    char line[256], listed[64];
    while (fgets(line, sizeof line, listing)) {
        if (sscanf(line, "%*s %63s", listed) == 1 && strcmp(listed, name) == 0) {
            return true;
        }
    }
    return false;
}

static VideoEncoder best_encoder(FILE *listing, const VideoDesc *video) {
    bool even = video->width % 2 == 0 && video->height % 2 == 0; // H.264's 4:2:0 has no odd sizes
    bool has_x264 = lists_encoder(listing, "libx264");
    if (!has_x264 && even && lists_encoder(listing, "libopenh264")) {
        // It has no constant quality. Half a bit a pixel is more than x264 takes for ours.
        VideoEncoder encoder = {"libopenh264", "yuv420p", "-b:v", ""};
        double bits = 0.5 * video->width * video->height * video->rate.frames / video->rate.seconds;
        snprintf(encoder.quality, sizeof encoder.quality, "%.0f", clamp_real(bits, 1e6, 2e8));
        return encoder;
    }
    if (!has_x264 && lists_encoder(listing, "mpeg4")) {
        return (VideoEncoder){"mpeg4", "yuv420p", "-q:v", "2"};
    }
    return (VideoEncoder){"libx264", even ? "yuv420p" : "yuv444p", "-crf", "18"};
}

static bool choose_encoder(const VideoDesc *video, VideoEncoder *encoder, Error *error) {
    static const char *const ARGV[] = {"ffmpeg", "-hide_banner", "-encoders", NULL};
    FILE *listing = tmpfile();
    if (!listing) {
        return fail(error, STATUS_FAILED, "cannot start ffmpeg: %s", strerror(errno));
    }
    pid_t pid = 0;
    bool asked = spawn(&pid, ARGV, fileno(listing), listing, error);
    if (asked) {
        wait_for_exit(pid, false);
        *encoder = best_encoder(listing, video);
        if (strcmp(encoder->name, "libx264") != 0) {
            tell_user("this ffmpeg has no libx264, so %s encodes with %s %s, which makes a larger "
                      "file",
                      encoder->name, encoder->quality_option, encoder->quality);
        }
    }
    fclose(listing);
    return asked;
}

static bool start_process(Ffmpeg *ffmpeg, const VideoEncoder *encoder, const char *credit,
                          int input, Error *error) {
    // Without the prefix, ffmpeg would take a name with a colon or a leading dash for something
    // else.
    char file[PATH_MAX + 64];
    snprintf(file, sizeof file, "file:%s",
             ffmpeg->mp4.temporary ? ffmpeg->mp4.temporary : ffmpeg->mp4.path);
    char copyright[128]; // with no value, it is left out
    snprintf(copyright, sizeof copyright, "copyright=%s", credit ? credit : "");
    // clang-format off
    const char *const argv[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "yuv4mpegpipe", "-i", "pipe:0",
        "-vf", COLOUR_TAGS, "-pix_fmt", encoder->pixel_format,
        "-c:v", encoder->name, encoder->quality_option, encoder->quality,
        "-metadata", copyright, "-movflags", "+faststart+write_colr", "-f", "mp4", file, NULL,
    };
    // clang-format on
    return spawn(&ffmpeg->pid, argv, input, ffmpeg->log, error);
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, const VideoDesc *video, Output *stream,
                  Error *error) {
    *ffmpeg = (Ffmpeg){0};
    VideoEncoder encoder;
    if (!choose_encoder(video, &encoder, error) || !output_open(&ffmpeg->mp4, path, error)) {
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
                       ? start_process(ffmpeg, &encoder, video->credit, ends[0], error)
                       : fail_memory(error);
    close(ends[0]);
    return started;
}

// It has closed its input, so it is on its way out, and how it goes is the news.
static int wait_for_death(pid_t pid) {
    int status = 0;
    for (int waited_ms = 0; waited_ms < 5000 && !interrupted(); waited_ms += 10) {
        if (waitpid(pid, &status, WNOHANG) != 0) {
            return status;
        }
        poll(NULL, 0, 10);
    }
    wait_for_exit(pid, true);
    return 0;
}

static bool fail_with_reason(const Ffmpeg *ffmpeg, int status, Error *error) {
    char said[200] = "";
    rewind(ffmpeg->log);
    const char *joint = fgets(said, sizeof said, ffmpeg->log) ? "; " : "";
    said[strcspn(said, "\n")] = '\0';
    char fate[100] = "it stopped before the film was whole";
    if (WIFSIGNALED(status)) {
        snprintf(fate, sizeof fate, "it died of signal %d (%s)%s", WTERMSIG(status),
                 strsignal(WTERMSIG(status)),
                 WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    } else if (WEXITSTATUS(status) != 0) {
        snprintf(fate, sizeof fate, "it exited with status %d", WEXITSTATUS(status));
    }
    return fail(error, STATUS_FAILED, "ffmpeg could not write %s: %s%s%s", ffmpeg->mp4.path, said,
                joint, fate);
}

static bool await_file(const Ffmpeg *ffmpeg, StreamEnd end, Error *error) {
    if (end == STREAM_REFUSED) {
        return fail_with_reason(ffmpeg, wait_for_death(ffmpeg->pid), error);
    }
    int status = wait_for_exit(ffmpeg->pid, end == STREAM_ABANDONED);
    struct stat file;
    bool empty = ffmpeg->mp4.temporary && stat(ffmpeg->mp4.temporary, &file) == 0 && !file.st_size;
    return end == STREAM_WHOLE &&
           ((status == 0 && !empty) || fail_with_reason(ffmpeg, status, error));
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, StreamEnd end, Error *error) {
    bool written = ffmpeg->pid != 0 && await_file(ffmpeg, end, error);
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    return output_finish(&ffmpeg->mp4, written, error);
}
