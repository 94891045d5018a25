#include "bench/suites.h"

#include "base/array.h"

const char *const SUITE_NAMES[SUITE_NONE] = {"ladder",  "state", "upload", "chunks",
                                             "buffers", "all",   "scale",  "score"};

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

// Each kind of change comes in thousands in at least two cases, so that no price rests on one. A
// transform is cheap, and shows only in tens of thousands: hence the last two.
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
    {SHELLS(RUNS, SEGMENT), .state = STATE_BLOCK},
    {SHELLS(RUNS, WALL), .state = STATE_BLOCK},
    {SHELLS(RUNS, BUILDING), .state = STATE_BLOCK},
    {SHELLS(NONE, SEGMENT), .state = STATE_BLOCK},
    {SHELLS(NONE, SEGMENT), .state = STATE_UNIFORM},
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

#define OBJECTS(mode, level, culling)                                                              \
    .batch = BATCH_##mode, .detail = DETAIL_##level, .cull = CULL_##culling, .of_model = true
#define WHOLE(mode) OBJECTS(mode, FULL, FRUSTUM)

// The last but one has the draws of `pooled` with fewer triangles, which prices a triangle.
static const Strategy MODEL_LADDER[] = {
    {OBJECTS(BUILDING, FULL, NONE)},
    {WHOLE(BUILDING)},
    {WHOLE(POOLED)},
    {WHOLE(MULTIDRAW)},
    {WHOLE(CHUNK)},
    {WHOLE(INSTANCED)},
    {WHOLE(INDIRECT)},
    {OBJECTS(INDIRECT, FULL, HIZ)},
    {OBJECTS(POOLED, AUTO, FRUSTUM)},
    {OBJECTS(INSTANCED, AUTO, FRUSTUM)},
};

static const Strategy MODEL_STATES[] = {
    {WHOLE(BUILDING)},
    {WHOLE(BUILDING), .state = STATE_UNIFORM},
    {WHOLE(BUILDING), .state = STATE_BLOCK},
    {WHOLE(BUILDING), .state = STATE_TEXTURE},
    {WHOLE(BUILDING), .state = STATE_TEXTURE, .sort = SORT_STATE},
    {WHOLE(BUILDING), .state = STATE_PROGRAM},
    {WHOLE(POOLED), .state = STATE_UNIFORM},
    {WHOLE(POOLED), .state = STATE_BLOCK},
    {WHOLE(POOLED), .state = STATE_TEXTURE},
    {WHOLE(CHUNK), .state = STATE_TEXTURE},
};

static const Strategy MODEL_UPLOADS[] = {
    {WHOLE(BUILDING), .upload = UPLOAD_PERSISTENT},
    {WHOLE(BUILDING), .upload = UPLOAD_SUBDATA},
    {WHOLE(BUILDING), .upload = UPLOAD_ORPHAN},
    {WHOLE(BUILDING), .upload = UPLOAD_MAP},
};

static const Strategy MODEL_CHUNKS[] = {
    {WHOLE(CHUNK), .chunk = 2},  {WHOLE(CHUNK), .chunk = 8},  {WHOLE(CHUNK), .chunk = 16},
    {WHOLE(CHUNK), .chunk = 32}, {WHOLE(CHUNK), .chunk = 64}, {WHOLE(CHUNK), .chunk = 128},
};

// A map that is small enough for a draw a segment has too few buildings to show what a draw costs
// without a switch of buffers. These have thousands, with few triangles to hide it.
#define BOXES(mode)                                                                                \
    .merge = MERGE_FULL, .batch = BATCH_##mode, .detail = DETAIL_BOX, .cull = CULL_FRUSTUM

static const Trial MANY_BOXES[] = {
    {"10,000 boxes", 1400, .camera = MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_AUTO}};

static const Strategy BUFFERS[] = {
    {BOXES(BUILDING)},
    {BOXES(POOLED)},
    {BOXES(MULTIDRAW)},
    {BOXES(CHUNK)},
    {BOXES(POOLED), .state = STATE_UNIFORM},
    {BOXES(POOLED), .state = STATE_BLOCK},
};

