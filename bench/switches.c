#include "bench/switches.h"

#include <stdio.h>

static const char *const MERGE_MEANINGS[MERGE_COUNT] = {
    [MERGE_NONE] = "every wall segment kept apart",
    [MERGE_RUNS] = "runs of plain wall joined",
    [MERGE_FULL] = "the fewest triangles",
};
static const char *const BATCH_MEANINGS[BATCH_COUNT] = {
    [BATCH_SEGMENT] = "a draw for each 3 m of wall",
    [BATCH_WALL] = "a draw for each wall of a storey",
    [BATCH_BUILDING] = "a draw for each building",
    [BATCH_CHUNK] = "a draw for each square of the map",
    [BATCH_POOLED] = "a draw for each building, all from one buffer",
    [BATCH_MULTIDRAW] = "one multi-draw from one buffer",
    [BATCH_INSTANCED] = "a draw for each kind of piece in a tile",
    [BATCH_INDIRECT] = "one multi-draw that the device writes",
};
static const char *const DETAIL_MEANINGS[DETAIL_COUNT] = {
    [DETAIL_BOX] = "plain boxes",
    [DETAIL_SHELL] = "every outside in full",
    [DETAIL_FULL] = "outsides and rooms",
    [DETAIL_AUTO] = "simpler shapes farther away",
};
static const char *const CULL_MEANINGS[CULL_COUNT] = {
    [CULL_NONE] = "nothing skipped",
    [CULL_FRUSTUM] = "skipping what is out of view",
    [CULL_OCCLUSION] = "skipping what is hidden too",
    [CULL_HIZ] = "skipping what the device finds hidden",
};
static const char *const STATE_MEANINGS[STATE_COUNT] = {
    [STATE_SHARED] = "no change between draws",
    [STATE_UNIFORM] = "a transform for each draw",
    [STATE_BLOCK] = "a range of a uniform buffer for each draw",
    [STATE_TEXTURE] = "a texture for each material too",
    [STATE_PROGRAM] = "a program for each kind of material too",
};
static const char *const SORT_MEANINGS[SORT_COUNT] = {
    [SORT_DEPTH] = "nearest first",
    [SORT_STATE] = "sorted for the fewest changes",
};
static const char *const UPLOAD_MEANINGS[UPLOAD_COUNT] = {
    [UPLOAD_PERSISTENT] = "through a ring that stays mapped",
    [UPLOAD_SUBDATA] = "with glBufferSubData",
    [UPLOAD_ORPHAN] = "into fresh storage each time",
    [UPLOAD_MAP] = "by mapping each buffer",
};

// Where they differ for a model.
static const char *const MODEL_MEANINGS[SWITCH_COUNT][BATCH_COUNT] = {
    [SWITCH_BATCH] = {[BATCH_BUILDING] = "a draw for each object and material",
                      [BATCH_CHUNK] = "objects merged by place and material",
                      [BATCH_POOLED] = "a draw for each object and material, all from one buffer",
                      [BATCH_MULTIDRAW] = "a multi-draw for each texture, from one buffer",
                      [BATCH_INSTANCED] = "a draw for each distinct mesh and material",
                      [BATCH_INDIRECT] = "a multi-draw for each texture, which the device writes"},
    [SWITCH_DETAIL] = {[DETAIL_FULL] = "every triangle"},
    [SWITCH_STATE] = {[STATE_SHARED] = "no change between draws of one texture",
                      [STATE_TEXTURE] = "textures bound in order of depth too",
                      [STATE_PROGRAM] = "programs switched in order of depth too"},
};

