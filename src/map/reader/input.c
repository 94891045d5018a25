#include "map/reader/input.h"

#include "base/numbers.h"
#include "base/system/files.h"
#include "map/reader/limits.h"

#include <bzlib.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>
#include <zlib.h>

typedef struct Bzip2Input {
    bz_stream stream;
    bool within; // a stream; parallel packers write many in a row
    char packed[INPUT_CHUNK];
} Bzip2Input;

bool report_progress(const MapOptions *options, double share, Error *error) {
    return !options->progress || options->progress(options->context, share) ||
           fail(error, STATUS_FAILED, "interrupted");
}

bool input_progress(const MapInput *input, double share, Error *error) {
    const double *span = input->source.progress;
    return report_progress(input->options, lerp(span[0], span[1], share), error);
}

static bool check_size(const MapInput *input, double bytes, Error *error) {
    return !input->source.too_large || bytes <= MAX_MAP_FILE_GIB * 0x1p30 ||
           fail(error, STATUS_BAD_INPUT, "it is past the limit of %d GiB, unpacked; %s",
                MAX_MAP_FILE_GIB, input->source.too_large);
}

static bool fail_packing(Error *error) {
    return fail(error, STATUS_BAD_INPUT, "the file is cut short or damaged; download it again");
}

static bool read_gzip(MapInput *input, char *to, size_t *size, Error *error) {
    int count = gzread(input->gzip, to, INPUT_CHUNK), status;
    gzerror(input->gzip, &status);
    *size = count > 0 ? (size_t)count : 0;
    if (status == Z_ERRNO) {
        return fail(error, STATUS_BAD_INPUT, "cannot read it: %s", strerror(errno));
    }
    return status == Z_OK || (status == Z_MEM_ERROR ? fail_memory(error) : fail_packing(error));
}

static bool read_bzip2(MapInput *input, Error *error) {
    Bzip2Input *bzip2 = input->bzip2;
    bz_stream *stream = &bzip2->stream;
    stream->next_out = input->chunk;
    stream->avail_out = INPUT_CHUNK;
    while (stream->avail_out > 0) {
        size_t size = stream->avail_in;
        if (size == 0) {
            if (!read_gzip(input, bzip2->packed, &size, error)) {
                return false;
            }
            stream->next_in = bzip2->packed;
            stream->avail_in = (unsigned)size;
        }
        if (size == 0 && !bzip2->within) {
            break;
        }
        if (!bzip2->within && BZ2_bzDecompressInit(stream, 0, 0) != BZ_OK) {
            return fail_memory(error);
        }
        unsigned room = stream->avail_out;
        int status = BZ2_bzDecompress(stream);
        bzip2->within = status != BZ_STREAM_END;
        if (!bzip2->within) {
            BZ2_bzDecompressEnd(stream);
        } else if (status != BZ_OK || (size == 0 && stream->avail_out == room)) {
            return fail_packing(error);
        }
    }
    input->size = INPUT_CHUNK - stream->avail_out;
    return true;
}

static bool read_member(MapInput *input, Error *error) {
    zip_int64_t count = zip_fread(input->member, input->chunk, INPUT_CHUNK);
    input->size = count > 0 ? (size_t)count : 0;
    return count >= 0 || fail_packing(error);
}

bool input_next(MapInput *input, Error *error) {
    bool read = input->member  ? read_member(input, error)
                : input->bzip2 ? read_bzip2(input, error)
                               : read_gzip(input, input->chunk, &input->size, error);
    input->total += input->size;
    double done = input->member ? (double)input->total : (double)gzoffset(input->gzip);
    return read && check_size(input, (double)input->total, error) &&
           input_progress(input, input->file_size > 0 ? min_real(done / input->file_size, 1) : 0,
                          error);
}

