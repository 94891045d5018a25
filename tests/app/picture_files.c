#include "app/picture_files.h"

#include "base/array.h"
#include "base/numbers.h"
#include "base/scratch.h"

#include <criterion/criterion.h>
#include <openexr.h>
#include <stb_image.h>

// They stay within reach, so that the leak checker has nothing to say.
static void *keep(void *pixels) {
    static void *volatile kept[256];
    static size_t count;
    cr_assert(pixels && count < COUNT_OF(kept));
    return kept[count++] = pixels;
}

Png read_png(const char *path) {
    Png png;
    png.rgb = keep(stbi_load(path, &png.width, &png.height, NULL, 3));
    return png;
}

Area changed_area(const char *first, const char *second) {
    Png a = read_png(first), b = read_png(second);
    cr_assert(a.width == b.width && a.height == b.height);
    Area area = {a.width, a.height, 0, 0};
    for (int i = 0; i < 3 * a.width * a.height; i++) {
        int x = i / 3 % a.width, y = i / 3 / a.width;
        if (a.rgb[i] != b.rgb[i]) {
            area = (Area){min_int(area.left, x), min_int(area.top, y), max_int(area.right, x + 1),
                          y + 1};
        }
    }
    return area.right > 0 ? area : (Area){0};
}

double mean_difference(Png first, Png second, Area area) {
    double sum = 0;
    for (int y = area.top; y < area.bottom; y++) {
        for (int i = 3 * (y * first.width + area.left); i < 3 * (y * first.width + area.right);
             i++) {
            sum += abs(first.rgb[i] - second.rgb[i]);
        }
    }
    return sum / (3.0 * (area.right - area.left) * (area.bottom - area.top));
}

// By the names that the manual gives.
static size_t channel_offset(const char *name) {
    static const char *const NAMES[] = {"R", "G", "B", "A", "Z", "N.X", "N.Y", "N.Z", "id"};
    size_t index = 0;
    while (index < COUNT_OF(NAMES) && strcmp(NAMES[index], name) != 0) {
        index++;
    }
    cr_assert_lt(index, COUNT_OF(NAMES), "%s", name);
    return index * sizeof(float);
}

static void read_chunk(exr_context_t exr, int row, LinearPixel *pixels, int width) {
    exr_chunk_info_t chunk;
    exr_decode_pipeline_t decoder;
    cr_assert_eq(exr_read_scanline_chunk_info(exr, 0, row, &chunk), EXR_ERR_SUCCESS);
    cr_assert_eq(exr_decoding_initialize(exr, 0, &chunk, &decoder), EXR_ERR_SUCCESS);
    cr_assert(chunk.height == 1 && decoder.channel_count == sizeof *pixels / sizeof(float));
    for (int i = 0; i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        channel->decode_to_ptr = (uint8_t *)pixels + channel_offset(channel->channel_name);
        channel->user_data_type =
            channel->data_type == EXR_PIXEL_UINT ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof *pixels;
        channel->user_line_stride = width * channel->user_pixel_stride;
    }
    cr_assert_eq(exr_decoding_choose_default_routines(exr, 0, &decoder), EXR_ERR_SUCCESS);
    cr_assert_eq(exr_decoding_run(exr, 0, &decoder), EXR_ERR_SUCCESS);
    exr_decoding_destroy(exr, &decoder);
}

Exr read_exr(const char *path) {
    exr_context_t exr;
    exr_attr_box2i_t window;
    cr_assert_eq(exr_start_read(&exr, path, NULL), EXR_ERR_SUCCESS, "%s", path);
    cr_assert_eq(exr_get_data_window(exr, 0, &window), EXR_ERR_SUCCESS);
    int width = window.max.x + 1, height = window.max.y + 1;
    LinearPixel *pixels = keep(calloc((size_t)width * (size_t)height, sizeof *pixels));
    for (int row = 0; row < height; row++) {
        read_chunk(exr, row, pixels + (size_t)row * (size_t)width, width);
    }
    exr_finish(&exr);
    return (Exr){width, height, pixels};
}

bool file_holds(const char *path, const char *text) {
    Contents file = read_file(path);
    return memmem(file.text, file.size, text, strlen(text)) != NULL;
}