const SwitchDesc SWITCHES[SWITCH_COUNT] = {
    {"merge", "how far wall segments are merged", MERGE_NAMES, MERGE_MEANINGS, MERGE_COUNT},
    {"batch", "what one draw call covers", BATCH_NAMES, BATCH_MEANINGS, BATCH_COUNT},
    {"detail", "how much of each thing is drawn", DETAIL_NAMES, DETAIL_MEANINGS, DETAIL_COUNT},
    {"cull", "what is left out", CULL_NAMES, CULL_MEANINGS, CULL_COUNT},
    {"state", "what is set between draws", STATE_NAMES, STATE_MEANINGS, STATE_COUNT},
    {"sort", "the order of the draws", SORT_NAMES, SORT_MEANINGS, SORT_COUNT},
    {"upload", "how meshes reach the device", UPLOAD_NAMES, UPLOAD_MEANINGS, UPLOAD_COUNT},
    {.name = "chunk", .subject = "the side of a square of the map, in cells of 3 m"},
};

int switch_value(const Strategy *strategy, Switch which) {
    const int values[SWITCH_COUNT] = {
        (int)strategy->merge,  (int)strategy->batch,           (int)strategy->detail,
        (int)strategy->cull,   (int)strategy->state,           (int)strategy->sort,
        (int)strategy->upload, strategy_chunk_cells(strategy),
    };
    return values[which];
}

void switch_set(Strategy *strategy, Switch which, int value) {
    int values[SWITCH_COUNT];
    for (Switch each = 0; each < SWITCH_COUNT; each++) {
        values[each] = each == which ? value : switch_value(strategy, each);
    }
    *strategy = (Strategy){
        .merge = (Merge)values[SWITCH_MERGE],
        .batch = (Batch)values[SWITCH_BATCH],
        .detail = (Detail)values[SWITCH_DETAIL],
        .cull = (Cull)values[SWITCH_CULL],
        .state = (DrawState)values[SWITCH_STATE],
        .sort = (DrawSort)values[SWITCH_SORT],
        .upload = (UploadMethod)values[SWITCH_UPLOAD],
        .chunk = values[SWITCH_CHUNK],
        .of_model = strategy->of_model,
    };
}

Label switch_text(const Strategy *strategy, Switch which) {
    Label label;
    int value = switch_value(strategy, which);
    if (SWITCHES[which].words) {
        snprintf(label.text, sizeof label.text, "%s", SWITCHES[which].words[value]);
    } else {
        snprintf(label.text, sizeof label.text, "%d", value);
    }
    return label;
}

Label switch_meaning(const Strategy *strategy, Switch which) {
    Label label;
    int value = switch_value(strategy, which);
    if (SWITCHES[which].meanings) {
        const char *own = strategy->of_model ? MODEL_MEANINGS[which][value] : NULL;
        snprintf(label.text, sizeof label.text, "%s", own ? own : SWITCHES[which].meanings[value]);
    } else {
        snprintf(label.text, sizeof label.text, "squares of %d m", value * CELL_METRES);
    }
    return label;
}

unsigned switches_differing(const Strategy *a, const Strategy *b) {
    unsigned switches = 0;
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        switches |= (unsigned)(switch_value(a, which) != switch_value(b, which)) << which;
    }
    return switches;
}

unsigned switches_named(const Strategy *strategy) {
    unsigned basic = (1U << BASIC_SWITCHES) - 1 - ((unsigned)strategy->of_model << SWITCH_MERGE);
    return switches_differing(strategy, &(Strategy){0}) | basic;
}

Label switches_label(const Strategy *strategy, unsigned switches) {
    Label label = {""};
    size_t length = 0;
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        bool basic = (int)which < BASIC_SWITCHES;
        if (switches >> which & 1) {
            length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%s%s%s",
                                       length ? " " : "", basic ? "" : SWITCHES[which].name,
                                       basic ? "" : "=", switch_text(strategy, which).text);
        }
    }
    return label;
}

Label switches_meaning(const Strategy *strategy, unsigned switches) {
    Label label = {""};
    size_t length = 0;
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        if (switches >> which & 1) {
            length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%s",
                                       length ? ", " : "", switch_meaning(strategy, which).text);
        }
    }
    return label;
}
