#include "io/y4m.h"

#include "base/numbers.h"

#include <string.h>

static const uint8_t FRAME_MARKER[] = {'F', 'R', 'A', 'M', 'E', '\n'};

// ffmpeg reads no header of over 96 bytes. So a credit takes the place of the chroma tag, which
// only states the default.
bool y4m_write_header(Output *output, const VideoDesc *video, Error *error) {
    enum { LONGEST = 96 };
    char tag[64] = "C420jpeg";
    if (video->credit) {
        snprintf(tag, sizeof tag, "X%s", video->credit);
        for (char *space = tag; (space = strchr(space, ' '));) {
            *space = '_';
        }
    }
    char header[2 * LONGEST];
    int length =
        snprintf(header, sizeof header, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 %s XCOLORRANGE=LIMITED\n",
                 video->width, video->height, video->rate.frames, video->rate.seconds, tag);
    if (length > LONGEST) { // and the range is the default too
        length -= (int)strlen(" XCOLORRANGE=LIMITED");
        header[length - 1] = '\n';
    }
    return output_write(output, header, (size_t)length, error);
}

static size_t chroma_size(int width, int height) {
    return (size_t)((width + 1) / 2) * (size_t)((height + 1) / 2);
}

size_t y4m_frame_size(int width, int height) {
    return sizeof FRAME_MARKER + (size_t)width * (size_t)height + 2 * chroma_size(width, height);
}

// The weights are in 65536ths. These loops are shaped so that compilers vectorise them.
static void convert_luma(const uint8_t *restrict rgba, size_t count, uint8_t *restrict luma) {
    for (size_t i = 0; i < count; i++) {
        uint16_t red = rgba[4 * i], green = rgba[4 * i + 1], blue = rgba[4 * i + 2];
        luma[i] = (uint8_t)((16829U * red + 33039U * green + 6416U * blue + (33U << 15)) >> 16);
    }
}

// From the sums of four pixels: two in each row, the second `next` bytes after the first.
static inline void convert_chroma(const uint8_t *upper, const uint8_t *lower, size_t next,
                                  size_t count, uint8_t *restrict cb, uint8_t *restrict cr) {
    for (size_t i = 0; i < count; i++) {
        int16_t sum[3];
        for (size_t channel = 0, at = 8 * i; channel < 3; channel++, at++) {
            sum[channel] = (int16_t)(upper[at] + upper[at + next] + lower[at] + lower[at + next]);
        }
        cb[i] = (uint8_t)((28784 * sum[2] - 9714 * sum[0] - 19070 * sum[1] + (257 << 17)) >> 18);
        cr[i] = (uint8_t)((28784 * sum[0] - 24103 * sum[1] - 4681 * sum[2] + (257 << 17)) >> 18);
    }
}

// An odd last row or column stands in for the one beyond it.
void y4m_encode_frame(const uint8_t *rgba, int width, int height, uint8_t *bytes) {
    memcpy(bytes, FRAME_MARKER, sizeof FRAME_MARKER);
    size_t row = (size_t)width, pairs = row / 2;
    uint8_t *luma = bytes + sizeof FRAME_MARKER;
    uint8_t *cb = luma + row * (size_t)height, *cr = cb + chroma_size(width, height);
    for (int y = 0; y < height; y += 2) {
        size_t first = (size_t)y * row, rows = (size_t)min_int(height - y, 2);
        const uint8_t *upper = rgba + 4 * first, *lower = upper + 4 * row * (rows - 1);
        convert_luma(upper, rows * row, luma + first);
        convert_chroma(upper, lower, 4, pairs, cb, cr);
        convert_chroma(upper + 8 * pairs, lower + 8 * pairs, 0, row % 2, cb + pairs, cr + pairs);
        cb += row - pairs;
        cr += row - pairs;
    }
}