static bool open_member(MapInput *input, Error *error) {
    zip_stat_t status;
    input->zip = zip_open(input->source.path, ZIP_RDONLY, NULL);
    if (!input->zip || zip_stat(input->zip, input->source.member, 0, &status) != 0) {
        return fail_packing(error);
    }
    input->regular = true;
    input->file_size = (double)status.size;
    input->member = zip_fopen_index(input->zip, status.index, 0);
    return input->member || fail(error, STATUS_BAD_INPUT, "cannot unzip it (%s); unpack it first",
                                 zip_strerror(input->zip));
}

static bool open_file(MapInput *input, Error *error) {
    struct stat status;
    input->descriptor = open(input->source.path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0) {
        return fail(error, STATUS_BAD_INPUT, "cannot open it: %s", strerror(errno));
    }
    input->regular = S_ISREG(status.st_mode);
    input->file_size = (double)status.st_size;
    input->gzip = gzdopen(input->descriptor, "rb");
    return input->gzip || fail_memory(error);
}

bool input_open(MapInput *input, const MapOptions *options, InputSource source, Error *error) {
    *input = (MapInput){options, source, .descriptor = -1, .chunk = malloc(INPUT_CHUNK)};
    if (!(input->chunk || fail_memory(error)) ||
        !(source.member ? open_member : open_file)(input, error) ||
        !check_size(input, input->file_size, error) || !input_next(input, error)) {
        return false;
    }
    if (source.member || input->size < 3 || memcmp(input->chunk, "BZh", 3) != 0) {
        return true;
    }
    input->bzip2 = calloc(1, sizeof *input->bzip2);
    if (!input->bzip2) {
        return fail_memory(error);
    }
    input->bzip2->stream.next_in = memcpy(input->bzip2->packed, input->chunk, input->size);
    input->bzip2->stream.avail_in = (unsigned)input->size;
    return input_next(input, error);
}

static bool copy_rest(MapInput *input, Error *error) {
    input->copy = tmpfile();
    while (input->copy && input->size > 0 &&
           fwrite(input->chunk, 1, input->size, input->copy) == input->size) {
        if (!input_next(input, error)) {
            return false;
        }
    }
    return (input->size == 0 && input->copy && fflush(input->copy) == 0) ||
           fail(error, STATUS_FAILED,
                "cannot unpack it into a temporary file (%s); unpack it first", strerror(errno));
}

int input_plain_file(MapInput *input, Error *error) {
    if (input->regular && !input->member && !input->bzip2 && gzdirect(input->gzip)) {
        return input->descriptor;
    }
    return input->copy || copy_rest(input, error) ? fileno(input->copy) : -1;
}

void input_close(MapInput *input) {
    if (input->bzip2 && input->bzip2->within) {
        BZ2_bzDecompressEnd(&input->bzip2->stream);
    }
    if (input->gzip) {
        gzclose(input->gzip);
    } else if (input->descriptor >= 0) {
        close(input->descriptor);
    }
    if (input->member) {
        zip_fclose(input->member);
    }
    if (input->copy) {
        fclose(input->copy);
    }
    zip_discard(input->zip);
    free(input->bzip2);
    free(input->chunk);
}

static bool is_zip(const char *path) {
    char start[4] = "";
    FILE *file = file_stamp(path).kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
    bool read = file && fread(start, sizeof start, 1, file) == 1;
    if (file) {
        fclose(file);
    }
    return read && memcmp(start, "PK\3\4", sizeof start) == 0;
}

bool list_zip(const char *path, TextList *names, Error *error) {
    if (!is_zip(path)) {
        return true;
    }
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    bool listed = zip || fail_packing(error);
    for (zip_int64_t i = 0; listed && i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        if (name && *base_name(name) && *base_name(name) != '.') { // macOS adds "._NAME" to each
            listed = (array_push(names, NULL) && (names->items[names->count - 1] = strdup(name))) ||
                     fail_memory(error);
        }
    }
    zip_discard(zip);
    return listed;
}
