// Between the view and the stream: orders for the meshes of a selection, and then the frame's
// draws from the answers.
#pragma once

#include "frame/frame.h"
#include "stream/order.h"
#include "view/selection.h"

// The orders that one tile's draws wait for, as indices into the book.
typedef struct TileOrders {
    size_t boxes, ground;
} TileOrders;

// Zero is a valid start, and the memory is reused from frame to frame.
typedef struct Staging {
    OrderBook book;
    ARRAY(size_t) sighting_orders;
    ARRAY(TileOrders) tile_orders, caster_orders;
} Staging;

// With `stand_ins`, every tile's boxes are ordered too, to be drawn for any mesh that is late.
// Both are false when memory runs out.
bool stage_orders(Staging *staging, const Selection *selection, const Viewpoint *viewpoint,
                  bool stand_ins);

// Counts the buildings drawn.
bool stage_draws(const Staging *staging, const Selection *selection, Frame *frame,
                 uint64_t *buildings);

void staging_free(Staging *staging);
