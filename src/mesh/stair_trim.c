// What carries and guards stairs. Each flight lies between two strings, and the half landing rests
// on a wall or on posts.
#include "mesh/floor_faces.h"

// In metres.
static const double RAIL_HEIGHT = 0.92, BALUSTER_SPACING = 0.36, STRING_WIDTH = 0.06;

typedef struct StairFrame {
    const FloorMesher *mesher;
    const FloorStairs *stairs;
    double left, right, back; // the middles of the outer strings
    double turn;              // where the flights meet the half landing
} StairFrame;

static Vec3 stair_point(const StairFrame *frame, double in, double across, double y) {
    return at_height(stairs_place(frame->stairs, in, across), y);
}

static bool is_walled(const StairFrame *frame, double in, double across) {
    const FloorStairs *stairs = frame->stairs;
    return stairs->room != NO_ROOM && room_clearance(frame->mesher->floor, stairs->room,
                                                     stairs_place(stairs, in, across)) < 0.2;
}

// It has four sides and, if it is stout, a top.
static void add_post(const StairFrame *frame, Vec3 foot, double height, double width,
                     Material material) {
    PointXZ side = frame->stairs->in, middle = {foot.x, foot.z};
    for (int i = 0; i < 4; i++, side = xz_left(side)) {
        PointXZ face = xz_step(middle, xz_left(side), width / 2);
        PointXZ from = xz_step(face, side, -width / 2), to = xz_step(face, side, width / 2);
        add_upright_face(frame->mesher, from, to, foot.y, foot.y + height, material);
        if (i == 0 && width > 0.03) {
            add_level_face(frame->mesher, to, from, width, foot.y + height, true, material);
        }
    }
}

// A handrail on balusters, between two points of the walking surface.
static void add_railing(const StairFrame *frame, Vec3 from, Vec3 to) {
    add_beam(frame->mesher, from, to,
             (Beam){0.04, RAIL_HEIGHT - 0.05, RAIL_HEIGHT, MATERIAL_FLOOR});
    int gaps = max_int((int)(hypot(to.x - from.x, to.z - from.z) / BALUSTER_SPACING), 1);
    for (int i = 0; i <= gaps; i++) {
        bool newel = i == 0 || i == gaps;
        add_post(frame, vec3_lerp(from, to, (double)i / gaps), RAIL_HEIGHT + (newel ? 0.06 : -0.02),
                 newel ? 0.06 : 0.02, newel ? MATERIAL_FLOOR : MATERIAL_CEILING);
    }
}

// Along one side of a flight, from the height of its landing to that of the half landing.
static void add_flight_side(const StairFrame *frame, double across, double near_y, double far_y) {
    const FloorStairs *stairs = frame->stairs;
    double riser = fabs(far_y - near_y) / stairs->steps;
    Vec3 near = stair_point(frame, stairs->landing, across, near_y + riser / 2);
    Vec3 far = stair_point(frame, frame->turn, across, far_y + riser / 2);
    add_beam(
        frame->mesher, near, far,
        (Beam){STRING_WIDTH, -riser / 2 - (SLAB_CM - 1) / 100.0, riser / 2 + 0.03, MATERIAL_FLOOR});
    if (!is_walled(frame, (stairs->landing + frame->turn) / 2, across)) {
        add_railing(frame, near, far);
    }
}

// Round the sides and the back of the half landing, or of the well above it.
static void add_surrounding_rails(const StairFrame *frame, double front, double y) {
    const double sides[] = {frame->left, frame->right};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!is_walled(frame, (front + frame->back) / 2, sides[i])) {
            add_railing(frame, stair_point(frame, front, sides[i], y),
                        stair_point(frame, frame->back, sides[i], y));
        }
    }
    if (frame->stairs->rise > 0 && !is_walled(frame, frame->back, frame->stairs->width / 2)) {
        add_railing(frame, stair_point(frame, frame->back, frame->left, y),
                    stair_point(frame, frame->back, frame->right, y));
    }
}

static void add_switchback_trim(const StairFrame *frame) {
    const FloorStairs *stairs = frame->stairs;
    double half = stairs->rise / 2, middle = stairs->width / 2;
    add_flight_side(frame, frame->right, 0, half);
    add_flight_side(frame, middle + 0.04, 0, half);
    if (!frame->mesher->cut) {
        add_flight_side(frame, middle - 0.04, stairs->rise, half);
        add_flight_side(frame, frame->left, stairs->rise, half);
    }
    add_surrounding_rails(frame, frame->turn, half);
    for (int i = 0; i < 4; i++) {
        double in = i < 2 ? frame->turn : frame->back, across = i % 2 ? frame->left : frame->right;
        if (!is_walled(frame, in, across)) {
            add_post(frame, stair_point(frame, in, across, 0), frame->mesher->top, 0.1,
                     MATERIAL_FLOOR);
        }
    }
}

void add_stair_trim(const FloorMesher *mesher, const FloorStairs *stairs) {
    double inset = stairs->margin + 0.02;
    StairFrame frame = {mesher,
                        stairs,
                        inset,
                        stairs->width - inset,
                        stairs->length - inset,
                        stairs->landing + stairs->run};
    mesher->builder->starts_wall = true;
    if (stairs->up) {
        add_switchback_trim(&frame);
    }
    if (stairs->down || stairs->rise < 0) { // on the floor, just outside the well
        frame.left -= 0.06;
        frame.right += 0.06;
        frame.back += stairs->down ? 0.06 : -WALL_CM / 100.0;
        add_surrounding_rails(&frame, stairs->landing, 0);
    }
    if (stairs->down && !stairs->up) {
        double edge = stairs->landing - 0.05;
        add_railing(&frame, stair_point(&frame, edge, stairs->width / 2, 0),
                    stair_point(&frame, edge, stairs->width - inset, 0));
    }
}
