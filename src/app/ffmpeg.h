// An ffmpeg process that turns a y4m stream into an .mp4 file.
#pragma once

#include "base/system/process.h"
#include "io/y4m.h"

enum { DEFAULT_CRF = 18, MAX_CRF = 63 };

typedef struct Encoding {
    const char *encoder; // ffmpeg's name; NULL for the best for H.264 that it has
    int crf;
    bool crf_given; // so an encoder that cannot heed it is refused
} Encoding;

typedef struct Ffmpeg {
    Process process;
    FILE *log;  // what it prints
    Output mp4; // it writes under the temporary name
    bool panorama;
} Ffmpeg;

// Opens `stream`, which takes the y4m. Call ffmpeg_finish after a failure too.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *path, const VideoDesc *video, Encoding encoding,
                  Output *stream, Error *error);

typedef enum StreamEnd {
    STREAM_WHOLE,     // waits for the file and gives it its name
    STREAM_REFUSED,   // a write failed: the error becomes what ffmpeg said, and how it ended
    STREAM_ABANDONED, // ends the process, and leaves the caller's error
} StreamEnd;

// Call it with the stream closed.
bool ffmpeg_finish(Ffmpeg *ffmpeg, StreamEnd end, Error *error);
