#include "map/elevation/tiff_pixels.h"

#include "base/numbers.h"
#include "base/system/files.h"

#include <math.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include <xtiffio.h>

enum { MAX_BLOCK_MIB = 256, MAX_LEVELS = 64 };

static int ignore_message(TIFF *tiff, void *context, const char *module, const char *format,
                          va_list arguments) {
    (void)tiff;
    (void)context;
    (void)module;
    (void)format;
    (void)arguments;
    return 1;
}

TIFF *tiff_open(MapInput *input, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, XTIFFInitialize);
    int plain = input_plain_file(input, error);
    if (plain < 0) {
        return NULL;
    }
    int own = descriptor_copy(plain);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFF *tiff = NULL;
    if (options && own >= 0 && lseek(own, 0, SEEK_SET) == 0) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_message, NULL);
        TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_message, NULL);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)MAX_BLOCK_MIB << 20);
        tiff = TIFFFdOpenExt(own, "", "rmO", options); // not mapped, and its index read on demand
    }
    TIFFOpenOptionsFree(options);
    if (!tiff) {
        close(own);
        fail_cut_short(error);
    }
    return tiff;
}

static int side_of(TIFF *tiff, uint32_t tag) {
    uint32_t side = 0;
    TIFFGetFieldDefaulted(tiff, tag, &side);
    return (int)clamp_real(side, 1, MAX_RASTER_SIDE + 1);
}

TiffLevel tiff_level(TIFF *tiff) {
    TiffLevel level = {{side_of(tiff, TIFFTAG_IMAGEWIDTH), side_of(tiff, TIFFTAG_IMAGELENGTH)},
                       .tiled = TIFFIsTiled(tiff)};
    level.block[0] = level.tiled ? side_of(tiff, TIFFTAG_TILEWIDTH) : level.size[0];
    level.block[1] = level.tiled ? side_of(tiff, TIFFTAG_TILELENGTH)
                                 : min_int(side_of(tiff, TIFFTAG_ROWSPERSTRIP), level.size[1]);
    uint16_t bands = 1, planes = PLANARCONFIG_CONTIG, colours = PHOTOMETRIC_MINISBLACK;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &level.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &level.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colours);
    level.pixel_bytes = level.bits / 8 * (planes == PLANARCONFIG_CONTIG ? bands : 1);
    level.coloured = colours > PHOTOMETRIC_MINISBLACK || (bands >= 3 && level.bits <= 8);
    return level;
}

static double block_bytes(const TiffLevel *level) {
    return (double)level->block[0] * level->block[1] * level->pixel_bytes;
}

bool tiff_check(TIFF *tiff, const TiffLevel *level, Error *error) {
    uint16_t packing = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &packing);
    bool whole = level->format == SAMPLEFORMAT_UINT || level->format == SAMPLEFORMAT_INT;
    bool known = level->bits == 32   ? whole || level->format == SAMPLEFORMAT_IEEEFP
                 : level->bits == 64 ? whole || level->format == SAMPLEFORMAT_IEEEFP
                                     : whole && (level->bits == 8 || level->bits == 16);
    if (!known || !TIFFIsCODECConfigured(packing) || block_bytes(level) > MAX_BLOCK_MIB << 20) {
        return fail(error, STATUS_BAD_INPUT,
                    "%s; convert it with 'gdal_translate -of COG -ot Float32 IN OUT.tif'",
                    !known                            ? "its kind of number is not read"
                    : !TIFFIsCODECConfigured(packing) ? "this libtiff lacks its compression"
                                                      : "one strip or tile of it is over 256 MiB");
    }
    uint32_t last = (level->tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff)) - 1;
    int no_offset = 0, no_size = 0;
    double end = (double)TIFFGetStrileOffsetWithErr(tiff, last, &no_offset) +
                 (double)TIFFGetStrileByteCountWithErr(tiff, last, &no_size);
    return (!no_offset && !no_size && end <= (double)TIFFGetSizeProc(tiff)(TIFFClientdata(tiff))) ||
           fail_cut_short(error);
}

static double sample_value(const TiffLevel *level, const uint8_t *bytes) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float single;
        double twice;
    } sample = {0};
    memcpy(&sample, bytes, level->bits / 8);
    if (level->format == SAMPLEFORMAT_IEEEFP) {
        return level->bits == 32 ? sample.single : sample.twice;
    }
    uint64_t bits = level->bits == 8    ? sample.u8
                    : level->bits == 16 ? sample.u16
                    : level->bits == 32 ? sample.u32
                                        : sample.u64;
    uint64_t sign = level->format == SAMPLEFORMAT_INT ? UINT64_C(1) << (level->bits - 1) : 0;
    return (double)(int64_t)((bits ^ sign) - sign);
}

// The coarsest overview that is fine enough. A mask is marked as one, and so is passed over.
static bool choose_level(TIFF *tiff, const Raster *raster, int stride, Error *error) {
    tdir_t best = 0;
    int width = raster->size[0];
    for (tdir_t i = 1; i < MAX_LEVELS && TIFFSetDirectory(tiff, i); i++) {
        uint32_t kind = 0;
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
        TiffLevel level = tiff_level(tiff);
        if (kind == FILETYPE_REDUCEDIMAGE && level.size[0] < width &&
            level.size[1] <= raster->size[1] && raster->size[0] / level.size[0] <= stride) {
            best = i;
            width = level.size[0];
        }
    }
    return TIFFSetDirectory(tiff, best) || fail_cut_short(error);
}

