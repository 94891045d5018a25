// Every frame's camera, in the form of nerfstudio's transforms.json.
#pragma once

#include "app/framing.h"
#include "base/output.h"

typedef struct CameraLog {
    Output output;
    const Framing *framing;
    uint64_t count;
    double focal; // of all frames so far, or NAN if they differ
} CameraLog;

bool camera_log_open(CameraLog *log, const char *path, const Framing *framing, Error *error);

// `picture` is the file that holds the frame, in a folder that exists.
void camera_log_add(CameraLog *log, const Camera *camera, const char *picture, int frame,
                    double seconds);

// The file is kept only if it is `complete`.
bool camera_log_close(CameraLog *log, bool complete, Error *error);
