#include "bench/suites.h"

#include "base/array.h"

const char *const SUITE_NAMES[SUITE_NONE] = {"ladder", "state", "upload", "chunks", "all"};

#define SHELLS(level, mode)                                                                        \
    .merge = MERGE_##level, .batch = BATCH_##mode, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM

// Each strategy of a suite changes one switch of an earlier one.
static const Strategy LADDER[] = {
    {.merge = MERGE_NONE, .batch = BATCH_SEGMENT, .detail = DETAIL_SHELL, .cull = CULL_NONE},
    {SHELLS(NONE, SEGMENT)},
    {SHELLS(RUNS, SEGMENT)},
    {SHELLS(RUNS, WALL)},
    {SHELLS(RUNS, BUILDING)},
    {SHELLS(FULL, BUILDING)},
    {SHELLS(FULL, CHUNK)},
    {SHELLS(FULL, INSTANCED)},
    {SHELLS(FULL, INDIRECT)},
    {.merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_OCCLUSION},
    {.merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_AUTO, .cull = CULL_OCCLUSION},
};

// Each kind of change comes in thousands in at least two cases, so that no cost rests on one.
static const Strategy STATES[] = {
    {SHELLS(RUNS, SEGMENT)},
    {SHELLS(RUNS, WALL)},
    {SHELLS(RUNS, BUILDING)},
    {SHELLS(RUNS, SEGMENT), .state = STATE_UNIFORM},
    {SHELLS(RUNS, WALL), .state = STATE_UNIFORM},
    {SHELLS(RUNS, BUILDING), .state = STATE_UNIFORM},
    {SHELLS(RUNS, SEGMENT), .state = STATE_TEXTURE},
    {SHELLS(RUNS, WALL), .state = STATE_TEXTURE},
    {SHELLS(RUNS, BUILDING), .state = STATE_TEXTURE},
    {SHELLS(RUNS, WALL), .state = STATE_TEXTURE, .sort = SORT_STATE},
    {SHELLS(RUNS, SEGMENT), .state = STATE_PROGRAM},
    {SHELLS(RUNS, WALL), .state = STATE_PROGRAM},
    {SHELLS(RUNS, BUILDING), .state = STATE_PROGRAM},
    {SHELLS(RUNS, WALL), .state = STATE_PROGRAM, .sort = SORT_STATE},
};

// The same bytes in a few large buffers, and in thousands of small ones.
static const Strategy UPLOADS[] = {
    {SHELLS(RUNS, BUILDING), .upload = UPLOAD_PERSISTENT},
    {SHELLS(RUNS, BUILDING), .upload = UPLOAD_SUBDATA},
    {SHELLS(RUNS, BUILDING), .upload = UPLOAD_ORPHAN},
    {SHELLS(RUNS, BUILDING), .upload = UPLOAD_MAP},
    {SHELLS(RUNS, WALL), .upload = UPLOAD_PERSISTENT},
    {SHELLS(RUNS, WALL), .upload = UPLOAD_SUBDATA},
    {SHELLS(RUNS, WALL), .upload = UPLOAD_ORPHAN},
    {SHELLS(RUNS, WALL), .upload = UPLOAD_MAP},
};

static const Strategy CHUNKS[] = {
    {SHELLS(FULL, CHUNK), .chunk = 8},   {SHELLS(FULL, CHUNK), .chunk = 16},
    {SHELLS(FULL, CHUNK), .chunk = 32},  {SHELLS(FULL, CHUNK), .chunk = 64},
    {SHELLS(FULL, CHUNK), .chunk = 128},
};

const SuiteDesc SUITES[SUITE_ALL] = {
    {"The ladder", LADDER, COUNT_OF(LADDER)},
    {"State changes", STATES, COUNT_OF(STATES)},
    {"Uploading a new city in every frame", UPLOADS, COUNT_OF(UPLOADS)},
    {"The size of a batch", CHUNKS, COUNT_OF(CHUNKS)},
};

// Small enough for a draw a segment. Chunks alone can afford a map of several.
int suite_size(Suite suite) {
    return suite == SUITE_CHUNKS ? 300 : 100;
}