// Every batch mode can draw these same triangles. The strategy is the baseline.
#define HOUSES(count, cells)                                                                       \
    cells, .strategy = {SHELLS(RUNS, BUILDING)}, MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_AUTO, count
#define STEP(name, count, cells)                                                                   \
    {name " still", HOUSES(count, cells)}, {                                                       \
        name " regenerated", HOUSES(count, cells), .regenerated = true                             \
    }

static const Trial SCALE[2 * SCALE_STEPS] = {
    STEP("100", 100, 50),          STEP("300", 300, 84),       STEP("1,000", 1000, 158),
    STEP("3,000", 3000, 273),      STEP("10,000", 10000, 497), STEP("30,000", 30000, 868),
    STEP("100,000", 100000, 1584),
};

// Every building is a shell, so that neither the device nor the engine's choice of detail changes
// the triangles. Any change here needs a new version.
// clang-format off
static const Trial SCORE[] = {
    {"triangles", 300, false, {SHELLS(RUNS, CHUNK)},
     MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_LOW, .part = PART_DRAWING},
    {"shading", 200, false, {SHELLS(FULL, CHUNK)},
     MOTION_AERIAL, LAYOUT_METRO, QUALITY_HIGH, .part = PART_DRAWING},
    {"draws", 150, false, {SHELLS(RUNS, SEGMENT), .state = STATE_UNIFORM},
     MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_LOW, .part = PART_DRAW_CALLS},
    {"state changes", 100, false, {SHELLS(RUNS, SEGMENT), .state = STATE_PROGRAM},
     MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_LOW, .part = PART_DRAW_CALLS},
    {"a new grid", 500, true, {SHELLS(FULL, BUILDING)},
     MOTION_OVERVIEW, LAYOUT_GRID, QUALITY_LOW, .part = PART_REGENERATING},
    {"a new metro", 400, true, {SHELLS(FULL, BUILDING)},
     MOTION_OVERVIEW, LAYOUT_METRO, QUALITY_LOW, .part = PART_REGENERATING},
};
// clang-format on

#define STRATEGIES(table) .strategies = (table), .strategy_count = COUNT_OF(table)
#define FOR_MODELS(table) .for_models = (table), .for_models_count = COUNT_OF(table)
#define TRIALS(table) .trials = (table), .trial_count = COUNT_OF(table)

// Size 100 is small enough for a draw a segment. Chunks alone can afford a map of several.
const SuiteDesc SUITES[SUITE_NONE + 1] = {
    [SUITE_LADDER] = {"The ladder", 100, STRATEGIES(LADDER), FOR_MODELS(MODEL_LADDER)},
    [SUITE_STATE] = {"State changes", 100, STRATEGIES(STATES), FOR_MODELS(MODEL_STATES)},
    [SUITE_UPLOAD] = {"Uploading everything in every frame", 100, STRATEGIES(UPLOADS),
                      FOR_MODELS(MODEL_UPLOADS)},
    [SUITE_CHUNKS] = {"The size of a batch", 300, STRATEGIES(CHUNKS), FOR_MODELS(MODEL_CHUNKS)},
    [SUITE_BUFFERS] = {"Sharing one buffer", 1400, STRATEGIES(BUFFERS), TRIALS(MANY_BOXES)},
    [SUITE_ALL] = {.size = 100, .seconds = 90},
    [SUITE_SCALE] = {"Batching by the number of objects", 1584, TRIALS(SCALE), .version = 1,
                     .width = 640, .height = 360, .frames = 1, .rounds = 5, .seconds = 5},
    [SUITE_SCORE] = {"The score", 500, TRIALS(SCORE), .version = 1, .width = 1920, .height = 1080,
                     .frames = 2, .rounds = 3, .seconds = 60},
    [SUITE_NONE] = {.title = "The cases"},
};

CityOptions trial_city(Suite suite, const Trial *trial, uint32_t seed) {
    CityOptions options = city_options_for_layout(city_options_default(), trial->layout);
    options.generator = 1; // so that old reports compare
    options.width = options.depth = trial->size;
    options.seed = seed;
    if (suite == SUITE_SCALE) { // houses of about a hundred triangles
        options.lot = (Range){2, 3};
        options.floors = (Range){1, 1};
        options.windows_ppm = PPM / 4;
    }
    return options;
}
