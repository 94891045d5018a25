#include "camera/path_walls.h"

#include "building/footprint.h"
#include "building/proxy.h"
#include "camera/aim.h"
#include "camera/path_track.h"

// The path is followed in straight steps, and a step through a plan in short strides.
enum { STEPS_A_SECOND = 30, MOST_STEPS = 100000 };
static const double STRIDE_METRES = 0.05;

typedef struct PathStep {
    const WallSearch *search;
    Vec3 from, to;
    double share; // of the step, up to the nearest wall so far; above 1 if there is none
    Lot lot;      // whose wall that is
    Plan plan;    // of the building last entered
    BuildingId planned;
} PathStep;

static int cell_at(double metres) {
    return (int)floor(metres / CELL_METRES);
}

// Whether the edge on one side of a cell stops a point that lies `along` it.
static bool edge_stops(const Plan *plan, Vec3 at, Facing side, double along) {
    int storey = cell_at(at.y);
    int column = 2 * cell_at(at.x) + 1 + facing_step_x(side);
    int row = 2 * cell_at(at.z) + 1 + facing_step_z(side);
    if (storey < 0 || storey >= plan->floors || column < 0 || column > 2 * plan->width || row < 0 ||
        row > 2 * plan->depth) {
        return false;
    }
    Edge edge = *plan_at(plan, storey, column, row);
    bool in_doorway = fabs(along - (cell_at(along) + 0.5) * CELL_METRES) < DOOR_WIDTH_CM / 200.0 &&
                      at.y - storey * CELL_METRES < DOOR_HEIGHT_CM / 100.0;
    return edge != EDGE_NONE && !(edge == EDGE_DOOR && in_doorway);
}

// In the building's own space, one axis at a time.
static bool stride_is_stopped(const Plan *plan, int storeys, Vec3 from, Vec3 to) {
    bool shown = cell_at(from.y) < storeys;
    if (shown && cell_at(from.x) != cell_at(to.x) &&
        edge_stops(plan, from, to.x > from.x ? FACING_POS_X : FACING_NEG_X, from.z)) {
        return true;
    }
    from.x = to.x;
    if (shown && cell_at(from.z) != cell_at(to.z) &&
        edge_stops(plan, from, to.z > from.z ? FACING_POS_Z : FACING_NEG_Z, from.x)) {
        return true;
    }
    int upper = cell_at(max_real(from.y, to.y));
    Cell above = plan_cell(plan, upper, cell_at(to.x), cell_at(to.z));
    Cell below = plan_cell(plan, upper - 1, cell_at(to.x), cell_at(to.z));
    bool stairwell = below == CELL_STAIRS && above != CELL_OUTSIDE;
    return cell_at(from.y) != cell_at(to.y) && upper < storeys && !stairwell &&
           (above != CELL_OUTSIDE || below != CELL_OUTSIDE);
}

// Narrows a range of the step's shares to those at which one coordinate is within limits.
static void clip(double from, double to, double low, double high, double shares[2]) {
    if (from == to) {
        shares[1] = from < low || from > high ? -1 : shares[1];
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    shares[0] = max_real(shares[0], min_real(a, b));
    shares[1] = min_real(shares[1], max_real(a, b));
}

static double share_to_plan_wall(PathStep *step, const Building *building) {
    BuildingSpace space = building_space(building);
    Vec3 from = point_from_world(&space, step->from), to = point_from_world(&space, step->to);
    double shares[2] = {0, 1};
    clip(from.x, to.x, -1, building->lot.width * CELL_METRES + 1, shares);
    clip(from.y, to.y, -1, building->lot.floors * CELL_METRES + 1, shares);
    clip(from.z, to.z, -1, building->lot.depth * CELL_METRES + 1, shares);
    if (shares[0] > shares[1]) {
        return INFINITY;
    }
    if (step->planned != building_id(building) || step->plan.floors == 0) {
        if (!city_plan(step->search->city, building, &step->plan)) {
            plan_free(&step->plan);
            return INFINITY;
        }
        step->planned = building_id(building);
    }
    double metres = vec3_length(vec3_sub(to, from)) * (shares[1] - shares[0]);
    int strides = 1 + (int)(metres / STRIDE_METRES);
    for (int i = 0; i < strides; i++) {
        double before = lerp(shares[0], shares[1], (double)i / strides);
        double after = lerp(shares[0], shares[1], (i + 1.0) / strides);
        if (stride_is_stopped(&step->plan, step->search->storeys, vec3_lerp(from, to, before),
                              vec3_lerp(from, to, after))) {
            return before;
        }
    }
    return INFINITY;
}

// Such a building has no inside.
static double share_to_footprint(const PathStep *step, const Building *building) {
    Vec3 corner = {building->lot.x * CELL_METRES, building_base(building),
                   building->lot.z * CELL_METRES};
    Vec3 way = vec3_sub(step->to, step->from);
    double share =
        footprint_ray_distance(building->footprint, vec3_sub(step->from, corner), vec3_unit(way)) /
        vec3_length(way);
    return share <= 1 && cell_at(step->from.y - corner.y + share * way.y) < step->search->storeys
               ? share
               : INFINITY;
}

static bool try_building(void *context, const Building *building) {
    PathStep *step = context;
    double share = building->footprint ? share_to_footprint(step, building)
                                       : share_to_plan_wall(step, building);
    if (share < step->share) {
        step->share = share;
        step->lot = building->lot;
    }
    return true;
}

bool path_crosses_wall(const WallSearch *search, WallCrossing *crossing) {
    const Path *path = search->path;
    double start = max_real(search->start, path->items[0].time);
    double end = min_real(search->end, path->items[path->count - 1].time);
    int steps = (int)clamp_real(ceil((end - start) * STEPS_A_SECOND), 0, MOST_STEPS);
    double top = city_square_bounds(search->city, whole_city(city_options(search->city))).max.y;
    PathStep step = {search, .to = path_eye(path, start), .share = INFINITY};
    for (int i = 0; i < steps && step.share > 1; i++) {
        step.from = step.to;
        step.to = path_eye(path, lerp(start, end, (i + 1.0) / steps));
        // A longer step is a cut, and would lay out all the city under it.
        double length = vec3_length(vec3_sub(step.to, step.from));
        if (length > 0 && length < TILE_CELLS * CELL_METRES &&
            min_real(step.from.y, step.to.y) <= top) {
            city_visit_area(search->city, strip_between(step.from, step.to, 1), try_building,
                            &step);
        }
        if (step.share <= 1) {
            *crossing = (WallCrossing){lerp(start, end, (i + step.share) / steps),
                                       vec3_lerp(step.from, step.to, step.share), step.lot};
        }
    }
    plan_free(&step.plan);
    return step.share <= 1;
}
