#include "map/reader/input.h"

#include "map/reader/limits.h"

#include <bzlib.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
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

static bool fail_size(Error *error) {
    return fail(error, STATUS_BAD_INPUT, "a map may be up to %d GiB, unpacked; " CUT_OUT_ADVICE,
                MAX_MAP_FILE_GIB);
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

bool input_next(MapInput *input, Error *error) {
    if (input->bzip2 ? !read_bzip2(input, error)
                     : !read_gzip(input, input->chunk, &input->size, error)) {
        return false;
    }
    input->total += input->size;
    double share = input->file_size > 0 ? (double)gzoffset(input->gzip) / input->file_size : 0;
    return (input->total <= (uint64_t)MAX_MAP_FILE_GIB << 30 || fail_size(error)) &&
           report_progress(input->options, PARSED * share, error);
}

bool input_open(MapInput *input, const MapOptions *options, Error *error) {
    *input =
        (MapInput){.options = options, .descriptor = open(options->path, O_RDONLY | O_CLOEXEC)};
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0) {
        return fail(error, STATUS_BAD_INPUT, "cannot open it: %s", strerror(errno));
    }
    if (status.st_size > (off_t)MAX_MAP_FILE_GIB << 30) {
        return fail_size(error);
    }
    input->file_size = (double)status.st_size;
    input->gzip = gzdopen(input->descriptor, "rb");
    input->chunk = malloc(INPUT_CHUNK);
    if (!input->gzip || !input->chunk) {
        return fail_memory(error);
    }
    if (!input_next(input, error)) {
        return false;
    }
    if (input->size < 3 || memcmp(input->chunk, "BZh", 3) != 0) {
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

bool input_is_packed(const MapInput *input) {
    return input->bzip2 || !gzdirect(input->gzip);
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
    free(input->bzip2);
    free(input->chunk);
}
