// Where avenues lie along one axis of a city that is `size` cells long.
#pragma once

#include "base/numbers.h"
#include "layout/lot_layout.h"

#include <math.h>

// The avenues that cross the axis. The city's edge may clip the last.
static inline int avenue_count(const CityOptions *options, int size) {
    if (options->district == 0 || options->avenue == 0) {
        return 0;
    }
    return (size + options->avenue - 1) / district_grid(options).pitch;
}

// The middle of the avenue nearest to a position, both in metres. There must be an avenue.
static inline double nearest_avenue(const CityOptions *options, int size, double position) {
    int pitch = district_grid(options).pitch;
    double first = options->district + options->avenue / 2.0;
    double index = clamp_real((position / CELL_METRES - first) / pitch + 0.5 - 1e-9, 0,
                              avenue_count(options, size) - 1);
    return (first + floor(index) * pitch) * CELL_METRES;
}
