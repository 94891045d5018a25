#include "building/rooms.h"
#include "building/stairs.h"
#include "city/helpers.h"
#include "city/plan_checker.h"

#include <criterion/criterion.h>

// Whether this side of a cell has floor on one side only.
static bool side_is_external(const Plan *plan, int storey, int x, int z, Facing side) {
    Cell beyond = plan_cell(plan, storey, x + facing_step_x(side), z + facing_step_z(side));
    return (plan_cell(plan, storey, x, z) == CELL_OUTSIDE) != (beyond == CELL_OUTSIDE);
}

// A digit for each room: whether it can be reached.
static void expect_reachable(const char *text, const char *expected) {
    Plan plan = plan_from_text(text);
    Rooms rooms = {0};
    cr_assert(rooms_find(&rooms, &plan));
    char found[8] = "";
    for (size_t i = 0; i < rooms.list.count && i + 1 < sizeof found; i++) {
        found[i] = rooms.list.items[i].reachable ? '1' : '0';
    }
    cr_assert_str_eq(found, expected, "%s gives %s", text, found);
    rooms_free(&rooms);
    plan_free(&plan);
}

Test(rooms, the_worked_example) {
    Plan plan = plan_from_text("+w+/w.w/+d+w+/w.d.w/+ +w+/w.w/+d+");
    Rooms rooms = {0};
    cr_assert(plan.width == 2 && plan.depth == 3 && rooms_find(&rooms, &plan));
    cr_assert_null(check_plan(&plan).fault);
    const Room *a = room_at(&rooms, 0, 0, 0), *b = room_at(&rooms, 0, 0, 1);
    const Room *c = room_at(&rooms, 0, 1, 1);
    cr_assert(rooms.list.count == 3 && a->cells == 1 && c->cells == 1 && a != c);
    cr_assert(b == room_at(&rooms, 0, 0, 2) && b->z0 == 1 && b->z1 == 3 && b->x1 == 1);
    cr_assert_null(room_at(&rooms, 0, 1, 0));

    int internal_sides = 0;
    for (int n = 0; n < 2 * 3 * 4; n++) {
        int x = n % 2, z = n / 2 % 3;
        Edge edge = *plan_side(&plan, 0, x, z, n / 6);
        if (edge != EDGE_NONE && !side_is_external(&plan, 0, x, z, n / 6)) {
            cr_assert_eq(edge, EDGE_DOOR);
            internal_sides++;
        }
    }
    cr_assert_eq(internal_sides, 2 * 2, "A-B and B-C, from both sides");
    rooms_free(&rooms);
    plan_free(&plan);

    expect_reachable("+w+/w.w/+d+w+/w.d.w/+ +w+/w.w/+d+", "111");
    expect_reachable("+w+/w.w/+-+w+/w.d.w/+ +w+/w.w/+d+", "011");
    expect_reachable("+w+/w.w/+d+w+/w.|.w/+ +w+/w.w/+d+", "110");
    expect_reachable("+w+/w.w/+d+w+/w.d.w/+ +w+/w.w/+w+", "000");
}

Test(rooms, routes_of_edited_plans) {
    expect_reachable("+-+/|.d/+-+/| |/+-+", "1");
    expect_reachable("+-+/|.|/+d+/| |/+-+", "0"); // into a closed yard
    expect_reachable("+-+/|.|/+d+/| |/+ +", "1");
    expect_reachable("+d+/|^|/+-+\n+-+/|.|/+-+", "11");
    expect_reachable("+d+/|.|/+-+\n+d+/|.|/+-+", "10");
    expect_reachable("+d+-+-+/|^ . .|/+-+-+-+\n+-+ +-+/|.d d.|/+-+ +-+", "111"); // by a terrace
    expect_reachable("+d+ +d+/|^| |.|/+-+ +-+\n+-+ +-+/|.d d.|/+-+ +-+", "1110");
}

Test(stairs, the_landing_faces_the_way_out_on_every_storey) {
    Plan plan = plan_from_text("+-+-+/|^ .|/+ + +/|. .|/+d+-+\n"
                               "+-+-+/|^|.|/+d+ +/|. .|/+-+-+\n"
                               "+-+-+/|. .|/+ + +/|. .|/+-+-+");
    for (int storey = 0; storey < 3; storey++) {
        cr_assert(in_stairwell(&plan, storey, 0, 0) && !in_stairwell(&plan, storey, 1, 0));
        cr_assert_eq(stairs_landing_side(&plan, storey, 0, 0), FACING_POS_Z);
    }
    plan_free(&plan);
}

Test(stairs, climb_on_the_right_and_turn_left) {
    for (Facing side = FACING_POS_X; side <= FACING_NEG_Z; side++) {
        double in_x = -facing_step_x(side), in_z = -facing_step_z(side);
        Plan plan = plan_from_text("+-+/|^|/+-+\n+-+/|.|/+-+");
        *plan_side(&plan, 0, 0, 0, side) = EDGE_DOOR;
        FloorStairs stairs = plan_stairs(&plan, 0, 0, 0);
        plan_free(&plan);
        // Ahead and to the right of the cell's centre, and the height there.
        static const double way[][3] = {{-100, 0, 0},    {4, 70, 75},   {100, 70, 150},
                                        {100, -70, 150}, {4, -70, 225}, {-49.999, -70, 300}};
        for (size_t n = 0; n < COUNT_OF(way); n++) {
            PointXZ point = {1.5 + (way[n][0] * in_x - way[n][1] * in_z) / 100,
                             1.5 + (way[n][0] * in_z + way[n][1] * in_x) / 100};
            cr_assert_float_eq(100 * stairs_surface(&stairs, point), way[n][2], 0.01);
        }
    }
}
