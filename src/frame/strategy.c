#include "frame/strategy.h"

const char *const BATCH_NAMES[BATCH_COUNT] = {"segment", "wall",      "building",  "chunk",
                                              "pooled",  "multidraw", "instanced", "indirect"};
const char *const CULL_NAMES[CULL_COUNT] = {"none", "frustum", "occlusion", "hiz"};
const char *const STATE_NAMES[STATE_COUNT] = {"shared", "uniform", "block", "texture", "program"};
const char *const SORT_NAMES[SORT_COUNT] = {"depth", "state"};
const char *const UPLOAD_NAMES[UPLOAD_COUNT] = {"persistent", "subdata", "orphan", "map"};

Merge batch_highest_merge(Batch batch) {
    // Full merging crosses storeys, which leaves no segments or walls to draw one by one.
    return batch == BATCH_SEGMENT || batch == BATCH_WALL ? MERGE_RUNS : MERGE_FULL;
}

static bool draws_all_at_once(Batch batch) {
    return batch == BATCH_MULTIDRAW || batch == BATCH_INSTANCED || batch == BATCH_INDIRECT;
}

static bool shares_one_buffer(Batch batch) {
    return batch == BATCH_POOLED || batch == BATCH_MULTIDRAW || batch == BATCH_INDIRECT;
}

bool strategy_check_model(const Strategy *strategy, Error *error) {
    if (!strategy->of_model) {
        return true;
    }
    if (strategy->merge != MERGE_NONE) {
        return fail(
            error, STATUS_BAD_INPUT,
            "--merge joins wall segments, and a model has none; --batch chunk merges its objects");
    }
    if (strategy->batch == BATCH_SEGMENT || strategy->batch == BATCH_WALL) {
        return fail(
            error, STATUS_BAD_INPUT,
            "--batch %s means nothing for a model; building is a draw for each object and material",
            BATCH_NAMES[strategy->batch]);
    }
    if (strategy->detail == DETAIL_BOX || strategy->detail == DETAIL_SHELL) {
        return fail(error, STATUS_BAD_INPUT,
                    "--detail %s means nothing for a model; use full or auto",
                    DETAIL_NAMES[strategy->detail]);
    }
    return strategy->cull != CULL_OCCLUSION ||
           fail(error, STATUS_BAD_INPUT,
                "--cull occlusion needs solid buildings on the ground; for a model, use hiz");
}

bool strategy_check(const Strategy *strategy, Error *error) {
    if (!strategy_check_model(strategy, error)) {
        return false;
    }
    if (strategy->merge > batch_highest_merge(strategy->batch)) {
        return fail(error, STATUS_BAD_INPUT, "--batch %s goes with --merge none or runs, not %s",
                    BATCH_NAMES[strategy->batch], MERGE_NAMES[strategy->merge]);
    }
    const char *batch = BATCH_NAMES[strategy->batch];
    if (strategy->state != STATE_SHARED && draws_all_at_once(strategy->batch)) {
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
    if (strategy->upload == UPLOAD_ORPHAN && shares_one_buffer(strategy->batch)) {
        return fail(error, STATUS_BAD_INPUT,
                    "--batch %s keeps all meshes in one buffer, so --upload orphan would "
                    "lose the others",
                    batch);
    }
    if (strategy->cull == CULL_HIZ && strategy->batch != BATCH_INDIRECT) {
        return fail(error, STATUS_BAD_INPUT,
                    "--cull hiz goes with --batch indirect, whose draws the device writes, not %s",
                    batch);
    }
    if (strategy_chunk_cells(strategy) != DEFAULT_CHUNK_CELLS && strategy->batch != BATCH_CHUNK) {
        return fail(error, STATUS_BAD_INPUT, "--chunk goes with --batch chunk, not %s", batch);
    }
    return true;
}
