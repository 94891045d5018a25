#include "editor/fixture.h"
#include "editor/pointer.h"

TestSuite(editor, .fini = close_city);

Test(editor, draws_a_room_with_a_door_and_windows) {
    draw_cottage();
    expect_storey(10, 10, 0, COTTAGE);
    click(TOOL_WALL, 10.5, 10);
    expect_storey(10, 10, 0, " - w - /|. . .|/       /|. . .|/ - d - ");
}

Test(editor, places_and_removes_walls_along_the_grid) {
    draw_cottage();
    drag(TOOL_WALL, 11.1, 10.2, 11.4, 11.9);
    expect_storey(10, 10, 0, " w w - /|.|. .|/       /|.|. .|/ - d - ");
    drag_with(TOOL_WALL, true, 11.1, 11.1, 11, 12);
    expect_storey(10, 10, 0, " w w - /|.|. .|/       /|. . .|/ - d - ");
    click(TOOL_ERASE, 11, 10.5);
    expect_storey(10, 10, 0, COTTAGE);
}

Test(editor, a_moved_wall_takes_the_room_and_the_corner_with_it) {
    draw_cottage();
    drag(TOOL_MOVE, 12.5, 10, 12.5, 9);
    cr_assert_null(city_find_entry(city, 10, 10));
    expect_storey(10, 9, 0, " w w - /|. . .|/       /|. . .|/       /|. . .|/ - d - ");
    drag(TOOL_MOVE, 12.5, 9, 12.5, 11);
    expect_storey(10, 11, 0, " w w - /|. . .|/ - d - ");
    act(ACTION_UNDO);
    act(ACTION_UNDO);
    expect_storey(10, 10, 0, COTTAGE);
    cr_assert_eq(city_entry_count(city), 1);
}

Test(editor, clearing_a_corner_closes_the_outline_and_floor_can_go_alone) {
    draw_cottage();
    drag_with(TOOL_ROOM, true, 12.5, 11.5, 12.5, 11.5);
    expect_storey(10, 10, 0, " w w - /|. . .|/     - /|. .|  / - d   ");
    drag_with(TOOL_FLOOR, true, 10.5, 10.5, 10.5, 10.5);
    click(TOOL_FLOOR, 12.5, 11.5);
    expect_storey(10, 10, 0, " w w - /|  . .|/     - /|. .|. / - d   ");
}

Test(editor, stairs_bring_a_storey_and_carry_on_through_new_ones) {
    draw_cottage();
    click(TOOL_STAIRS, 12.5, 10.5);
    expect_storey(10, 10, 0, " w w - /|. . ^|/       /|. . .|/ - d - ");
    expect_storey(10, 10, 1, " w w - /|. . .|/       /|. . .|/ - w - ");
    act(ACTION_NEXT_STOREY);
    drag(TOOL_WALL, 11, 10, 11, 12);
    act(ACTION_COPY_STOREY);
    expect_storey(10, 10, 1, " w w - /|.|. ^|/       /|.|. .|/ - w - ");
    expect_storey(10, 10, 2, " w w - /|.|. .|/       /|.|. .|/ - w - ");
    act(ACTION_ADD_STOREY);
    expect_storey(10, 10, 3, " w w - /|. . .|/       /|. . .|/ - w - ");
    act(ACTION_REMOVE_STOREY);
    act(ACTION_REMOVE_STOREY);
    cr_assert_eq(editor.building.plan.floors, 2);
    expect_storey(10, 10, 1, " w w - /|.|. .|/       /|.|. .|/ - w - ");
}

static size_t vertices_of_marks(void) {
    Overlay overlay = {0};
    cr_assert(overlay_begin(&overlay, &lens, 1));
    editor_aim(&editor, NULL);
    editor_draw_marks(&editor, &overlay);
    size_t count = overlay.vertices.count;
    overlay_free(&overlay);
    return count;
}

Test(editor, a_room_that_is_cut_off_is_allowed_and_highlighted) {
    draw_cottage();
    drag(TOOL_WALL, 11, 10, 11, 12);
    size_t cut_off = vertices_of_marks();
    click(TOOL_DOOR, 11, 10.5);
    cr_assert_eq(cut_off, vertices_of_marks() + 2 * 6, "two cells of two triangles");
}

Test(editor, duplicates_restyles_and_deletes) {
    draw_cottage();
    act(ACTION_STYLE);
    act(ACTION_DUPLICATE);
    click(TOOL_PLACE, 31.5, 31.5);
    expect_storey(30, 30, 0, COTTAGE);
    cr_assert_eq(city_find_entry(city, 30, 30)->look.style, 1);
    act(ACTION_DELETE);
    cr_assert_eq(city_entry_count(city), 1);
    expect_storey(10, 10, 0, COTTAGE);
}

Test(editor, refuses_what_cannot_be_stored_and_changes_nothing) {
    draw_cottage();
    uint64_t version = history_version(&editor.history);
    drag(TOOL_ROOM, 12.5, 11.5, 90.5, 11.5);
    cr_assert_not_null(strstr(editor.notice.message, "64"));
    drag(TOOL_ROOM, 10.5, 10.5, -2.5, 11.5);
    cr_assert_not_null(strstr(editor.notice.message, "off the map"));
    for (int offset = 0; offset < 2; offset++) { // onto the same corner, and onto another
        editor.notice = (Error){0};
        act(ACTION_DUPLICATE);
        click(TOOL_PLACE, 11.5 + offset, 11.5);
        cr_assert_not_null(strstr(editor.notice.message, "overlap"));
    }
    cr_assert_eq(history_version(&editor.history), version);
    expect_storey(10, 10, 0, COTTAGE);
}

Test(editor, deleted_and_displaced_buildings_stay_gone_until_undone) {
    open_city(false);
    const Tile *tile = city_tile(city, 0, 0);
    int count = tile->count;
    Lot first = tile->buildings[0].lot, second = tile->buildings[1].lot;
    cr_assert_eq(first.z, second.z);
    cr_assert(editor_select(&editor, (Focus){true, first.x, first.z, .storey = 0}, NULL));
    drag(TOOL_FLOOR, first.x + 0.5, first.z + 0.5, second.x + 0.5, second.z + 0.5);
    cr_assert_eq(city_tile(city, 0, 0)->count, count - 1);
    act(ACTION_DELETE);
    cr_assert_eq(city_tile(city, 0, 0)->count, count - 2);
    act(ACTION_UNDO);
    act(ACTION_UNDO);
    cr_assert_eq(city_tile(city, 0, 0)->count, count);
    cr_assert_eq(city_entry_count(city), 0);
}

Test(editor, a_click_selects_the_storey_under_the_pointer) {
    draw_cottage();
    act(ACTION_ADD_STOREY);
    act(ACTION_ADD_STOREY);
    while (editor_back_out(&editor)) {
    }
    lens = lens_from(&(Camera){{34, 5, 60}, {34, 4, 36}, 60}, 1000, 1000);
    Input input = pointing(&lens, INPUT_PRESS, (Vec3){11.5, 1.5, 12});
    editor_input(&editor, &input, &lens);
    cr_assert(editor_has_selection(&editor));
    cr_assert_eq(editor.storey, 1);
}
