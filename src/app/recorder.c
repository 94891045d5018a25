#include "app/recorder.h"
#include "base/folder.h"
#include "base/system/files.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SLOTS = 16, MAX_BYTES_IN_SLOTS = 256 << 20 };

const char *const PICTURE_FORMAT_NAMES[PICTURE_FORMATS] = {"png", "exr"};

// One band on its way out. Bands take the slots in turn, which keeps them in order.
typedef struct FrameSlot {
    Recorder *recorder;
    void *pixels;
    uint8_t *y4m;
    int frame;
    RowRange rows;
    char *id_table;
    Output picture; // with the writer's state, from a frame's first band to its last
    void *writing;
    pthread_t thread;
    bool busy, threaded, encoded;
    Error error;
} FrameSlot;

struct Recorder {
    RecorderDesc desc;
    const PictureWriter *writer; // NULL for a video
    Output output;               // the y4m stream
    Ffmpeg ffmpeg;
    FrameSlot slots[MAX_SLOTS];
    int slot_count, next_slot;
};

FramePath frame_path(const Destination *destination, int frame) {
    FramePath path;
    if (destination->medium == MEDIUM_FOLDER) {
        snprintf(path.text, sizeof path.text, "%s%s%06d.%s", destination->path,
                 *base_name(destination->path) ? "/" : "", frame,
                 PICTURE_FORMAT_NAMES[destination->format]);
    } else {
        snprintf(path.text, sizeof path.text, "%.*s", PATH_MAX, destination->path);
    }
    return path;
}

// F.ids.json, for F.exr.
static FramePath id_table_path(const Destination *destination, int frame) {
    FramePath path = frame_path(destination, frame);
    snprintf(path.text + strlen(path.text) - strlen("exr"), sizeof "ids.json", "ids.json");
    return path;
}

// One of the files that each frame has.
typedef struct FrameFiles {
    const Destination *destination;
    FramePath (*path_of)(const Destination *destination, int frame);
    int first, end;
} FrameFiles;

// The frame that takes this file name, or -1.
static int frame_named(const FrameFiles *frames, const char *name) {
    long frame = strtol(name, NULL, 10);
    if (frame < frames->first || frame >= frames->end) {
        return -1;
    }
    FramePath path = frames->path_of(frames->destination, (int)frame);
    return compare_file_names(base_name(path.text), name) == 0 ? (int)frame : -1;
}

static void list_frame_files(const FrameFiles *frames, RunFiles *files) {
    const Destination *destination = frames->destination;
    if (destination->medium != MEDIUM_FOLDER) {
        run_files_add(files, FILE_WRITTEN, "-o", frames->path_of(destination, frames->first).text);
        return;
    }
    FolderListing names;
    files->incomplete |= !folder_list(destination->path, &names) && errno == ENOMEM;
    for (size_t i = 0; i < names.count; i++) {
        int frame = frame_named(frames, names.items[i]);
        if (frame < 0) {
            continue;
        }
        FramePath path = frames->path_of(destination, frame);
        run_files_add(files, FILE_WRITTEN, "-o", path.text);
        // A dangling link may lead to the name of a frame that is still to come.
        char target[PATH_MAX];
        if (file_stamp(path.text).kind == FILE_ABSENT && output_follow_links(path.text, target)) {
            int other = frame_named(frames, base_name(target));
            if (other >= 0 && !name_is_taken(frames->path_of(destination, other).text)) {
                run_files_add(files, FILE_WRITTEN, "-o", frames->path_of(destination, other).text);
            }
        }
    }
    folder_listing_free(&names);
}

void recorder_list_files(const Destination *destination, int first, int end, RunFiles *files) {
    list_frame_files(&(FrameFiles){destination, frame_path, first, end}, files);
    if (destination->format == FORMAT_EXR) {
        list_frame_files(&(FrameFiles){destination, id_table_path, first, end}, files);
    }
}

static bool end_picture(FrameSlot *slot, bool complete, Error *error) {
    complete = slot->writing && slot->recorder->writer->finish(slot->writing, complete, error);
    slot->writing = NULL;
    return output_finish(&slot->picture, complete, error);
}

static bool save_id_table(const FrameSlot *slot, Error *error) {
    Output output;
    return output_open(&output, id_table_path(&slot->recorder->desc.destination, slot->frame).text,
                       error) &&
           output_finish(&output,
                         output_write(&output, slot->id_table, strlen(slot->id_table), error),
                         error);
}

static bool write_band(FrameSlot *slot, Error *error) {
    const RecorderDesc *desc = &slot->recorder->desc;
    const PictureWriter *writer = slot->recorder->writer;
    if (slot->rows.first == 0) {
        if (!output_open(&slot->picture, frame_path(&desc->destination, slot->frame).text, error)) {
            return false;
        }
        slot->writing = writer->start(slot->picture.file, &desc->picture, error);
    }
    bool written = slot->writing && writer->write(slot->writing, slot->pixels, slot->rows, error);
    if (written && slot->rows.end < desc->picture.height && !ferror(slot->picture.file)) {
        return true;
    }
    return end_picture(slot, written, error) && (!slot->id_table || save_id_table(slot, error));
}

