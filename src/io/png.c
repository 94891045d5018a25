#include "io/png.h"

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
