// An ffmpeg process that turns a y4m stream into an .mp4 file.
#pragma once

#include "base/output.h"

#include <sys/types.h>

typedef struct Ffmpeg {
    pid_t pid;  // 0 when none runs
    FILE *log;  // what it prints
    Output mp4; // it writes under the temporary name
} Ffmpeg;

// Opens `stream`, which takes the y4m. Call ffmpeg_finish after a failure too.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, int width, int height, Output *stream,
                  Error *error);

// Call it with the stream closed. If that was `complete`, waits for the file and gives it its
// name. Otherwise ends the process and is false, with ffmpeg's own reason if it gave up first.
bool ffmpeg_finish(Ffmpeg *ffmpeg, bool complete, Error *error);
