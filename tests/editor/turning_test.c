// Buildings at an angle, their roofs, and buildings that share a lot.
#include "editor/fixture.h"

TestSuite(turning, .fini = close_city);

// Of the selected building's door, in metres on the map.
static Vec3 door_place(void) {
    const Entry *entry = &editor.building;
    BuildingSpace space = entry_space(entry);
    for (int z = 0; z <= entry->plan.depth; z++) {
        for (int x = 0; x < entry->plan.width; x++) {
            if (*plan_edge_along_x(&entry->plan, 0, x, z) == EDGE_DOOR) {
                return point_to_world(&space, vec3_scale((Vec3){x + 0.5, 0, z}, CELL_METRES));
            }
        }
    }
    cr_assert_fail("it has no door");
    return (Vec3){0};
}

static void expect_door_at(Vec3 place, double within) {
    double moved = vec3_length(vec3_sub(door_place(), place));
    cr_assert_leq(moved, within, "it moved by %g m at %g degrees", moved, editor.building.angle);
}

static void drag_round_corner(double degrees, bool finely) {
    int x = editor.building.x, z = editor.building.z;
    PointXZ to = rotated(rotation_of(degrees), (PointXZ){3, 0});
    drag_with(TOOL_TURN, finely, x + 3, z, x + to.x, z + to.z);
}

Test(turning, the_key_turns_anticlockwise_about_the_corner_and_undo_turns_back) {
    draw_cottage();
    for (int i = 0; i < 90 / TURN_STEP_DEGREES; i++) {
        act(ACTION_TURN);
    }
    cr_assert_eq(city_find_entry(city, 10, 10)->angle, 90);
    expect_door_at((Vec3){36, 0, 25.5}, 1e-9);
    expect_storey(10, 10, 0, COTTAGE);
    act(ACTION_UNDO);
    cr_assert(editor_has_selection(&editor) && editor.building.angle == 75);
    for (int i = 0; i < 6; i++) {
        editor_act(&editor, ACTION_TURN, true);
    }
    cr_assert_eq(city_find_entry(city, 10, 10)->angle, 345);
}

Test(turning, a_drag_turns_by_degrees_or_tenths_and_a_click_does_nothing) {
    draw_cottage();
    drag_round_corner(37.3, false);
    cr_assert_eq(editor.building.angle, 37);
    drag_round_corner(-5.6, false);
    cr_assert_eq(editor.building.angle, 30, "a multiple of the key's step attracts");
    drag_round_corner(-31.3, true);
    cr_assert_eq(editor.building.angle, 358.7);
    uint64_t version = history_version(&editor.history);
    drag_round_corner(0, false);
    cr_assert_eq(history_version(&editor.history), version);
}

Test(turning, every_tool_works_on_the_turned_grid) {
    open_city(true);
    drag(TOOL_ROOM, 10.5, 10.5, 12.5, 11.5);
    drag_round_corner(127, false);
    click(TOOL_DOOR, 11.5, 12);
    drag(TOOL_WINDOW, 10.5, 10, 11.5, 10);
    expect_storey(10, 10, 0, COTTAGE);
    drag(TOOL_MOVE, 13, 10.5, 14, 10.5);
    drag(TOOL_WALL, 12, 10, 12, 12);
    click(TOOL_ERASE, 12, 11.5);
    click(TOOL_STAIRS, 13.5, 11.5);
    drag_with(TOOL_FLOOR, true, 10.5, 10.5, 10.5, 10.5);
    expect_storey(10, 10, 0, " w w - - /|  .|. .|/         /|. . . ^|/ - d - - ");
    Vec3 door = door_place();
    act(ACTION_DUPLICATE);
    click(TOOL_PLACE, 8.5, 11.5);
    cr_assert_eq(city_entry_count(city), 2, "wall to wall: %s", editor.notice.message);
    PointXZ step = rotated(rotation_of(127), (PointXZ){-4 * CELL_METRES, 0});
    expect_door_at(vec3_add(door, (Vec3){step.x, 0, step.z}), 0.008);
}

Test(turning, growing_and_shrinking_past_the_corner_moves_nothing_else) {
    open_city(true);
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t bits = mix(3, seed);
        drag(TOOL_ROOM, 50.5, 50.5, 52.5, 51.5);
        click(TOOL_DOOR, 51.5, 52);
        drag_round_corner(seed < 4 ? 90.0 * (double)seed : pick(bits, 1, 3599) / 10.0, true);
        Vec3 door = door_place();
        int left = pick(bits >> 21, 1, GRID_MARGIN), up = pick(bits >> 42, 1, GRID_MARGIN);
        drag(TOOL_ROOM, 50.5 - left, 50.5 - up, 49.5, 50.5);
        cr_assert(editor.building.plan.width == 3 + left && editor.building.plan.depth == 2 + up);
        expect_door_at(door, seed < 4 ? 1e-9 : 0.008);
        int x = editor.building.x, z = editor.building.z;
        drag_with(TOOL_ROOM, true, x + 0.5, z + 0.5, x + left - 0.5, z + up + 0.5);
        cr_assert(editor.building.plan.width == 3 && city_entry_count(city) == 1);
        expect_door_at(door, 0.016);
        act(ACTION_UNDO);
        act(ACTION_UNDO);
        expect_door_at(door, 0);
        act(ACTION_DELETE);
    }
}

