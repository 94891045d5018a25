#include "camera/visit.h"

static const double STOREY_SECONDS = 0.4, EXPRESS_SECONDS = 0.08;

static PointXZ own_place(const StoreyVisit *visit, Vec3 feet) {
    Vec3 own = point_from_world(&visit->space, feet);
    return (PointXZ){own.x, own.z};
}

bool visit_enter(StoreyVisit *visit, const Interior *interior, uint64_t key, int storey) {
    bool made = (visit->key == key && visit->storey.floor.storey == storey) ||
                furnished_floor_make(interior, storey, &visit->storey);
    visit->interior = made ? interior : NULL;
    visit->key = made ? key : 0;
    visit->space = building_space(&interior->building);
    return made;
}

bool visit_is_in_lift(const StoreyVisit *visit, Vec3 feet) {
    return visit->interior && shut_in_lift(&visit->storey.furnishing, own_place(visit, feet));
}

bool visit_ride_lift(StoreyVisit *visit, Steering steering, double seconds, Vec3 *feet,
                     double *turn) {
    bool called = steering.up != 0 && visit_is_in_lift(visit, *feet);
    visit->lift_wait = called ? visit->lift_wait - seconds : 0;
    if (!called || visit->lift_wait > 0) {
        return true;
    }
    visit->lift_wait = steering.fast ? EXPRESS_SECONDS : STOREY_SECONDS;
    const Interior *interior = visit->interior;
    const Furnishing *furnishing = &visit->storey.furnishing;
    FloorRect left = furnishing->lift;
    int start = visit->storey.floor.storey, step = steering.up > 0 ? 1 : -1;
    for (int storey = start + step; storey >= 0 && storey < interior->storeys; storey += step) {
        if (!visit_enter(visit, interior, visit->key, storey)) {
            return false;
        }
        if (furnishing->has_lift) {
            PointXZ in_car = floor_rect_own(&left, own_place(visit, *feet));
            PointXZ place = floor_rect_point(&furnishing->lift, in_car.x, in_car.z);
            PointXZ front = furnishing->lift.front;
            *feet =
                point_to_world(&visit->space, (Vec3){place.x, visit->storey.floor.level, place.z});
            *turn -= atan2(xz_dot(front, xz_left(left.front)), xz_dot(front, left.front));
            return true;
        }
    }
    return visit_enter(visit, interior, visit->key, start);
}

bool visit_push_out(const StoreyVisit *visit, double radius, Vec3 *feet) {
    PointXZ place = own_place(visit, *feet);
    if (!visit->interior || !furnishing_push_out(&visit->storey.furnishing, &place, radius)) {
        return false;
    }
    Vec3 moved = point_to_world(&visit->space, (Vec3){place.x, 0, place.z});
    *feet = (Vec3){moved.x, feet->y, moved.z};
    return true;
}
