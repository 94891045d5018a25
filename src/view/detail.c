#include "view/detail.h"

#include "building/interior.h"

// Pixels that a cell covers where each form ends.
static const double SHELL_PIXELS = 11;        // a reveal is half a pixel deep
static const double OPEN_INTERIOR_PIXELS = 3; // a room seen from above is a few pixels wide
static const double CLOSE_GROUND_PIXELS = 10; // a lamp post is half a pixel wide
static const double BOX_PIXELS = 1.8;         // a window is smaller than a pixel

// The processor handles near buildings one by one, so the ranges grow with the picture only up to
// these heights. The device's far boxes lack nothing but textures and doors, and take over early.
static const double MOST_ROWS = 1440, MOST_BOX_ROWS = 720;

// Where a cell covers one pixel, were the picture this high.
static double one_pixel_range(const Lens *lens, double rows) {
    return CELL_METRES * rows / (2 * lens->half_height);
}

DetailRanges detail_ranges(const Viewpoint *viewpoint) {
    const Lens *lens = &viewpoint->cull_lens;
    double height = 2 * lens->half_height * lens->focal; // of the whole, if this is a part
    bool multisampled = QUALITIES[viewpoint->settings->quality].multisampled;
    double rows = height * (multisampled ? 2 : 1); // which sees half a pixel
    double most_rows = MOST_ROWS * lens->range_gain;
    double most_box_rows = viewpoint->ray_casts ? rows : MOST_BOX_ROWS * lens->range_gain;
    double sharp = one_pixel_range(lens, min_real(rows, most_rows));
    double boxes = one_pixel_range(lens, min_real(rows, most_box_rows));
    return (DetailRanges){
        .shells = sharp / SHELL_PIXELS,
        // Real footprints have many more walls, so below `high` their shells end with their trim.
        .footprint_shells = multisampled ? sharp / SHELL_PIXELS : trim_range(lens) + 2,
        .open_interiors = one_pixel_range(lens, min_real(height, most_rows)) / OPEN_INTERIOR_PIXELS,
        .close_ground = sharp / CLOSE_GROUND_PIXELS,
        .boxes = boxes / BOX_PIXELS,
        .ground = max_real(sharp, boxes) / BOX_PIXELS,
    };
}

// A small, turned lot may cover no cell's middle, so its corner names it too.
static bool lot_covers(const Building *building, const int cell[2]) {
    if (building->lot.x == cell[0] && building->lot.z == cell[1]) {
        return true;
    }
    BuildingSpace space = building_space(building);
    Vec3 own = point_from_world(
        &space, (Vec3){(cell[0] + 0.5) * CELL_METRES, 0, (cell[1] + 0.5) * CELL_METRES});
    return own.x >= 0 && own.x < building->lot.width * CELL_METRES && own.z >= 0 &&
           own.z < building->lot.depth * CELL_METRES;
}

// In metres. Stairs may lead on to a part above or below.
static const double DOOR_SIGHT = 3.2, WALL_SIGHT = 0.05, STAIRS_SIGHT = 12;

static bool is_visited(const VisibleBuilding *seen, Vec3 eye) {
    const Building *building = seen->building;
    const Footprint *footprint = building->footprint;
    if (seen->distance >= (footprint ? STAIRS_SIGHT : DOOR_SIGHT)) {
        return false;
    }
    BuildingSpace space = building_space(building);
    Vec3 own = point_from_world(&space, eye);
    if (!footprint) {
        const Massing *massing = &building->massing;
        Vec3 door = {(massing->entrance_x + 0.5 + 0.5 * facing_step_x(massing->entrance_facing)) *
                         CELL_METRES,
                     1,
                     (massing->entrance_z + 0.5 + 0.5 * facing_step_z(massing->entrance_facing)) *
                         CELL_METRES};
        return seen->distance < 0.5 ||
               (building->look.furnished &&
                (building->edited || vec3_length(vec3_sub(own, door)) < DOOR_SIGHT));
    }
    if (footprint->entrance_edge != NO_EDGE) {
        PointXZ place = entrance_point(footprint);
        Stack stack = footprint_stack(footprint, &STYLES[building->look.style]);
        Vec3 door = {place.x, stack_level(&stack, footprint->entrance_storey) + 1, place.z};
        if (vec3_length(vec3_sub(own, door)) < DOOR_SIGHT) {
            return true;
        }
    }
    return polygon_clearance(&footprint->polygon, (PointXZ){100 * own.x, 100 * own.z}) >
           -100 * WALL_SIGHT;
}

