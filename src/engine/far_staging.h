// Requests for the far city's meshes, and then its draws from the answers.
#pragma once

#include "frame/frame.h"
#include "stream/request.h"
#include "view/selection.h"

// Zero is a valid start, and the memory is reused from frame to frame.
typedef struct FarStaging {
    size_t first_request; // the squares', then the casters', then those that were shown
    SeenSquareList shown, now_shown;
} FarStaging;

// A live frame also asks for what the last one showed, to be drawn where its own squares are late.
// Both are false when memory runs out.
bool stage_far_requests(FarStaging *staging, const Selection *selection, const FarPalette *palette,
                        bool live, RequestList *list);
bool stage_far_draws(FarStaging *staging, const Selection *selection, const RequestList *list,
                     Frame *frame);

void far_staging_free(FarStaging *staging);