Test(turning, a_building_that_is_turned_straight_again_is_back_on_the_grid) {
    draw_cottage();
    act(ACTION_TURN);
    drag(TOOL_ROOM, 8.5, 10.5, 9.5, 10.5);
    cr_assert_neq(editor.building.shift.z, 0);
    editor_act(&editor, ACTION_TURN, true);
    const Entry *entry = city_entry(city, 0);
    cr_assert(entry->angle == 0 && entry->shift.x == 0 && entry->shift.z == 0);
}

Test(turning, a_turn_off_the_map_or_into_a_stored_building_is_refused) {
    open_city(true);
    drag(TOOL_ROOM, 12.5, 0.5, 14.5, 1.5);
    act(ACTION_TURN);
    cr_assert_not_null(strstr(editor.notice.message, "off the map"));
    act(ACTION_NEW);
    drag(TOOL_ROOM, 12.5, 2.5, 14.5, 3.5);
    act(ACTION_TURN);
    cr_assert_not_null(strstr(editor.notice.message, "overlap"));
    cr_assert(editor.history.done == 2 && editor.building.angle == 0);
}

Test(turning, neighbours_that_a_turn_swept_come_back) {
    open_city(false);
    int count = city_tile(city, 0, 0)->count, fewest = count;
    Building middle;
    for (int x = 45; !city_building_at(city, x, 45, &middle) || middle.lot.width < 6; x++) {
        cr_assert_lt(x, 80);
    }
    cr_assert(editor_select(&editor, (Focus){true, middle.lot.x, middle.lot.z, .storey = 0}, NULL));
    for (int i = 0; i < 360 / TURN_STEP_DEGREES; i++) {
        act(ACTION_TURN);
        fewest = city_tile(city, 0, 0)->count < fewest ? city_tile(city, 0, 0)->count : fewest;
    }
    cr_assert(fewest < count && city_tile(city, 0, 0)->count == count, "%s", editor.notice.message);
}

Test(turning, sliding_goes_by_cells_or_freely) {
    draw_cottage();
    Vec3 door = door_place();
    drag(TOOL_SLIDE, 11.5, 10.5, 14.7, 9.4);
    expect_storey(13, 9, 0, COTTAGE);
    drag_with(TOOL_SLIDE, true, 14.5, 9.5, 15.1, 9.4);
    expect_door_at(vec3_add(door, (Vec3){9 + 1.8, 0, -3 - 0.3}), 1e-9);
    cr_assert_eq(city_entry_count(city), 1);
}

Test(turning, new_buildings_start_on_a_grid_that_turns_too) {
    open_city(true);
    act(ACTION_TURN);
    act(ACTION_TURN);
    drag(TOOL_ROOM, 50.5, 50.5, 54.5, 50.5);
    cr_assert_eq(editor.building.angle, 30);
    Building found;
    cr_assert(city_building_at(city, 50, 50, &found) && city_building_at(city, 54, 50, &found));
}

Test(turning, roofs_are_stepped_through_and_shown_until_the_work_goes_on) {
    draw_cottage();
    for (int i = 1; i <= PLAN_ROOF_SHAPES + 1; i++) {
        act(ACTION_ROOF);
        cr_assert_eq(city_entry(city, 0)->look.roof_shape, i % PLAN_ROOF_SHAPES);
    }
    cr_assert(editor.shows_roof);
    drag(TOOL_ROOM, 9.5, 9.5, 9.5, 10.5);
    cr_assert(!editor.shows_roof && city_entry(city, 0)->look.roof_shape == ROOF_GABLED);
    act(ACTION_UNDO);
    act(ACTION_UNDO);
    cr_assert_eq(city_entry(city, 0)->look.roof_shape, ROOF_FLAT);
}

static void drag_on_grid(BuildingGrid grid, Tool tool, Vec3 from, Vec3 to) {
    Lens turned = lens_on_grid(&lens, grid);
    Input down = pointing(&turned, INPUT_PRESS, from), up = pointing(&turned, INPUT_RELEASE, to);
    editor_take_tool(&editor, tool);
    editor_input(&editor, &down, &lens);
    editor_input(&editor, &up, &lens);
}

Test(turning, a_house_fills_the_notch_of_an_l_even_at_its_corner_and_each_stays_its_own) {
    open_city(true);
    for (int i = 0; i < 4; i++) {
        double notch = i % 2 ? 50.5 : 53.5, angle = i < 2 ? 0 : 33;
        drag(TOOL_ROOM, 50.5, 50.5, 55.5, 55.5);
        drag_with(TOOL_ROOM, true, notch, notch, notch + 2, notch + 2);
        drag_round_corner(angle, false);
        BuildingGrid grid = editor_grid(&editor);
        Vec3 low = {notch, 0, notch}, high = {notch + 2, 0, notch + 2}, wing = {50.5, 0, 54.5};
        act(ACTION_NEW);
        drag_on_grid(grid, TOOL_ROOM, low, wing);
        cr_assert_not_null(strstr(editor.notice.message, "overlap"));
        drag_on_grid(grid, TOOL_ROOM, low, high);
        act(ACTION_ADD_STOREY);
        cr_assert_eq(city_entry_count(city), 2, "%s", editor.notice.message);
        cr_assert(editor.building.plan.floors == 2 && editor.building.angle == angle);
        drag_on_grid(grid, TOOL_SELECT, wing, wing);
        cr_assert(editor.building.plan.width == 6 && editor.building.plan.floors == 1);
        act(ACTION_DELETE);
        drag_on_grid(grid, TOOL_SELECT, low, low);
        cr_assert_eq(editor.building.plan.width, 3);
        act(ACTION_DELETE);
        cr_assert_eq(city_entry_count(city), 0);
        editor.notice = (Error){0};
    }
}
