#include "app/recorder.h"
#include "base/folder.h"
#include "base/system/files.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "io/png.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SLOTS = 16, MAX_PIXELS_IN_SLOTS = 64 << 20 };

// One frame on its way out. Frames take the slots in turn, which keeps them in order.
typedef struct FrameSlot {
    Recorder *recorder;
    uint8_t *pixels, *y4m;
    int frame;
    pthread_t thread;
    bool busy, threaded, encoded;
    Error error;
} FrameSlot;

struct Recorder {
    RecorderDesc desc;
    Output output; // the picture or the y4m stream
    Ffmpeg ffmpeg;
    FrameSlot slots[MAX_SLOTS];
    int slot_count, next_slot;
};

static bool is_video(const Recorder *recorder) {
    return recorder->desc.medium == MEDIUM_Y4M || recorder->desc.medium == MEDIUM_MP4;
}

typedef struct FramePath {
    char text[PATH_MAX + 16];
} FramePath;

static FramePath frame_path(const char *folder, int frame) {
    FramePath path;
    const char *slash = *base_name(folder) ? "/" : "";
    snprintf(path.text, sizeof path.text, "%s%s%06d.png", folder, slash, frame);
    return path;
}

// The frame from `first` to before `end` that takes this file name, or -1.
static int frame_named(const char *name, int first, int end) {
    long frame = strtol(name, NULL, 10);
    bool ours = frame >= first && frame < end &&
                compare_file_names(frame_path("/", (int)frame).text + 1, name) == 0;
    return ours ? (int)frame : -1;
}

void recorder_list_frames(const char *folder, int first, int end, RunFiles *files) {
    FolderListing names;
    files->incomplete |= !folder_list(folder, &names) && errno == ENOMEM;
    for (size_t i = 0; i < names.count; i++) {
        int frame = frame_named(names.items[i], first, end);
        if (frame < 0) {
            continue;
        }
        FramePath path = frame_path(folder, frame);
        run_files_add(files, FILE_WRITTEN, "-o", path.text);
        // A dangling link may lead to the name of a frame that is still to come.
        char target[PATH_MAX];
        if (file_stamp(path.text).kind == FILE_ABSENT && output_follow_links(path.text, target)) {
            int other = frame_named(base_name(target), first, end);
            if (other >= 0 && !name_is_taken(frame_path(folder, other).text)) {
                run_files_add(files, FILE_WRITTEN, "-o", frame_path(folder, other).text);
            }
        }
    }
    folder_listing_free(&names);
}

static RgbImage drop_alpha(uint8_t *pixels, int width, int height) {
    for (size_t i = 0, count = (size_t)width * (size_t)height; i < count; i++) {
        memmove(pixels + 3 * i, pixels + 4 * i, 4);
    }
    return (RgbImage){pixels, width, height};
}

static void *encode(void *argument) {
    FrameSlot *slot = argument;
    Recorder *recorder = slot->recorder;
    int width = recorder->desc.width, height = recorder->desc.height;
    if (is_video(recorder)) {
        y4m_encode_frame(slot->pixels, width, height, slot->y4m);
        slot->encoded = true;
        return NULL;
    }
    RgbImage image = drop_alpha(slot->pixels, width, height);
    if (recorder->desc.medium == MEDIUM_FOLDER) {
        slot->encoded =
            png_save(frame_path(recorder->desc.path, slot->frame).text, image, &slot->error);
    } else {
        slot->encoded = png_write(recorder->output.file, image, &slot->error) &&
                        output_commit(&recorder->output, &slot->error);
    }
    return NULL;
}

// A pipe gets pieces that it takes whole, so that a signal ends the wait for a stalled reader.
static bool write_frame(Recorder *recorder, const uint8_t *bytes, Error *error) {
    size_t size = y4m_frame_size(recorder->desc.width, recorder->desc.height);
    size_t most = recorder->output.temporary ? size : PIPE_BUF;
    for (size_t at = 0; at < size; at += most) {
        size_t piece = min_size(size - at, most);
        if (!keep_going(error) || !output_write(&recorder->output, bytes + at, piece, error)) {
            return false;
        }
    }
    return true;
}

