// Takes rendered frames and encodes them on other threads while the next ones are drawn.
#pragma once

#include "app/ffmpeg.h"
#include "base/run_files.h"

typedef enum Medium { MEDIUM_PICTURE, MEDIUM_FOLDER, MEDIUM_Y4M, MEDIUM_MP4 } Medium;

typedef struct RecorderDesc {
    const char *path;
    Medium medium;
    int width, height;
    FrameRate rate;
    const char *credit; // for a video's metadata; may be NULL
    Encoding encoding;
    int threads; // that may encode at once
} RecorderDesc;

typedef struct Recorder Recorder;

// Adds those of a folder's frames whose names are taken already: no other can be in the way.
void recorder_list_frames(const char *folder, int first, int end, RunFiles *files);

// NULL, with the reason, if the destination cannot be written.
Recorder *recorder_open(const RecorderDesc *desc, Error *error);

// Waits for a free picture to fill with RGBA. NULL, with the reason, if an earlier frame failed.
uint8_t *recorder_next_picture(Recorder *recorder, Error *error);

// Starts to encode the picture just filled.
void recorder_submit(Recorder *recorder, int frame);

// Frees the recorder. Unless the recording is `complete`, a video is dropped and the result is
// false; numbered pictures that were finished stay.
bool recorder_close(Recorder *recorder, bool complete, Error *error);
