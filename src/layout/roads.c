#include "layout/roads.h"

#include "kit/units.h"
#include "layout/lot_layout.h"

Road avenue_road(AvenueStretch stretch) {
    enum { FOUR_LANES = FOUR_LANES_CM / 100, TWO_LANES = FOUR_LANES / 2 }; // metres
    double y = -KERB_CM / 100.0;
    uint8_t lanes = stretch.width >= FOUR_LANES ? 2 : stretch.width >= TWO_LANES;
    Vec3 from = {stretch.from, y, stretch.middle}, to = {stretch.to, y, stretch.middle};
    return (Road){stretch.along_z ? (Vec3){from.z, y, from.x} : from,
                  stretch.along_z ? (Vec3){to.z, y, to.x} : to,
                  stretch.width,
                  {lanes, lanes},
                  .rank = BUSIEST_ROAD};
}

bool visit_avenues(const CityOptions *options, CellRect cells, AvenueVisitor visit, void *context) {
    if (options->district == 0 || options->avenue == 0) {
        return true;
    }
    int pitch = district_grid(options).pitch;
    double half = options->avenue / 2.0;
    for (int axis = 0; axis < 2; axis++) {
        for (int j = cells.z / pitch; j <= (cells.z + cells.depth + options->avenue) / pitch; j++) {
            for (int i = cells.x / pitch; i <= (cells.x + cells.width + options->avenue) / pitch;
                 i++) {
                int along = axis ? j : i, across = axis ? i : j;
                AvenueStretch stretch = {axis, ((across + 1) * pitch - half) * CELL_METRES,
                                         options->avenue * CELL_METRES,
                                         (along * pitch - half) * CELL_METRES,
                                         ((along + 1) * pitch - half) * CELL_METRES};
                if (along * pitch < (axis ? options->depth : options->width) &&
                    (across + 1) * pitch <= (axis ? options->width : options->depth) &&
                    !visit(context, i, j, stretch)) {
                    return false;
                }
            }
        }
    }
    return true;
}
