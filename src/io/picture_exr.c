#include "io/picture.h"

#ifdef WITH_OPENEXR
#include "base/array.h"

#include <openexr.h>

typedef struct ExrChannel {
    const char *name;
    size_t offset; // in a LinearPixel
    exr_pixel_type_t type;
} ExrChannel;

// In the order of their names, as the file has them.
static const ExrChannel CHANNELS[] = {
    {"A", offsetof(LinearPixel, rgba[3]), EXR_PIXEL_HALF},
    {"B", offsetof(LinearPixel, rgba[2]), EXR_PIXEL_HALF},
    {"G", offsetof(LinearPixel, rgba[1]), EXR_PIXEL_HALF},
    {"N.X", offsetof(LinearPixel, normal[0]), EXR_PIXEL_HALF},
    {"N.Y", offsetof(LinearPixel, normal[1]), EXR_PIXEL_HALF},
    {"N.Z", offsetof(LinearPixel, normal[2]), EXR_PIXEL_HALF},
    {"R", offsetof(LinearPixel, rgba[0]), EXR_PIXEL_HALF},
    {"Z", offsetof(LinearPixel, depth), EXR_PIXEL_FLOAT},
    {"id", offsetof(LinearPixel, id), EXR_PIXEL_UINT},
};

typedef struct ExrState {
    FILE *file;
    int width;
    bool lost; // a seek failed, which leaves no error on the stream
    exr_context_t context;
    exr_encode_pipeline_t encoder;
} ExrState;

static void keep_quiet(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static int64_t write_at(exr_const_context_t context, void *user, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t on_error) {
    (void)context, (void)on_error;
    ExrState *state = user;
    if (!ferror(state->file) && ftello(state->file) != (off_t)offset) {
        state->lost |= fseeko(state->file, (off_t)offset, SEEK_SET) != 0 && !ferror(state->file);
    }
    fwrite(bytes, 1, size, state->file);
    return (int64_t)size;
}

static bool check(const ExrState *state, exr_result_t result, Error *error) {
    if (state->lost) {
        return fail(error, STATUS_FAILED, "an .exr cannot be written to a pipe");
    }
    if (result == EXR_ERR_OUT_OF_MEMORY) {
        return fail_memory(error);
    }
    return result == EXR_ERR_SUCCESS || fail(error, STATUS_FAILED, "cannot write an .exr: %s",
                                             exr_get_default_error_message(result));
}

static bool write_header(ExrState *state, const PictureDesc *desc, Error *error) {
    exr_context_initializer_t how = EXR_DEFAULT_CONTEXT_INITIALIZER;
    how.error_handler_fn = keep_quiet;
    how.user_data = state;
    how.write_fn = write_at;
    int part;
    bool good =
        check(state, exr_start_write(&state->context, "-", EXR_WRITE_FILE_DIRECTLY, &how), error);
    exr_context_t exr = state->context;
    good = good && check(state, exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &part), error) &&
           check(state,
                 exr_initialize_required_attr_simple(exr, 0, desc->width, desc->height,
                                                     EXR_COMPRESSION_ZIPS),
                 error);
    for (const ExrChannel *channel = CHANNELS; channel < CHANNELS + COUNT_OF(CHANNELS); channel++) {
        good = good && check(state,
                             exr_add_channel(exr, 0, channel->name, channel->type,
                                             EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1),
                             error);
    }
    return good &&
           (!desc->credit ||
            check(state, exr_attr_set_string(exr, 0, "owner", desc->credit), error)) &&
           (!desc->panorama ||
            check(state, exr_attr_set_envmap(exr, 0, "envmap", EXR_ENVMAP_LATLONG), error)) &&
           check(state, exr_write_header(exr), error);
}

static bool finish(void *context, bool complete, Error *error) {
    ExrState *state = context;
    if (state->encoder.channels) {
        exr_encoding_destroy(state->context, &state->encoder);
    }
    exr_result_t result = exr_finish(&state->context);
    complete = complete && check(state, result, error);
    free(state);
    return complete;
}

static void *start(FILE *file, const PictureDesc *desc, Error *error) {
    ExrState *state = malloc(sizeof *state);
    if (!state) {
        fail_memory(error);
        return NULL;
    }
    *state = (ExrState){.file = file, .width = desc->width};
    if (!write_header(state, desc, error)) {
        finish(state, false, error);
        return NULL;
    }
    return state;
}

static bool write_row(ExrState *state, const LinearPixel *pixels, int row, Error *error) {
    exr_context_t exr = state->context;
    exr_encode_pipeline_t *encoder = &state->encoder;
    exr_chunk_info_t chunk;
    if (!check(state, exr_write_scanline_chunk_info(exr, 0, row, &chunk), error) ||
        !check(state,
               (row == 0 ? exr_encoding_initialize : exr_encoding_update)(exr, 0, &chunk, encoder),
               error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(CHANNELS); i++) {
        exr_coding_channel_info_t *channel = &encoder->channels[i];
        channel->encode_from_ptr = (const uint8_t *)pixels + CHANNELS[i].offset;
        channel->user_data_type =
            CHANNELS[i].type == EXR_PIXEL_UINT ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof *pixels;
        channel->user_line_stride = state->width * channel->user_pixel_stride;
    }
    return check(state, exr_encoding_choose_default_routines(exr, 0, encoder), error) &&
           check(state, exr_encoding_run(exr, 0, encoder), error);
}

static bool write_rows(void *context, void *pixels, RowRange rows, Error *error) {
    ExrState *state = context;
    const LinearPixel *next = pixels;
    bool good = true;
    for (int row = rows.first; good && row < rows.end; row++, next += state->width) {
        good = write_row(state, next, row, error);
    }
    return good;
}

const PictureWriter EXR_WRITER = {"OpenEXR", start, write_rows, finish};
#else
const PictureWriter EXR_WRITER = {.library = "OpenEXR"};
#endif
