#include "base/numbers.h"
#include "mesh/pieces.h"

#include <math.h>

// Measured on storeys of 12 to 4,096 rooms.
enum { USUAL_ROOMS = 12, TRIANGLES_A_ROOM = 12, TRIANGLES_A_DRAWN_EDGE = 10 };
static const double TRIANGLES_A_PARTITION[MERGE_COUNT] = {
    [MERGE_NONE] = 5, [MERGE_RUNS] = 4, [MERGE_FULL] = 2};

// Edges lie where the row and the column differ in parity, which is at every other byte.
static size_t count_walls(const Plan *plan, int floors) {
    size_t walls = 0;
    for (int storey = 0; storey < floors; storey++) {
        const uint8_t *grid = plan_at(plan, storey, 0, 0);
        for (size_t i = 1; i < plan_storey_size(plan); i += 2) {
            walls += grid[i] != EDGE_NONE;
        }
    }
    return walls;
}

size_t estimate_crowding(const Building *building, const MeshOptions *options, Range rooms) {
    Lot lot = building->lot;
    if (options->detail != DETAIL_FULL || building->footprint) {
        return 0;
    }
    int floors =
        options->storey_limit > 0 ? min_int(options->storey_limit, lot.floors) : lot.floors;
    if (building->edited) {
        size_t usual = (size_t)floors * 4 * (size_t)(lot.width + lot.depth);
        size_t walls = count_walls(building->edited, min_int(floors, building->edited->floors));
        return (walls - min_size(usual, walls)) * TRIANGLES_A_DRAWN_EDGE;
    }
    double cells = lot.width * lot.depth;
    double count = max_real(min_real((rooms.min + rooms.max) / 2.0, cells), USUAL_ROOMS);
    double partitions = 2 * sqrt(cells) * (sqrt(count) - sqrt(USUAL_ROOMS));
    return (size_t)(floors * (TRIANGLES_A_PARTITION[options->merge] * partitions +
                              TRIANGLES_A_ROOM * (count - USUAL_ROOMS)));
}
