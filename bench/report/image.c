#include "bench/report/image.h"

#include <stb_image_write.h>

enum { JPEG_QUALITY = 85 };

typedef struct Base64 {
    FILE *file;
    unsigned bits;
    int bit_count;
} Base64;

static void write_base64(void *context, void *bytes, int size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Base64 *encoder = context;
    for (int i = 0; i < size; i++) {
        encoder->bits = (encoder->bits & 0xFF) << 8 | ((const uint8_t *)bytes)[i];
        for (encoder->bit_count += 8; encoder->bit_count >= 6;) {
            encoder->bit_count -= 6;
            fputc(DIGITS[encoder->bits >> encoder->bit_count & 63], encoder->file);
        }
    }
}

void write_image(RgbImage image, const char *description, FILE *file) {
    fprintf(file, "<img alt='%s' src='data:image/jpeg;base64,", description);
    Base64 encoder = {.file = file};
    stbi_write_jpg_to_func(write_base64, &encoder, image.width, image.height, 3, image.rgb,
                           JPEG_QUALITY);
    while (encoder.bit_count) {
        write_base64(&encoder, (uint8_t[]){0}, 1); // decoders ignore what follows a JPEG's end
    }
    fputs("'>", file);
}
