// As staging.h, for a model that stands in for the city.
#pragma once

#include "stream/request.h"
#include "view/scene_selection.h"

// Zero is a valid start, and the memory is reused from frame to frame.
typedef struct SceneStaging {
    SceneBatches shown, casting;
    SceneSelection picture, shadows;
} SceneStaging;

// Fills the frame's draws of the scene, with a request for each. `lacking` has a bit for each
// cascade that must be drawn. Counts the parts in the picture. False when memory runs out.
bool stage_scene_requests(SceneStaging *staging, const ModelScene *scene, unsigned lacking,
                          RequestList *list, Frame *frame, uint64_t *parts);

// Gives those draws their meshes, once all are built.
void stage_scene_draws(const RequestList *list, Frame *frame);

void scene_staging_free(SceneStaging *staging);
