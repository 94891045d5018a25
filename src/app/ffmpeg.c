#include "app/ffmpeg.h"
#include "base/clock.h"
#include "base/system/files.h"

#include "app/messages.h"
#include "base/interrupt.h"
#include "base/numbers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// From version 7.1 the tags are taken from the frames, whatever the output's options say.
static const char COLOUR_TAGS[] =
    "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1";

// Each has its own way to ask for quality, and ffmpeg ignores another's without a word.
typedef struct VideoEncoder {
    const char *name, *pixel_format, *quality_option;
    char quality[24];
} VideoEncoder;

static bool spawn(Process *process, const char *const *argv, FILE *input, FILE *log, Error *error) {
    if (process_start(process, argv, input, log)) {
        return true;
    }
    int cause = errno;
    return fail(error, STATUS_FAILED,
                "an .mp4 needs ffmpeg, which %s%s: install it, or write F.y4m or DIR/ instead",
                cause == ENOENT ? "is not in PATH" : "cannot start: ",
                cause == ENOENT ? "" : strerror(cause));
}

// Past the deadline, or after an interruption, it is killed and has no end of its own to tell of.
static ProcessEnd wait_for_exit(Process *process, double deadline_ms) {
    enum { WATCH_MS = 10 };
    ProcessEnd end = {0};
    while (!process_wait(process, WATCH_MS, &end)) {
        if (interrupted() || clock_ms() > deadline_ms) {
            process_kill(process);
            break;
        }
    }
    return end;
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
    Process process;
    bool asked = spawn(&process, ARGV, listing, listing, error);
    if (asked) {
        wait_for_exit(&process, INFINITY);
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
                          FILE *input, Error *error) {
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
    return spawn(&ffmpeg->process, argv, input, ffmpeg->log, error);
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, const VideoDesc *video, Output *stream,
                  Error *error) {
    *ffmpeg = (Ffmpeg){0};
    VideoEncoder encoder;
    if (!choose_encoder(video, &encoder, error) || !output_open(&ffmpeg->mp4, path, error)) {
        return false;
    }
    FILE *input;
    *stream = (Output){0};
    ffmpeg->log = tmpfile();
    if (!ffmpeg->log || !pipe_open(&input, &stream->file)) {
        return fail(error, STATUS_FAILED, "cannot start ffmpeg: %s", strerror(errno));
    }
    stream->path = strdup("to ffmpeg");
    bool started = stream->path ? start_process(ffmpeg, &encoder, video->credit, input, error)
                                : fail_memory(error);
    fclose(input);
    return started;
}

static bool fail_with_reason(const Ffmpeg *ffmpeg, ProcessEnd end, Error *error) {
    char said[200] = "";
    rewind(ffmpeg->log);
    const char *joint = fgets(said, sizeof said, ffmpeg->log) ? "; " : "";
    said[strcspn(said, "\n")] = '\0';
    char fate[128] = "it stopped before the film was whole";
    if (*end.crash) {
        snprintf(fate, sizeof fate, "it died of %s%s", end.crash,
                 end.killed ? ", perhaps for lack of memory" : "");
    } else if (end.status != 0) {
        snprintf(fate, sizeof fate, "it exited with status %d", end.status);
    }
    return fail(error, STATUS_FAILED, "ffmpeg could not write %s: %s%s%s", ffmpeg->mp4.path, said,
                joint, fate);
}

static bool await_file(Ffmpeg *ffmpeg, StreamEnd stream, Error *error) {
    if (stream == STREAM_ABANDONED) {
        process_kill(&ffmpeg->process);
        return false;
    }
    // One that has closed its input is on its way out, and how it goes is the news.
    ProcessEnd end =
        wait_for_exit(&ffmpeg->process, stream == STREAM_REFUSED ? clock_ms() + 5000 : INFINITY);
    FileStamp file = file_stamp(ffmpeg->mp4.temporary);
    bool empty = file.kind == FILE_REGULAR && file.size == 0;
    return keep_going(error) && ((stream == STREAM_WHOLE && end.status == 0 && !empty) ||
                                 fail_with_reason(ffmpeg, end, error));
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, StreamEnd end, Error *error) {
    bool written = ffmpeg->process.handle && await_file(ffmpeg, end, error);
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    return output_finish(&ffmpeg->mp4, written, error);
}
