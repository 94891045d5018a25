// A map file's bytes, unpacked if they are gzip or bzip2, with the progress through them.
#pragma once

#include "map/load.h"

enum { INPUT_CHUNK = 1 << 18 };

typedef struct MapInput {
    const MapOptions *options;
    int descriptor;
    double file_size;
    struct gzFile_s *gzip; // reads plain files too
    struct Bzip2Input *bzip2;
    uint64_t total; // unpacked so far
    char *chunk;    // the latest bytes
    size_t size;    // 0 at the end
} MapInput;

// Reads the first chunk. Close the input after a failure too.
bool input_open(MapInput *input, const MapOptions *options, Error *error);
bool input_next(MapInput *input, Error *error);
bool input_is_packed(const MapInput *input);
void input_close(MapInput *input);

// False, with the error, if the caller has asked to stop. Parsing takes the share up to PARSED.
#define PARSED 0.75
bool report_progress(const MapOptions *options, double share, Error *error);