// The storeys near the eye, and those that show under a cut.
static Span rooms_in_sight(const VisibleBuilding *seen, Vec3 eye) {
    enum { ABOUT_THE_EYE = 2, UNDER_A_CUT = 2 };
    RoomLevels levels = room_levels(seen->building);
    int top = min_int(stack_cut(&levels.stack, seen->storey_limit), levels.stack.storeys.end) -
              levels.first_row;
    double above =
        eye.y - building_base(seen->building) - stack_level(&levels.stack, levels.first_row);
    int own = seen->visited
                  ? (int)clamp_real(100 * above / levels.stack.storey_cm, 0, max_int(top, 0))
                  : top;
    int first = max_int(own - (seen->visited ? ABOUT_THE_EYE : UNDER_A_CUT), 0);
    return (Span){
        first,
        max_int(seen->storey_limit > 0 ? top : min_int(own + ABOUT_THE_EYE + 1, top), first + 1)};
}

// The same for a plan, all of which is meshed at once. So the span moves in steps of some storeys.
static Span finishes_in_sight(const VisibleBuilding *seen, Vec3 eye) {
    enum { STEP = 4, MARGIN = 2 };
    if (building_has_gaps(seen->building) || !seen->building->look.furnished) {
        return (Span){0, 0};
    }
    double above = (eye.y - building_base(seen->building)) / CELL_METRES;
    int own =
        seen->visited ? (int)clamp_real(above, 0, MAX_FLOORS) / STEP * STEP : seen->storey_limit;
    own = seen->storey_limit > 0 ? min_int(own, seen->storey_limit) : own;
    return (Span){max_int(own - MARGIN, 0), max_int(own + STEP + MARGIN, seen->storey_limit)};
}

void choose_detail(VisibleBuilding *seen, const Viewpoint *viewpoint, const DetailRanges *ranges) {
    const Building *building = seen->building;
    const DrawSettings *settings = viewpoint->settings;
    bool singled_out = viewpoint->cutaway_cell && settings->cutaway != NO_CUTAWAY &&
                       lot_covers(building, viewpoint->cutaway_cell);
    int limit = singled_out ? settings->cutaway + 1 : common_storey_limit(viewpoint);
    seen->storey_limit = limit <= building->lot.floors ? limit : 0;
    seen->singled_out = singled_out;
    seen->own_mesh = !meshes_whole_tiles(viewpoint);
    seen->bare = false;
    seen->visited = is_visited(seen, viewpoint->cull_lens.eye);
    seen->inside = (Span){0, 0};
    seen->detail = settings->strategy.detail;
    if (seen->detail != DETAIL_AUTO) {
        return;
    }

    // Glass is opaque from outside, so rooms show only from within, from above a cut, or through
    // the gaps that an edit can leave.
    double distance = bounds_distance(&seen->bounds, viewpoint->detail_eye);
    bool open = distance < ranges->open_interiors &&
                (seen->storey_limit > 0 || building_has_gaps(building));
    if (seen->visited || singled_out || open) {
        seen->detail = DETAIL_FULL;
        seen->inside = (building->footprint ? rooms_in_sight
                                            : finishes_in_sight)(seen, viewpoint->cull_lens.eye);
    } else if (distance < (building->footprint ? ranges->footprint_shells : ranges->shells)) {
        seen->detail = DETAIL_SHELL;
        seen->bare = building->look.ornate &&
                     min_real(distance, seen->distance) > trim_range(&viewpoint->cull_lens) + 1;
    } else {
        seen->own_mesh = false;
    }
}