static double blocks_touched(const RasterSpan *span, int block) {
    return min_int(span->count, span->last / block - span->first / block + 1);
}

// Past the budget, samples come from the first rows of every few blocks, which cost little more
// than reading them.
static void plan_window(RasterWindow *window, const Raster *raster, const TiffLevel *level) {
    enum { FIRST_ROW_SAVING = 4 };
    RasterSpan *spans[] = {&window->x, &window->y};
    for (int every = 0;; every += 1 + every / 8) {
        for (int axis = 0; axis < 2; axis++) {
            double scale = (double)raster->size[axis] / level->size[axis];
            int stride = max_int((int)lround(window->stride / scale), 1);
            int sparse = axis == 1 || level->tiled ? every * level->block[axis] : 0;
            *spans[axis] =
                window_span(window, axis, scale, level->size[axis], max_int(stride, sparse));
        }
        double blocks = blocks_touched(&window->x, level->block[0]) *
                        blocks_touched(&window->y, level->block[1]);
        double saving = every > 0 && level->block[1] >= 4 * FIRST_ROW_SAVING ? FIRST_ROW_SAVING : 1;
        bool sparsest = window->y.count <= 2 && (!level->tiled || window->x.count <= 2);
        if (sparsest || blocks * block_bytes(level) / saving <= window->budget) {
            return;
        }
    }
}

typedef struct BlockReader {
    TIFF *tiff;
    const Raster *raster;
    TiffLevel level;
    RasterWindow *window;
    uint8_t *bytes;
} BlockReader;

// The samples from `first` to before `end` all lie in one block.
static bool read_block(const BlockReader *reader, const int first[2], const int end[2]) {
    const TiffLevel *level = &reader->level;
    const RasterWindow *window = reader->window;
    uint32_t x = (uint32_t)span_pixel(&window->x, first[0]);
    uint32_t y = (uint32_t)span_pixel(&window->y, first[1]);
    uint32_t block = level->tiled ? TIFFComputeTile(reader->tiff, x, y, 0, 0)
                                  : TIFFComputeStrip(reader->tiff, y, 0);
    size_t row_bytes = (size_t)level->block[0] * (size_t)level->pixel_bytes;
    tmsize_t size =
        (tmsize_t)row_bytes * (span_pixel(&window->y, end[1] - 1) % level->block[1] + 1);
    bool blank = TIFFGetStrileByteCount(reader->tiff, block) == 0; // GDAL leaves such blocks out
    if (!blank && (level->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                      reader->tiff, block, reader->bytes, size) != size) {
        return false;
    }
    for (int j = first[1]; j < end[1]; j++) {
        const uint8_t *row =
            reader->bytes + row_bytes * (size_t)(span_pixel(&window->y, j) % level->block[1]);
        float *heights = window->heights + (size_t)j * (size_t)window->x.count;
        for (int i = first[0]; i < end[0]; i++) {
            int at = span_pixel(&window->x, i) % level->block[0] * level->pixel_bytes;
            heights[i] = blank ? NAN : raster_height(reader->raster, sample_value(level, row + at));
        }
    }
    return true;
}

static int end_of_block(const RasterSpan *span, int sample, int block) {
    return span_sample(span, (span_pixel(span, sample) / block + 1) * block);
}

static bool read_window(BlockReader *reader, const MapInput *input, Error *error) {
    RasterWindow *window = reader->window;
    const TiffLevel *level = &reader->level;
    plan_window(window, reader->raster, level);
    reader->bytes = malloc((size_t)block_bytes(level));
    bool read = (reader->bytes || fail_memory(error)) && window_allocate(window, error);
    for (int first[2] = {0}, end[2] = {0}; read && first[1] < window->y.count; first[1] = end[1]) {
        end[1] = end_of_block(&window->y, first[1], level->block[1]);
        for (first[0] = 0; read && first[0] < window->x.count; first[0] = end[0]) {
            end[0] = end_of_block(&window->x, first[0], level->block[0]);
            read = read_block(reader, first, end) || fail_cut_short(error);
        }
        read = read && input_progress(input, 1, error);
    }
    free(reader->bytes);
    return read;
}

bool tiff_read_windows(const Raster *raster, MapInput *input, RasterWindow windows[RASTER_WINDOWS],
                       Error *error) {
    TIFF *tiff = tiff_open(input, error);
    bool read = tiff != NULL;
    for (RasterWindow *window = windows; read && window < windows + RASTER_WINDOWS; window++) {
        if (window->stride > 0 && (read = choose_level(tiff, raster, window->stride, error))) {
            BlockReader reader = {tiff, raster, tiff_level(tiff), window, NULL};
            read = tiff_check(tiff, &reader.level, error) && read_window(&reader, input, error);
        }
    }
    if (tiff) {
        TIFFClose(tiff);
    }
    return read;
}