// Waits for the slot's frame and, if `wanted`, sends it on. An unwanted frame is false.
static bool retire(FrameSlot *slot, bool wanted, Error *error) {
    if (!slot->busy) {
        return wanted;
    }
    slot->busy = false;
    if (slot->threaded) {
        pthread_join(slot->thread, NULL);
    }
    if (wanted && !slot->encoded) {
        *error = slot->error;
    }
    return wanted && slot->encoded && (!slot->y4m || write_frame(slot->recorder, slot->y4m, error));
}

static bool open_destination(Recorder *recorder, Error *error) {
    const RecorderDesc *desc = &recorder->desc;
    Output *output = &recorder->output;
    if (desc->medium == MEDIUM_FOLDER) {
        return folder_make(desc->path, false) ||
               fail(error, STATUS_FAILED, "cannot write into %s: %s", desc->path, strerror(errno));
    }
    VideoDesc video = {desc->width, desc->height, desc->rate, desc->credit};
    bool opened = desc->medium == MEDIUM_MP4 ? ffmpeg_start(&recorder->ffmpeg, desc->path, &video,
                                                            desc->encoding, output, error)
                                             : output_open(output, desc->path, error);
    if (!opened || !is_video(recorder)) {
        return opened;
    }
    setvbuf(output->file, NULL, _IONBF, 0);
    return y4m_write_header(output, &video, error);
}

Recorder *recorder_open(const RecorderDesc *desc, Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        fail_memory(error);
        return NULL;
    }
    recorder->desc = *desc;
    // Compressing a PNG takes far longer than a GPU takes to draw it; converting to y4m does not.
    int wanted = min_int(desc->threads, desc->medium == MEDIUM_FOLDER ? MAX_SLOTS : 2);
    // Frames count the first slot in their budget. The others may go a little beyond it.
    int pixels = (int)min_size(MAX_PIXELS_IN_SLOTS, memory_limit() / 16 / 4);
    recorder->slot_count = clamp_int(1 + pixels / (desc->width * desc->height), 1, wanted);
    if (!open_destination(recorder, error)) {
        recorder_close(recorder, false, error);
        return NULL;
    }
    return recorder;
}

uint8_t *recorder_next_picture(Recorder *recorder, Error *error) {
    FrameSlot *slot = &recorder->slots[recorder->next_slot];
    if (slot->pixels) {
        return retire(slot, true, error) ? slot->pixels : NULL;
    }
    const RecorderDesc *desc = &recorder->desc;
    slot->recorder = recorder;
    slot->pixels = malloc((size_t)desc->width * (size_t)desc->height * 4);
    slot->y4m = is_video(recorder) ? malloc(y4m_frame_size(desc->width, desc->height)) : NULL;
    if (!slot->pixels || (is_video(recorder) && !slot->y4m)) {
        fail_memory(error);
        return NULL;
    }
    return slot->pixels;
}

void recorder_submit(Recorder *recorder, int frame) {
    FrameSlot *slot = &recorder->slots[recorder->next_slot];
    recorder->next_slot = (recorder->next_slot + 1) % recorder->slot_count;
    slot->frame = frame;
    slot->busy = true;
    slot->threaded = pthread_create(&slot->thread, NULL, encode, slot) == 0;
    if (!slot->threaded) {
        encode(slot);
    }
}

bool recorder_close(Recorder *recorder, bool complete, Error *error) {
    for (int i = 0; i < recorder->slot_count; i++) {
        FrameSlot *slot = &recorder->slots[(recorder->next_slot + i) % recorder->slot_count];
        complete = retire(slot, complete, error);
        free(slot->pixels);
        free(slot->y4m);
    }
    bool refused = recorder->output.file && ferror(recorder->output.file);
    if (recorder->output.file) {
        complete = output_finish(&recorder->output, complete, error);
    }
    output_discard(&recorder->output);
    if (recorder->desc.medium == MEDIUM_MP4) {
        StreamEnd end = complete ? STREAM_WHOLE : refused ? STREAM_REFUSED : STREAM_ABANDONED;
        complete = ffmpeg_finish(&recorder->ffmpeg, end, error);
    }
    free(recorder);
    return complete;
}
