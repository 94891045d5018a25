#include "io/picture.h"

#include "io/png.h"

#include <stdlib.h>
#include <string.h>

#ifdef WITH_LIBPNG
#include <png.h>
#endif

enum { MOST_TEXTS = 2 };

typedef struct PngState {
    FILE *file;
    PictureDesc desc;
    PngText texts[MOST_TEXTS + 1];
    char xmp[1024];
#ifdef WITH_LIBPNG
    png_structp png;
    png_infop info;
#endif
} PngState;

// Photo Sphere XMP, by which viewers know a panorama.
static void describe_panorama(PngState *state) {
    int width = state->desc.width, height = state->desc.height;
    snprintf(state->xmp, sizeof state->xmp,
             "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">"
             "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
             "<rdf:Description rdf:about=\"\" "
             "xmlns:GPano=\"http://ns.google.com/photos/1.0/panorama/\" "
             "GPano:ProjectionType=\"equirectangular\" GPano:UsePanoramaViewer=\"True\" "
             "GPano:FullPanoWidthPixels=\"%d\" GPano:FullPanoHeightPixels=\"%d\" "
             "GPano:CroppedAreaImageWidthPixels=\"%d\" GPano:CroppedAreaImageHeightPixels=\"%d\" "
             "GPano:CroppedAreaLeftPixels=\"0\" GPano:CroppedAreaTopPixels=\"0\"/>"
             "</rdf:RDF></x:xmpmeta>",
             width, height, width, height);
}

static void *start(FILE *file, const PictureDesc *desc, Error *error) {
    PngState *state = malloc(sizeof *state);
    if (!state) {
        fail_memory(error);
        return NULL;
    }
    *state = (PngState){.file = file, .desc = *desc};
    PngText *text = state->texts;
    if (desc->credit) {
        *text++ = (PngText){"Copyright", desc->credit};
    }
    if (desc->panorama) {
        describe_panorama(state);
        *text = (PngText){"XML:com.adobe.xmp", state->xmp};
    }
    return state;
}

static bool write_whole(void *context, void *pixels, RowRange rows, Error *error) {
    const PngState *state = context;
    uint8_t *bytes = pixels;
    for (size_t i = 0, count = (size_t)state->desc.width * (size_t)rows.end; i < count; i++) {
        memmove(bytes + 3 * i, bytes + 4 * i, 4);
    }
    return png_write_with_texts(state->file, (RgbImage){bytes, state->desc.width, rows.end},
                                state->texts, error);
}

static bool finish_whole(void *state, bool complete, Error *error) {
    (void)error;
    free(state);
    return complete;
}

const PictureWriter WHOLE_PNG_WRITER = {"stb", start, write_whole, finish_whole};

#ifdef WITH_LIBPNG
static void give_up(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void append(png_structp png, uint8_t *bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void write_header(PngState *state) {
    enum { FASTEST = 1 };
    png_set_write_fn(state->png, state->file, append, NULL);
    png_set_IHDR(state->png, state->info, (uint32_t)state->desc.width, (uint32_t)state->desc.height,
                 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    for (const PngText *text = state->texts; text->key; text++) {
        png_text chunk = {PNG_ITXT_COMPRESSION_NONE, (char *)text->key, .text = (char *)text->text};
        png_set_text(state->png, state->info, &chunk, 1);
    }
    png_set_filter(state->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(state->png, FASTEST);
    png_write_info(state->png, state->info);
    png_set_filler(state->png, 0, PNG_FILLER_AFTER);
}

static void write_rows(PngState *state, const uint8_t *pixels, RowRange rows) {
    if (rows.first == 0) {
        write_header(state);
    }
    for (int row = rows.first; row < rows.end; row++, pixels += 4 * (size_t)state->desc.width) {
        png_write_row(state->png, pixels);
    }
    if (rows.end == state->desc.height) {
        png_write_end(state->png, NULL);
    }
}

// Writes cannot fail here, so libpng has only memory to run out of.
static bool write_band(void *context, void *pixels, RowRange rows, Error *error) {
    PngState *state = context;
    if (rows.first == 0) {
        state->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
        state->info = png_create_info_struct(state->png);
    }
    if (!state->info) {
        return fail_memory(error);
    }
    if (setjmp(png_jmpbuf(state->png))) {
        return fail_memory(error);
    }
    write_rows(state, pixels, rows);
    return true;
}

static bool finish_bands(void *context, bool complete, Error *error) {
    PngState *state = context;
    png_destroy_write_struct(&state->png, &state->info);
    return finish_whole(state, complete, error);
}

const PictureWriter BANDED_PNG_WRITER = {"libpng", start, write_band, finish_bands};
#else
const PictureWriter BANDED_PNG_WRITER = {.library = "libpng"};
#endif
