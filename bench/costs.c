#include "bench/costs.h"

const CostDesc COSTS[COST_COUNT] = {
    [COST_FRAME] = {"ms_per_frame", "each frame", "ms"},
    [COST_DRAW] = {"us_per_draw", "a draw", "microseconds"},
    [COST_SWITCH] = {"us_per_buffer_switch", "a switch of buffers", "microseconds"},
    [COST_COLD_SWITCH] = {"us_per_cold_switch", "a switch past the first 5,000, besides",
                          "microseconds"},
    [COST_RANGE] = {"us_per_range_bind", "a range bind", "microseconds"},
    [COST_TRIANGLE] = {"ns_per_triangle", "a triangle", "nanoseconds"},
    [COST_UNIFORM] = {"us_per_uniform_update", "a uniform update", "microseconds"},
    [COST_BIND] = {"us_per_texture_bind", "a texture bind", "microseconds"},
    [COST_PROGRAM] = {"us_per_program_switch", "a program switch", "microseconds"},
    [COST_BREAK_EVEN] = {"break_even_triangles", "the batch that costs as much as its draw",
                         "triangles"},
    [COST_UPLOAD + UPLOAD_PERSISTENT] = {"gb_per_s_persistent", "--upload persistent", "GB/s"},
    [COST_UPLOAD + UPLOAD_SUBDATA] = {"gb_per_s_subdata", "--upload subdata", "GB/s"},
    [COST_UPLOAD + UPLOAD_ORPHAN] = {"gb_per_s_orphan", "--upload orphan", "GB/s"},
    [COST_UPLOAD + UPLOAD_MAP] = {"gb_per_s_map", "--upload map", "GB/s"},
};

const char *cost_name(const CostModel *model, int kind) {
    return kind == COST_DRAW && !model->parts_switches ? "a draw with its switch of buffers"
                                                       : COSTS[kind].name;
}

bool costs_cover(Batch batch) {
    return batch != BATCH_MULTIDRAW && batch != BATCH_INSTANCED && batch != BATCH_INDIRECT;
}