static void *encode(void *argument) {
    FrameSlot *slot = argument;
    const PictureDesc *picture = &slot->recorder->desc.picture;
    if (slot->y4m) {
        y4m_encode_frame(slot->pixels, picture->width, picture->height, slot->y4m);
    }
    slot->encoded = slot->y4m || write_band(slot, &slot->error);
    free(slot->id_table);
    return NULL;
}

// A pipe gets pieces that it takes whole, so that a signal ends the wait for a stalled reader.
static bool write_frame(Recorder *recorder, const uint8_t *bytes, Error *error) {
    size_t size = y4m_frame_size(recorder->desc.picture.width, recorder->desc.picture.height);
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

static bool choose_writer(Recorder *recorder, Error *error) {
    const RecorderDesc *desc = &recorder->desc;
    bool exr = desc->destination.format == FORMAT_EXR;
    recorder->writer = exr                                      ? &EXR_WRITER
                       : desc->band_rows < desc->picture.height ? &BANDED_PNG_WRITER
                                                                : &WHOLE_PNG_WRITER;
    return recorder->writer->start ||
           fail(error, STATUS_FAILED, "%s needs %s, and this citymark was built without it",
                exr ? "an .exr" : "a picture that is drawn in parts", recorder->writer->library);
}

static bool open_destination(Recorder *recorder, Error *error) {
    const RecorderDesc *desc = &recorder->desc;
    const char *path = desc->destination.path;
    Output *output = &recorder->output;
    if (!is_video(&desc->destination)) {
        return choose_writer(recorder, error) &&
               (desc->destination.medium != MEDIUM_FOLDER || folder_make(path, false) ||
                fail(error, STATUS_FAILED, "cannot write into %s: %s", path, strerror(errno)));
    }
    const PictureDesc *picture = &desc->picture;
    VideoDesc video = {picture->width, picture->height, desc->rate, picture->credit,
                       picture->panorama};
    if (!(desc->destination.medium == MEDIUM_MP4
              ? ffmpeg_start(&recorder->ffmpeg, path, &video, desc->encoding, output, error)
              : output_open(output, path, error))) {
        return false;
    }
    setvbuf(output->file, NULL, _IONBF, 0);
    return y4m_write_header(output, &video, error);
}

static size_t band_bytes(const RecorderDesc *desc) {
    size_t pixel = desc->destination.format == FORMAT_EXR ? sizeof(LinearPixel) : 4;
    return pixel * (size_t)desc->picture.width * (size_t)desc->band_rows;
}

Recorder *recorder_open(const RecorderDesc *desc, Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        fail_memory(error);
        return NULL;
    }
    recorder->desc = *desc;
    // Compressing a PNG takes far longer than a GPU takes to draw it; converting to y4m does not.
    int wanted = min_int(desc->threads, desc->destination.medium == MEDIUM_FOLDER ? MAX_SLOTS : 2);
    // Frames count the first slot in their budget. The others may go a little beyond it.
    size_t spare = min_size(MAX_BYTES_IN_SLOTS, memory_limit() / 16) / band_bytes(desc);
    recorder->slot_count =
        desc->band_rows < desc->picture.height ? 1 : clamp_int(1 + (int)spare, 1, wanted);
    if (!open_destination(recorder, error)) {
        recorder_close(recorder, false, error);
        return NULL;
    }
    return recorder;
}

void *recorder_next_band(Recorder *recorder, Error *error) {
    FrameSlot *slot = &recorder->slots[recorder->next_slot];
    if (slot->pixels) {
        return retire(slot, true, error) ? slot->pixels : NULL;
    }
    const PictureDesc *picture = &recorder->desc.picture;
    slot->recorder = recorder;
    slot->pixels = malloc(band_bytes(&recorder->desc));
    slot->y4m = recorder->writer ? NULL : malloc(y4m_frame_size(picture->width, picture->height));
    if (!slot->pixels || (!recorder->writer && !slot->y4m)) {
        fail_memory(error);
        return NULL;
    }
    return slot->pixels;
}

void recorder_submit(Recorder *recorder, int frame, RowRange rows, char *id_table) {
    FrameSlot *slot = &recorder->slots[recorder->next_slot];
    recorder->next_slot = (recorder->next_slot + 1) % recorder->slot_count;
    slot->frame = frame;
    slot->rows = rows;
    slot->id_table = id_table;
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
        end_picture(slot, false, error); // if its bands stopped coming
        free(slot->pixels);
        free(slot->y4m);
    }
    bool refused = recorder->output.file && ferror(recorder->output.file);
    if (recorder->output.file) {
        complete = output_finish(&recorder->output, complete, error);
    }
    output_discard(&recorder->output);
    if (recorder->desc.destination.medium == MEDIUM_MP4) {
        StreamEnd end = complete ? STREAM_WHOLE : refused ? STREAM_REFUSED : STREAM_ABANDONED;
        complete = ffmpeg_finish(&recorder->ffmpeg, end, error);
    }
    free(recorder);
    return complete;
}
