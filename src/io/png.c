#include "io/png.h"

#include <stdlib.h>
#include <zlib.h>

// stb's own compressor makes larger files, more slowly, and aborts when memory runs out.
static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int quality) {
    (void)quality;
    uLongf room = compressBound((uLong)size);
    unsigned char *packed = malloc(room);
    if (!packed || compress2(packed, &room, rows, (uLong)size, 4) != Z_OK) {
        free(packed);
        return NULL;
    }
    *packed_size = (int)room;
    return packed;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS deflate_rows
#include <stb_image_write.h>

static void append(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool png_write(FILE *file, RgbImage image, Error *error) {
    return stbi_write_png_to_func(append, file, image.width, image.height, 3, image.rgb, 0) ||
           fail_memory(error);
}

bool png_save(const char *path, RgbImage image, Error *error) {
    Output output;
    return output_open(&output, path, error) &&
           output_finish(&output, png_write(output.file, image, error), error);
}
