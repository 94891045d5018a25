// YUV4MPEG2, the uncompressed video stream that encoders and players read: a header, then frames
// in 4:2:0 with the limited range and the matrix of BT.601.
#pragma once

#include "base/output.h"

#include <stdint.h>

typedef struct FrameRate {
    int frames, seconds; // so many frames in so many seconds
} FrameRate;

typedef struct VideoDesc {
    int width, height;
    FrameRate rate;
    const char *credit; // for the metadata; may be NULL
    bool panorama;      // which only an .mp4 can say
} VideoDesc;

bool y4m_write_header(Output *output, const VideoDesc *video, Error *error);

size_t y4m_frame_size(int width, int height);

// Fills y4m_frame_size bytes, the frame's marker included. The top row is first, and alpha unread.
void y4m_encode_frame(const uint8_t *rgba, int width, int height, uint8_t *bytes);
