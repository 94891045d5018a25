// How furniture answers a visitor: doors open, and what stands is in the way.
#include "furniture/furnishing.h"

static const double OPENS_FROM = 2.6, OPEN_BY = 1.4; // metres from a door
// Inside a lift, metres from its middle towards its doors.
static const double LIFT_OPENS_FROM = 0.1, LIFT_OPEN_BY = 0.45;

bool shut_in_lift(const Furnishing *furnishing, PointXZ visitor) {
    return furnishing->has_lift && floor_rect_distance(&furnishing->lift, visitor) == 0 &&
           floor_rect_own(&furnishing->lift, visitor).z <= LIFT_OPENS_FROM;
}

double door_openness(const Furnishing *furnishing, const Furniture *piece, PointXZ visitor) {
    if (piece->kind == FURNITURE_DOOR) {
        return smoothstep(OPENS_FROM, OPEN_BY, xz_length(xz_sub(visitor, piece->place.middle)));
    }
    if (piece->kind != FURNITURE_LIFT_DOOR) {
        return 0;
    }
    const FloorRect *car = &furnishing->lift;
    return smoothstep(LIFT_OPENS_FROM, LIFT_OPEN_BY, floor_rect_own(car, visitor).z) *
           smoothstep(OPENS_FROM, OPEN_BY, floor_rect_distance(car, visitor));
}

static FloorRect opened(const Furniture *piece, double openness) {
    FloorRect leaf = piece->place;
    if (piece->kind == FURNITURE_LIFT_DOOR) {
        leaf.middle = floor_rect_point(&leaf, -1.9 * leaf.half_width * openness, 0);
    } else if (openness > 0) {
        PointXZ hinge = floor_rect_point(&leaf, -leaf.half_width, 0);
        double angle = openness * PI / 2;
        leaf.front = xz_step(xz_step((PointXZ){0, 0}, leaf.front, cos(angle)), xz_left(leaf.front),
                             -sin(angle));
        leaf.middle = xz_step(hinge, xz_left(leaf.front), leaf.half_width);
    }
    return leaf;
}

ModelInstance furniture_instance(const Furniture *piece, double openness,
                                 const BuildingSpace *space, double floor_level) {
    const FurnitureInfo *info = &FURNITURE[piece->kind];
    FloorRect place = opened(piece, openness);
    Vec3 front = direction_to_world(space, (Vec3){place.front.x, 0, place.front.z});
    double y = floor_level + (info->mount == MOUNT_CEILING ? piece->top : piece->bottom);
    Affine transform = {
        vec3_scale((Vec3){front.z, 0, -front.x}, 200 * place.half_width / info->width),
        {0, 100 * (piece->top - piece->bottom) / info->height, 0},
        vec3_scale(front, 200 * place.half_depth / info->depth),
        point_to_world(space, (Vec3){place.middle.x, y, place.middle.z})};
    return (ModelInstance){furniture_models(), piece->kind, transform,
                           .tint = {piece->tint[0], piece->tint[1], piece->tint[2]},
                           .indoors = true};
}

// By the shortest way.
static bool push_out_of(const FloorRect *rect, PointXZ *centre, double radius) {
    PointXZ own = floor_rect_own(rect, *centre);
    PointXZ beyond = {fabs(own.x) - rect->half_width, fabs(own.z) - rect->half_depth};
    PointXZ away = xz_max(beyond, (PointXZ){0, 0});
    if (xz_dot(away, away) > radius * radius - 1e-6) {
        return false;
    }
    double distance = xz_length(away);
    PointXZ way =
        distance > 0 ? xz_unit(away) : (PointXZ){beyond.x > beyond.z, beyond.x <= beyond.z};
    double shift = radius - (distance > 0 ? distance : max_real(beyond.x, beyond.z));
    *centre = floor_rect_point(rect, own.x + copysign(way.x * shift, own.x),
                               own.z + copysign(way.z * shift, own.z));
    return true;
}

static bool push_out_of_car(const FloorRect *car, PointXZ *centre, double radius) {
    const double half = LIFT_CM / 200.0, thin = LIFT_WALL_CM / 200.0;
    const double jamb = (LIFT_CM - LIFT_DOORWAY_CM) / 400.0;
    FloorRect back = {floor_rect_point(car, 0, thin - half), car->front, half, thin};
    bool pushed = push_out_of(&back, centre, radius);
    for (int side = -1; side <= 1; side += 2) {
        FloorRect flank = {floor_rect_point(car, side * (half - thin), 0), car->front, thin, half};
        FloorRect front = {floor_rect_point(car, side * (half - jamb), half - thin), car->front,
                           jamb, thin};
        pushed |= push_out_of(&flank, centre, radius);
        pushed |= push_out_of(&front, centre, radius);
    }
    return pushed;
}

bool furnishing_push_out(const Furnishing *furnishing, PointXZ *centre, double radius) {
    bool pushed = furnishing->has_lift && push_out_of_car(&furnishing->lift, centre, radius);
    for (size_t i = 0; i < furnishing->pieces.count; i++) {
        const Furniture *piece = &furnishing->pieces.items[i];
        pushed |= FURNITURE[piece->kind].mount == MOUNT_STANDING &&
                  push_out_of(&piece->place, centre, radius);
    }
    return pushed;
}
