#include "camera/path_walls.h"

#include "building/interior.h"
#include "camera/aim.h"
#include "camera/path_track.h"

// The path is followed in straight steps.
enum { STEPS_A_SECOND = 30, MOST_STEPS = 100000, KEPT_INTERIORS = 8 };

typedef struct PathStep {
    const WallSearch *search;
    Vec3 from, to;
    double share; // of the step, up to the nearest wall so far; above 1 if there is none
    Lot lot;      // whose wall that is
    Interior interiors[KEPT_INTERIORS]; // of the buildings last met
    int met;
    Floor floor;
} PathStep;

// NULL when memory runs out.
static const Interior *interior_of(PathStep *step, const Building *building) {
    for (int i = 0; i < min_int(step->met, KEPT_INTERIORS); i++) {
        Building *known = &step->interiors[i].building;
        if (known->lot.x == building->lot.x && known->lot.z == building->lot.z &&
            known->revision == building->revision) {
            return &step->interiors[i];
        }
    }
    Interior *interior = &step->interiors[step->met % KEPT_INTERIORS];
    bool made = city_interior(step->search->city, building, interior);
    step->met = made ? step->met + 1 : 0;
    return made ? interior : NULL;
}

static bool try_building(void *context, const Building *building) {
    PathStep *step = context;
    Bounds bounds = building_bounds(building);
    const Interior *interior =
        min_real(step->from.y, step->to.y) <= bounds.max.y ? interior_of(step, building) : NULL;
    if (!interior) {
        return true;
    }
    BuildingSpace space = building_space(building);
    Vec3 from = point_from_world(&space, step->from), to = point_from_world(&space, step->to);
    int kept = interior_storeys_kept(interior, step->search->storeys);
    int last = min_int(interior_storey_at(interior, max_real(from.y, to.y)), kept - 1);
    for (int storey = interior_storey_at(interior, min_real(from.y, to.y));
         storey <= max_int(last, -1); storey++) {
        double share = interior_floor(interior, storey, &step->floor)
                           ? floor_barrier_distance(&step->floor, from, vec3_sub(to, from),
                                                    storey + 1 < kept || storey < 0)
                           : INFINITY;
        bool cut_away = storey < 0 && lerp(from.y, to.y, min_real(share, 1)) >=
                                          step->search->storeys * CELL_METRES;
        if (share < step->share && !cut_away) {
            step->share = share;
            step->lot = building->lot;
        }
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
    for (int i = 0; i < KEPT_INTERIORS; i++) {
        interior_free(&step.interiors[i]);
    }
    floor_free(&step.floor);
    return step.share <= 1;
}
