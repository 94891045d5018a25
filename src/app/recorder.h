// Takes rendered frames and encodes them on other threads while the next ones are drawn.
#pragma once

#include "app/ffmpeg.h"
#include "base/run_files.h"
#include "io/picture.h"

typedef enum Medium { MEDIUM_PICTURE, MEDIUM_FOLDER, MEDIUM_Y4M, MEDIUM_MP4 } Medium;
typedef enum PictureFormat { FORMAT_PNG, FORMAT_EXR, PICTURE_FORMATS } PictureFormat;

extern const char *const PICTURE_FORMAT_NAMES[PICTURE_FORMATS];

typedef struct Destination {
    const char *path;
    Medium medium;
    PictureFormat format; // unless it is a video
} Destination;

static inline bool is_video(const Destination *destination) {
    return destination->medium == MEDIUM_Y4M || destination->medium == MEDIUM_MP4;
}

typedef struct FramePath {
    char text[PATH_MAX + 16];
} FramePath;

// The file that holds a frame.
FramePath frame_path(const Destination *destination, int frame);

// Adds the files that these frames will be written to. Of a folder's it adds those whose names are
// taken already: no other can be in the way.
void recorder_list_files(const Destination *destination, int first, int end, RunFiles *files);

typedef struct RecorderDesc {
    Destination destination;
    PictureDesc picture;
    int band_rows; // the most that come at once; all, in a video
    FrameRate rate;
    Encoding encoding;
    int threads; // that may encode at once
} RecorderDesc;

typedef struct Recorder Recorder;

// NULL, with the reason, if the destination cannot be written.
Recorder *recorder_open(const RecorderDesc *desc, Error *error);

// Waits for room for a band of pixels. NULL, with the reason, if an earlier one failed.
void *recorder_next_band(Recorder *recorder, Error *error);

// Starts to encode the band just filled. A frame's bands come in order, and the last of an EXR
// file brings its table of ids, which the recorder frees.
void recorder_submit(Recorder *recorder, int frame, RowRange rows, char *id_table);

// Frees the recorder. Unless the recording is `complete`, a video is dropped and the result is
// false; numbered pictures that were finished stay.
bool recorder_close(Recorder *recorder, bool complete, Error *error);
