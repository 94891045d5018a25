#include "frame/strategy.h"

const char *const BATCH_NAMES[BATCH_COUNT] = {"segment", "wall",      "building",
                                              "chunk",   "instanced", "indirect"};
const char *const CULL_NAMES[CULL_COUNT] = {"none", "frustum", "occlusion"};

Merge batch_highest_merge(Batch batch) {
    // Full merging crosses storeys, which leaves no segments or walls to draw one by one.
    return batch == BATCH_SEGMENT || batch == BATCH_WALL ? MERGE_RUNS : MERGE_FULL;
}

bool strategy_check(const Strategy *strategy, Error *error) {
    if (strategy->merge > batch_highest_merge(strategy->batch)) {
        return fail(error, STATUS_BAD_INPUT, "--batch %s goes with --merge none or runs, not %s",
                    BATCH_NAMES[strategy->batch], MERGE_NAMES[strategy->merge]);
    }
    return true;
}
