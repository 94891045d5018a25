// Finds a place for a storey's lift. A plan has no shaft for it, so every storey tries the same
// places beside the stairs in the same order, and the cars stand over each other where they can.
#include "furniture/recipes.h"

static const FurnitureGroup LIFT =
    GROUP(LIFT_CM, LIFT_CM, 90, AT(LIFT, 0, LIFT_CM / 2, LOOKING(FRONT)));

static bool stand_beside(Arranger *arranger, const FloorStairs *stairs) {
    const double half = (LIFT_CM / 2.0 + WALL_CM + 3) / 100.0; // clear of any wall round the stairs
    PointXZ out = xz_reversed(stairs->in);
    for (int i = 0; i < 8; i++) {
        bool far_side = i % 2, sideways = i / 2 % 2;
        PointXZ middle = stairs_place(stairs, i < 4 ? stairs->length - half : half,
                                      far_side ? stairs->width + half : -half);
        PointXZ away = far_side ? stairs->across : xz_reversed(stairs->across);
        if (arrange_at(arranger, &LIFT, middle, sideways ? away : out)) {
            return true;
        }
    }
    return false;
}

// The room of the stairs suits it best, then those that people pass through, then the nearest.
static double room_cost(const Arranger *arranger, const FloorStairs *stairs, int room) {
    Purpose purpose = arranger->furnishing->roles.items[room].purpose;
    bool passage =
        purpose == PURPOSE_HALL || purpose == PURPOSE_LOBBY || purpose == PURPOSE_CORRIDOR;
    double distance = xz_length(xz_sub(arranger->floor->rooms.items[room].middle, stairs->corner));
    return room == stairs->room ? 0 : (passage ? 1 : 1e4) + distance + 1e-6 * room;
}

// The cheapest room that costs more than `above`, or NO_ROOM.
static int next_room(const Arranger *arranger, const FloorStairs *stairs, double above) {
    int best = NO_ROOM;
    double least = INFINITY;
    for (int room = 0; room < (int)arranger->floor->rooms.count; room++) {
        double cost = room_cost(arranger, stairs, room);
        if (above < cost && cost < least) {
            best = room;
            least = cost;
        }
    }
    return best;
}

static bool stand_lift(Arranger *arranger, const FloorStairs *stairs) {
    enum { MOST_ROOMS = 8 };
    int room = next_room(arranger, stairs, -1);
    for (int tried = 0; tried < MOST_ROOMS && room != NO_ROOM; tried++) {
        arranger_enter(arranger, room);
        arranger->last.middle = stairs_place(stairs, 0, stairs->width / 2);
        if (stand_beside(arranger, stairs) || arrange(arranger, &LIFT, SITING_BESIDE) ||
            arrange(arranger, &LIFT, SITING_OPEN)) {
            return !arranger->failed;
        }
        room = next_room(arranger, stairs, room_cost(arranger, stairs, room));
    }
    return false;
}

void arrange_lift(Arranger *arranger) {
    const Floor *floor = arranger->floor;
    const FloorStairs *stairs = floor->stairs.items, *end = stairs + floor->stairs.count;
    while (stairs < end && stairs->rise < 0) {
        stairs++;
    }
    Furnishing *furnishing = arranger->furnishing;
    furnishing->has_lift = stairs < end && stand_lift(arranger, stairs);
    if (!furnishing->has_lift) {
        return;
    }
    FloorRect car = furnishing->lift = arranger->last;
    double scale = arranger->ceiling * 100 / FURNITURE[FURNITURE_LIFT].height;
    furnishing->pieces.items[0].top = arranger->ceiling;
    for (int side = -1; side <= 1; side += 2) { // each leaf slides towards its own -x
        PointXZ middle =
            floor_rect_point(&car, side * LIFT_DOORWAY_CM / 400.0, car.half_depth - 0.045);
        PointXZ front = side < 0 ? car.front : xz_reversed(car.front);
        FloorRect leaf = furniture_rect(FURNITURE_LIFT_DOOR, middle, front);
        arranger_add(arranger, FURNITURE_LIFT_DOOR, leaf, 0)->top *= scale;
    }
}

void claim_lift(Arranger *arranger) {
    const Furnishing *furnishing = arranger->furnishing;
    if (furnishing->has_lift && furnishing->pieces.items[0].room == arranger->room) {
        arranger_claim_group(arranger, &LIFT, &furnishing->lift);
    }
}
