// What a frame may show of the streets, for traffic and street life alike.
#pragma once

#include "city/city.h"
#include "frame/frame.h"
#include "view/horizon.h"

typedef struct TrafficView {
    const City *city;
    const Horizon *horizon; // may be NULL
    bool live;              // plan only a little, and leave the rest for later frames
} TrafficView;

static inline bool shows_traffic(const Frame *frame) {
    return frame->settings.traffic > 0 && frame->settings.shade == SHADE_LIT;
}

// Within `range` metres, in the frustum and not hidden.
bool is_in_sight(const TrafficView *view, const Frame *frame, const Bounds *bounds, double range);

// The same for heights that count from the terrain, as a course's do. `margin` is for the ground;
// vehicles are low.
bool may_show(const TrafficView *view, const Frame *frame, Bounds bounds, double margin,
              double range);

// Differs with one of the city's epochs, and whenever it is edited in or near the cells.
uint64_t traffic_revision(const City *city, uint64_t epoch, CellRect cells);

// Along an axis of `size` cells. The first two are metres.
static inline Range cells_within(double middle, double reach, int size) {
    return (Range){(int)clamp_real((middle - reach) / CELL_METRES, 0, size),
                   (int)clamp_real((middle + reach) / CELL_METRES, -1, size - 1)};
}
