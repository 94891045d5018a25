// Between the view and the stream: requests for the meshes of a selection, and then the frame's
// draws from the answers.
#pragma once

#include "city/additions.h"
#include "frame/frame.h"
#include "stream/request.h"
#include "view/selection.h"

// The requests that one tile's draws wait for, as indices into the list.
typedef struct TileRequests {
    size_t whole, boxes, fine_ground, coarse_ground;
} TileRequests;

// Zero is a valid start, and the memory is reused from frame to frame.
typedef struct Staging {
    RequestList list;
    ARRAY(size_t) building_requests;
    ARRAY(TileRequests) tile_requests, caster_requests;
} Staging;

// With `stand_ins`, every tile's boxes are ordered too, to be drawn for any mesh that is late.
// Both are false when memory runs out.
bool stage_requests(Staging *staging, const Selection *selection, const Viewpoint *viewpoint,
                    bool stand_ins);

// Counts the buildings drawn.
bool stage_draws(const Staging *staging, const Selection *selection, Frame *frame,
                 uint64_t *buildings);

void staging_free(Staging *staging);

// Offers the frame every object of the models that the user added. `horizon` may be NULL. False
// when memory runs out.
bool stage_added_models(const City *city, const Horizon *horizon, Frame *frame);
