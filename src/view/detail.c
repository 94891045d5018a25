#include "view/detail.h"

#include "frame/far_layer.h"

// Pixels that a cell covers where each form ends.
static const double SHELL_PIXELS = 10;        // a reveal is half a pixel deep
static const double OPEN_INTERIOR_PIXELS = 3; // a room seen from above is a few pixels wide
static const double CLOSE_GROUND_PIXELS = 7;  // a lamp post is a third of a pixel wide
static const double BOX_PIXELS = 1.8;         // a window is smaller than a pixel

DetailRanges detail_ranges(const Viewpoint *viewpoint) {
    double one_pixel = viewpoint->cull_lens.focal * CELL_METRES;
    // Multisampling sees half a pixel, and the far layer has none.
    double sharpness = viewpoint->settings->quality == QUALITY_HIGH ? 2 : 1;
    return (DetailRanges){
        .shells = one_pixel / SHELL_PIXELS * sharpness,
        .open_interiors = one_pixel / OPEN_INTERIOR_PIXELS,
        .close_ground = one_pixel / CLOSE_GROUND_PIXELS * sharpness,
        .boxes = one_pixel / BOX_PIXELS * sharpness,
        .greens = one_pixel / GREENS_END_PIXELS,
        .far_buildings = one_pixel / SLAB_PIXELS,
    };
}

static bool lot_covers(const Lot *lot, const int cell[2]) {
    return cell[0] >= lot->x && cell[0] < lot->x + lot->width && cell[1] >= lot->z &&
           cell[1] < lot->z + lot->depth;
}

void choose_detail(Sighting *sighting, const Viewpoint *viewpoint, const DetailRanges *ranges) {
    const Building *building = sighting->building;
    const DrawSettings *settings = viewpoint->settings;
    bool singled_out = viewpoint->cutaway_cell && settings->cutaway != NO_CUTAWAY &&
                       lot_covers(&building->lot, viewpoint->cutaway_cell);
    int limit = singled_out ? settings->cutaway + 1 : common_storey_limit(viewpoint);
    sighting->storey_limit = limit <= building->lot.floors ? limit : 0;
    sighting->singled_out = singled_out;
    sighting->own_mesh = true;
    sighting->detail = settings->strategy.detail;
    if (sighting->detail != DETAIL_AUTO) {
        return;
    }

    // Glass is opaque from outside, so rooms show only from within, from above a cut, or through
    // the gaps that an edit can leave.
    double distance = bounds_distance(&sighting->bounds, viewpoint->detail_eye);
    bool inside = bounds_distance(&sighting->bounds, viewpoint->cull_lens.eye) < 0.5;
    bool open = sighting->storey_limit > 0 || building->edited;
    if (inside || singled_out || (open && distance < ranges->open_interiors)) {
        sighting->detail = DETAIL_FULL;
    } else if (distance < ranges->shells || building->edited) {
        sighting->detail = DETAIL_SHELL;
    } else {
        sighting->own_mesh = false;
    }
}
