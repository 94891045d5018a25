#include "frame/strategy.h"

const char *const BATCH_NAMES[BATCH_COUNT] = {"segment", "wall",      "building",
                                              "chunk",   "instanced", "indirect"};
const char *const CULL_NAMES[CULL_COUNT] = {"none", "frustum", "occlusion"};
const char *const STATE_NAMES[STATE_COUNT] = {"shared", "uniform", "texture", "program"};
const char *const SORT_NAMES[SORT_COUNT] = {"depth", "state"};
const char *const UPLOAD_NAMES[UPLOAD_COUNT] = {"persistent", "subdata", "orphan", "map"};

Merge batch_highest_merge(Batch batch) {
    // Full merging crosses storeys, which leaves no segments or walls to draw one by one.
    return batch == BATCH_SEGMENT || batch == BATCH_WALL ? MERGE_RUNS : MERGE_FULL;
}

bool strategy_check(const Strategy *strategy, Error *error) {
    if (strategy->merge > batch_highest_merge(strategy->batch)) {
        return fail(error, STATUS_BAD_INPUT, "--batch %s goes with --merge none or runs, not %s",
                    BATCH_NAMES[strategy->batch], MERGE_NAMES[strategy->merge]);
    }
    const char *batch = BATCH_NAMES[strategy->batch];
    if (strategy->state != STATE_SHARED &&
        (strategy->batch == BATCH_INSTANCED || strategy->batch == BATCH_INDIRECT)) {
        return fail(error, STATUS_BAD_INPUT,
                    "--batch %s draws all buildings at once, so --state %s has nothing to come "
                    "between",
                    batch, STATE_NAMES[strategy->state]);
    }
    if (strategy->sort == SORT_STATE && strategy->state < STATE_TEXTURE) {
        return fail(error, STATUS_BAD_INPUT,
                    "--sort state goes with --state texture or program; with %s, no order saves a "
                    "change",
                    STATE_NAMES[strategy->state]);
    }
    if (strategy->upload == UPLOAD_ORPHAN && strategy->batch == BATCH_INDIRECT) {
        return fail(error, STATUS_BAD_INPUT,
                    "--batch indirect keeps all meshes in one buffer, so --upload orphan would "
                    "lose the others");
    }
    if (strategy_chunk_cells(strategy) != DEFAULT_CHUNK_CELLS && strategy->batch != BATCH_CHUNK) {
        return fail(error, STATUS_BAD_INPUT, "--chunk goes with --batch chunk, not %s", batch);
    }
    return true;
}
