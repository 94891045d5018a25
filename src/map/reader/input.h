// A file's bytes, unpacked if they are gzip, bzip2 or in a zip archive, with the progress through
// them.
#pragma once

#include "map/load.h"

#include <stdio.h>

enum { INPUT_CHUNK = 1 << 18 };

typedef struct InputSource {
    const char *path;
    const char *member; // of a zip archive; else NULL
    // What to do about a file past the limit on size. NULL lifts that, as only a part is kept.
    const char *too_large;
    double progress[2]; // the shares that are reported at its start and its end
} InputSource;

typedef struct MapInput {
    const MapOptions *options;
    InputSource source;
    int descriptor;
    bool regular; // so that it can be opened again
    double file_size;
    struct gzFile_s *gzip; // reads plain files too
    struct Bzip2Input *bzip2;
    struct zip *zip;
    struct zip_file *member;
    FILE *copy;
    uint64_t total; // unpacked so far
    char *chunk;    // the latest bytes
    size_t size;    // 0 at the end
} MapInput;

// Reads the first chunk. Close the input after a failure too.
bool input_open(MapInput *input, const MapOptions *options, InputSource source, Error *error);
bool input_next(MapInput *input, Error *error);
void input_close(MapInput *input);

// For readers that seek: a descriptor of a plain file with all the input's bytes, which lasts until
// the input is closed. What is packed is unpacked into a temporary file. -1 on failure.
int input_plain_file(MapInput *input, Error *error);

// Adds the files in a zip archive, but for hidden ones. Adds nothing if this is no zip archive.
bool list_zip(const char *path, TextList *names, Error *error);

// False, with the error, if the caller has asked to stop. Parsing takes the share up to PARSED.
#define PARSED 0.75
#define PLACED 0.95
bool report_progress(const MapOptions *options, double share, Error *error);

// Reports this share of the way through the input.
bool input_progress(const MapInput *input, double share, Error *error);
