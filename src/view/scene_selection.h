// Which of a scene's batches one pass draws, how finely, and in which order.
#pragma once

#include "frame/frame.h"
#include "view/scene_batches.h"

enum { MIXED_LEVELS = -1 };

typedef struct SeenBatch {
    uint32_t batch;
    int level; // of detail; with MIXED_LEVELS, each part has its own in SceneSelection.levels
    // The instances to draw, as a stretch of Frame.box_parts, or none for all of them.
    uint32_t first_instance, instance_count;
} SeenBatch;

// Zero is a valid start, and the memory is reused.
typedef struct SceneSelection {
    ARRAY(SeenBatch) seen;
    ARRAY(uint64_t) order, spare; // the low half of a word counts in `seen`
    ARRAY(uint8_t) levels;        // for each of the table's parts
} SceneSelection;

// `pass` is SCENE_PICTURE or a cascade. False when memory runs out.
bool select_scene(SceneSelection *selection, const ModelScene *scene, const SceneBatches *table,
                  int pass, Frame *frame);

void scene_selection_free(SceneSelection *selection);
