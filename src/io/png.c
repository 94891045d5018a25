#include "io/png.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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
    const PngText *texts;
    bool lost; // a memory stream that cannot grow drops bytes without setting its error flag
} Sink;

static void put(Sink *sink, const void *bytes, size_t size) {
    sink->lost |= fwrite(bytes, 1, size, sink->file) != size && !ferror(sink->file);
}

static void put_number(Sink *sink, size_t number) {
    put(sink,
        (uint8_t[]){(uint8_t)(number >> 24), (uint8_t)(number >> 16), (uint8_t)(number >> 8),
                    (uint8_t)number},
        4);
}

// The five zeros end the key, and say that the text has no compression and no language.
static void put_text(Sink *sink, const PngText *text) {
    const void *pieces[] = {"iTXt", text->key, (char[5]){0}, text->text};
    const size_t sizes[] = {4, strlen(text->key), 5, strlen(text->text)};
    uint32_t crc = 0;
    put_number(sink, sizes[1] + sizes[2] + sizes[3]);
    for (int i = 0; i < 4; i++) {
        put(sink, pieces[i], sizes[i]);
        crc = libdeflate_crc32(crc, pieces[i], sizes[i]);
    }
    put_number(sink, crc);
}

// stb hands over the whole file, and writes no text: that goes in after its header.
static void append(void *context, void *bytes, int size) {
    enum { HEADER_BYTES = 33 };
    Sink *sink = context;
    put(sink, bytes, HEADER_BYTES);
    for (const PngText *text = sink->texts; text && text->key; text++) {
        put_text(sink, text);
    }
    put(sink, (const uint8_t *)bytes + HEADER_BYTES, (size_t)size - HEADER_BYTES);
}

// Trying every filter on every row saves a few percent, for half as long again.
static void choose_filter(void) {
    enum { FILTER_SUB = 1 };
    stbi_write_force_png_filter = FILTER_SUB;
}

static bool encode(Sink sink, RgbImage image, int channels, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_filter);
    bool encoded =
        stbi_write_png_to_func(append, &sink, image.width, image.height, channels, image.rgb, 0);
    return (encoded && !sink.lost) || fail_memory(error);
}

bool png_write(FILE *file, RgbImage image, Error *error) {
    return png_write_with_texts(file, image, NULL, error);
}

bool png_write_with_texts(FILE *file, RgbImage image, const PngText *texts, Error *error) {
    return encode((Sink){file, texts, false}, image, 3, error);
}

bool png_write_rgba(FILE *file, const uint8_t *rgba, int width, int height, Error *error) {
    return encode((Sink){.file = file}, (RgbImage){rgba, width, height}, 4, error);
}

bool png_save(const char *path, RgbImage image, Error *error) {
    Output output;
    return output_open(&output, path, error) &&
           output_finish(&output, png_write(output.file, image, error), error);
}
