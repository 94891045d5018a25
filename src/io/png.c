#include "io/png.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdlib.h>

#ifndef __clang_analyzer__ // which would judge stb's code as ours
// stb's own compressor makes larger files, more slowly, and aborts when memory runs out.
static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int quality) {
    (void)quality;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t room = libdeflate_zlib_compress_bound(NULL, (size_t)size);
    unsigned char *packed = compressor ? malloc(room) : NULL;
    if (packed) {
        *packed_size = (int)libdeflate_zlib_compress(compressor, rows, (size_t)size, packed, room);
    }
    libdeflate_free_compressor(compressor);
    return packed;
}

#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS deflate_rows
#endif
#include <stb_image_write.h>

typedef struct Sink {
    FILE *file;
    bool lost; // a memory stream that cannot grow drops bytes without setting its error flag
} Sink;

static void append(void *context, void *bytes, int size) {
    Sink *sink = context;
    sink->lost |= fwrite(bytes, (size_t)size, 1, sink->file) != 1 && !ferror(sink->file);
}

// Trying every filter on every row saves a few percent, for half as long again.
static void choose_filter(void) {
    enum { FILTER_SUB = 1 };
    stbi_write_force_png_filter = FILTER_SUB;
}

static bool encode(FILE *file, RgbImage image, int channels, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_filter);
    Sink sink = {file, false};
    bool encoded =
        stbi_write_png_to_func(append, &sink, image.width, image.height, channels, image.rgb, 0);
    return (encoded && !sink.lost) || fail_memory(error);
}

bool png_write(FILE *file, RgbImage image, Error *error) {
    return encode(file, image, 3, error);
}

bool png_write_rgba(FILE *file, const uint8_t *rgba, int width, int height, Error *error) {
    return encode(file, (RgbImage){rgba, width, height}, 4, error);
}

bool png_save(const char *path, RgbImage image, Error *error) {
    Output output;
    return output_open(&output, path, error) &&
           output_finish(&output, png_write(output.file, image, error), error);
}
