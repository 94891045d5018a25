#include "app/ffmpeg.h"
#include "base/clock.h"
#include "base/system/files.h"

#include "app/messages.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/mp4_tag.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// From version 7.1 the tags are taken from the frames, whatever the output's options say.
static const char COLOUR_TAGS[] =
    "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1";

// Each has its own way to ask for quality, and ffmpeg ignores another's without a word.
typedef struct EncoderFamily {
    const char *name_end;
    const char *crf_option; // NULL where there is nothing like a constant rate factor
    const char *pixel_format, *upload;
} EncoderFamily;

static const EncoderFamily FAMILIES[] = {
    {"libx264", "-crf", "yuv420p", ""},
    {"libx265", "-crf", "yuv420p", ""},
    {"libsvtav1", "-crf", "yuv420p", ""},
    {"libaom-av1", "-crf", "yuv420p", ""},
    {"libvpx-vp9", "-crf", "yuv420p", ""},
    {"_nvenc", "-cq", "yuv420p", ""},
    {"_qsv", "-global_quality", "nv12", ""},
    {"_vaapi", "-global_quality", "nv12", ",hwupload"},
    {"", NULL, "yuv420p", ""},
};

typedef struct VideoEncoder {
    const char *name, *quality_option;
    char quality[24];
    EncoderFamily family;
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

static bool has_even_sides(const VideoDesc *video) {
    return video->width % 2 == 0 && video->height % 2 == 0; // H.264's 4:2:0 has no odd sizes
}

static const char *best_encoder(FILE *listing, const VideoDesc *video) {
    if (lists_encoder(listing, "libx264")) {
        return "libx264";
    }
    if (has_even_sides(video) && lists_encoder(listing, "libopenh264")) {
        return "libopenh264";
    }
    return lists_encoder(listing, "mpeg4") ? "mpeg4" : "libx264";
}

static VideoEncoder encoder_named(const char *name, const VideoDesc *video, int crf) {
    const EncoderFamily *family = FAMILIES;
    while (!ends_with(name, family->name_end)) {
        family++;
    }
    VideoEncoder encoder = {name, family->crf_option, .family = *family};
    double quality = crf;
    if (strcmp(name, "mpeg4") == 0) {
        encoder.quality_option = "-q:v";
        quality = 2;
    } else if (!family->crf_option) { // half a bit a pixel is more than x264 takes for ours
        encoder.quality_option = "-b:v";
        double bits = 0.5 * video->width * video->height * video->rate.frames / video->rate.seconds;
        quality = clamp_real(bits, 1e6, 2e8);
    } else if (!has_even_sides(video)) {
        encoder.family.pixel_format = "yuv444p";
    }
    snprintf(encoder.quality, sizeof encoder.quality, "%.0f", quality);
    return encoder;
}

static bool choose_from(FILE *listing, const VideoDesc *video, Encoding encoding,
                        VideoEncoder *encoder, Error *error) {
    if (encoding.encoder && !lists_encoder(listing, encoding.encoder)) {
        return fail(error, STATUS_BAD_INPUT,
                    "--encoder '%.100s': this ffmpeg has none; 'ffmpeg -encoders' lists its own",
                    encoding.encoder);
    }
    const char *name = encoding.encoder ? encoding.encoder : best_encoder(listing, video);
    *encoder = encoder_named(name, video, encoding.crf);
    if (encoding.crf_given && !encoder->family.crf_option) {
        return fail(error, STATUS_BAD_INPUT, "--crf means nothing to the encoder %s", name);
    }
    if (!encoding.encoder && strcmp(name, "libx264") != 0) {
        tell_user("this ffmpeg has no libx264, so %s encodes with %s %s, which makes a larger file",
                  name, encoder->quality_option, encoder->quality);
    }
    return true;
}

static bool choose_encoder(const VideoDesc *video, Encoding encoding, VideoEncoder *encoder,
                           Error *error) {
    static const char *const ARGV[] = {"ffmpeg", "-hide_banner", "-encoders", NULL};
    FILE *listing = tmpfile();
    if (!listing) {
        return fail(error, STATUS_FAILED, "cannot start ffmpeg: %s", strerror(errno));
    }
    Process process;
    bool chosen = spawn(&process, ARGV, listing, listing, error);
    if (chosen) {
        wait_for_exit(&process, INFINITY);
        chosen = keep_going(error) && choose_from(listing, video, encoding, encoder, error);
    }
    fclose(listing);
    return chosen;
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
    char filters[sizeof COLOUR_TAGS + 64];
    snprintf(filters, sizeof filters, "%s,format=%s%s", COLOUR_TAGS, encoder->family.pixel_format,
             encoder->family.upload);
    // clang-format off
    const char *const argv[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "yuv4mpegpipe", "-i", "pipe:0", "-vf", filters,
        "-b:v", "0", // else some cap a constant quality at a low bit rate
        "-c:v", encoder->name, encoder->quality_option, encoder->quality,
        "-metadata", copyright, "-metadata:s:v", ffmpeg->panorama ? SPHERICAL_TITLE : "title=",
        "-movflags", "+faststart+write_colr", "-f", "mp4", file,
        *encoder->family.upload ? "-init_hw_device" : NULL, "vaapi", NULL,
    };
    // clang-format on
    return spawn(&ffmpeg->process, argv, input, ffmpeg->log, error);
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, const VideoDesc *video, Encoding encoding,
                  Output *stream, Error *error) {
    *ffmpeg = (Ffmpeg){.panorama = video->panorama};
    VideoEncoder encoder;
    if (!choose_encoder(video, encoding, &encoder, error) ||
        !output_open(&ffmpeg->mp4, path, error)) {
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
    if (written && ffmpeg->panorama && ffmpeg->mp4.temporary &&
        !mp4_make_spherical(ffmpeg->mp4.temporary)) {
        written = fail(error, STATUS_FAILED, "cannot tag %s as a panorama", ffmpeg->mp4.path);
    }
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    return output_finish(&ffmpeg->mp4, written, error);
}
