#include "bench/cases.h"

#include "base/numbers.h"

#include <stdio.h>

// Each rung changes one switch of the rung before it, or of the "full building" rung.
static const Strategy LADDER[] = {
    {.merge = MERGE_NONE, .batch = BATCH_SEGMENT, .detail = DETAIL_SHELL, .cull = CULL_NONE},
    {.merge = MERGE_NONE, .batch = BATCH_SEGMENT, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_RUNS, .batch = BATCH_SEGMENT, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_RUNS, .batch = BATCH_WALL, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_RUNS, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_FULL, .batch = BATCH_CHUNK, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_FULL, .batch = BATCH_INSTANCED, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_FULL, .batch = BATCH_INDIRECT, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM},
    {.merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_OCCLUSION},
    {.merge = MERGE_FULL, .batch = BATCH_BUILDING, .detail = DETAIL_AUTO, .cull = CULL_OCCLUSION},
};

bool switches_ask_for_ladder(const Switches *switches) {
    return !switches->merge.count && !switches->batch.count && !switches->detail.count &&
           !switches->cull.count;
}

static bool add_ladder(MotionKind camera, CaseList *cases) {
    for (size_t rung = 0; rung < COUNT_OF(LADDER); rung++) {
        if (!array_push(cases, (Case){LADDER[rung], camera})) {
            return false;
        }
    }
    return true;
}

// Takes one switch's digit off a combination's number.
static int take_value(Values values, unsigned fallback, int *combination) {
    if (!values.count) {
        return (int)fallback;
    }
    int value = values.items[*combination % values.count];
    *combination /= values.count;
    return value;
}

static bool add_combinations(const Switches *switches, MotionKind camera, CaseList *cases) {
    int count = max_int(switches->batch.count, 1) * max_int(switches->merge.count, 1) *
                max_int(switches->cull.count, 1) * max_int(switches->detail.count, 1);
    for (int i = 0; i < count; i++) {
        int digits = i;
        Strategy strategy = switches->defaults;
        strategy.batch = (Batch)take_value(switches->batch, strategy.batch, &digits);
        strategy.merge = (Merge)take_value(switches->merge, strategy.merge, &digits);
        strategy.cull = (Cull)take_value(switches->cull, strategy.cull, &digits);
        strategy.detail = (Detail)take_value(switches->detail, strategy.detail, &digits);
        if (!array_push(cases, (Case){strategy, camera})) {
            return false;
        }
    }
    return true;
}

bool cases_from_switches(const Switches *switches, CaseList *cases, Error *error) {
    for (int i = 0; i < switches->camera.count; i++) {
        MotionKind camera = (MotionKind)switches->camera.items[i];
        if (!(switches_ask_for_ladder(switches) ? add_ladder(camera, cases)
                                                : add_combinations(switches, camera, cases))) {
            return fail_memory(error);
        }
    }
    for (size_t i = 0; i < cases->count; i++) {
        if (strategy_check(&cases->items[i].strategy, error)) {
            return true;
        }
    }
    return false;
}

Label strategy_label(const Strategy *strategy) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s %s %s %s", MERGE_NAMES[strategy->merge],
             BATCH_NAMES[strategy->batch], DETAIL_NAMES[strategy->detail],
             CULL_NAMES[strategy->cull]);
    return label;
}
