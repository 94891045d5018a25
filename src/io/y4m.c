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

// Adds a pixel to a sum. An odd last row or column stands in for the one beyond it.
static void add_pixel(RgbImage image, int x, int y, int sum[3]) {
    size_t row = (size_t)min_int(y, image.height - 1) * (size_t)image.width;
    const uint8_t *pixel = image.rgb + 3 * (row + (size_t)min_int(x, image.width - 1));
    for (int channel = 0; channel < 3; channel++) {
        sum[channel] += pixel[channel];
    }
}

// The weights are in 65536ths. Chroma comes from the sum of four pixels.
void y4m_encode_frame(RgbImage image, uint8_t *bytes) {
    memcpy(bytes, FRAME_MARKER, sizeof FRAME_MARKER);
    size_t pixels = (size_t)image.width * (size_t)image.height;
    uint8_t *luma = bytes + sizeof FRAME_MARKER;
    for (size_t i = 0; i < pixels; i++) {
        const uint8_t *rgb = image.rgb + 3 * i;
        luma[i] = (uint8_t)((16829 * rgb[0] + 33039 * rgb[1] + 6416 * rgb[2] + (33 << 15)) >> 16);
    }
    uint8_t *blue = luma + pixels;
    uint8_t *red = blue + chroma_size(image.width, image.height);
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            int sum[3] = {0};
            for (int corner = 0; corner < 4; corner++) {
                add_pixel(image, x + corner % 2, y + corner / 2, sum);
            }
            *blue++ =
                (uint8_t)((28784 * sum[2] - 9714 * sum[0] - 19070 * sum[1] + (257 << 17)) >> 18);
            *red++ =
                (uint8_t)((28784 * sum[0] - 24103 * sum[1] - 4681 * sum[2] + (257 << 17)) >> 18);
        }
    }
}
