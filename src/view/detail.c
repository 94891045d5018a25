#include "view/detail.h"

// Pixels that a cell covers where each form ends.
static const double SHELL_PIXELS = 11;        // a reveal is half a pixel deep
static const double OPEN_INTERIOR_PIXELS = 3; // a room seen from above is a few pixels wide
static const double CLOSE_GROUND_PIXELS = 10; // a lamp post is half a pixel wide
static const double BOX_PIXELS = 1.8;         // a window is smaller than a pixel
static const double GREEN_PIXELS = 0.3;       // a park is a pixel or two wide
static const double SLAB_PIXELS = 0.02;       // a building is a fifth of a pixel wide

// Towards the horizon, slabs also take over where all the roofs of a tile share this many pixels.
static const double SLAB_TILE_AREA = 4;

static double slabs_start(const Viewpoint *viewpoint, const City *city) {
    double focal = viewpoint->cull_lens.focal;
    double roofs = city_ceiling(city, &(Appearing){0});
    double height = max_real(viewpoint->detail_eye.y - roofs, roofs);
    double tile = TILE_CELLS * CELL_METRES * focal;
    return min_real(focal * CELL_METRES / SLAB_PIXELS, cbrt(tile * tile * height / SLAB_TILE_AREA));
}

DetailRanges detail_ranges(const Viewpoint *viewpoint, const City *city) {
    double one_pixel = viewpoint->cull_lens.focal * CELL_METRES;
    // Multisampling sees half a pixel, and the far layer has none.
    double sharpness = viewpoint->settings->quality == QUALITY_HIGH ? 2 : 1;
    return (DetailRanges){
        .shells = one_pixel / SHELL_PIXELS * sharpness,
        .open_interiors = one_pixel / OPEN_INTERIOR_PIXELS,
        .close_ground = one_pixel / CLOSE_GROUND_PIXELS * sharpness,
        .boxes = one_pixel / BOX_PIXELS * sharpness,
        .far = {one_pixel / GREEN_PIXELS, slabs_start(viewpoint, city)},
    };
}

static bool lot_covers(const Lot *lot, const int cell[2]) {
    return cell[0] >= lot->x && cell[0] < lot->x + lot->width && cell[1] >= lot->z &&
           cell[1] < lot->z + lot->depth;
}

void choose_detail(VisibleBuilding *seen, const Viewpoint *viewpoint, const DetailRanges *ranges) {
    const Building *building = seen->building;
    const DrawSettings *settings = viewpoint->settings;
    bool singled_out = viewpoint->cutaway_cell && settings->cutaway != NO_CUTAWAY &&
                       lot_covers(&building->lot, viewpoint->cutaway_cell);
    int limit = singled_out ? settings->cutaway + 1 : common_storey_limit(viewpoint);
    seen->storey_limit = limit <= building->lot.floors ? limit : 0;
    seen->singled_out = singled_out;
    seen->own_mesh = true;
    seen->detail = settings->strategy.detail;
    if (seen->detail != DETAIL_AUTO) {
        return;
    }

    // Glass is opaque from outside, so rooms show only from within, from above a cut, or through
    // the gaps that an edit can leave.
    double distance = bounds_distance(&seen->bounds, viewpoint->detail_eye);
    bool inside = bounds_distance(&seen->bounds, viewpoint->cull_lens.eye) < 0.5;
    bool open = seen->storey_limit > 0 || building->edited;
    if (inside || singled_out || (open && distance < ranges->open_interiors)) {
        seen->detail = DETAIL_FULL;
    } else if (distance < ranges->shells || building->edited) {
        seen->detail = DETAIL_SHELL;
    } else {
        seen->own_mesh = false;
    }
}
