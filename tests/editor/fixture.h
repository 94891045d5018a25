// One editor for each test of a file, seen from far above. Places are cells of the selected
// building's grid, or else of the map.
//
//     TestSuite(name, .fini = close_city);
#pragma once

#include "editor/hands.h"
#include "io/plan_text.h"

#include <criterion/criterion.h>

static City *city;
static Editor editor;
static Lens lens;

static inline void open_city(bool empty) {
    CityOptions options = city_options_default();
    options.width = options.depth = 100;
    options.empty = empty;
    city = city_create(&options, NULL);
    editor = (Editor){.city = city};
    lens = lens_from(&(Camera){{150, 900, 151}, {150, 0, 150}, 25}, 1000, 1000);
}

static inline void close_city(void) {
    editor_free(&editor);
    city_destroy(city);
}

static inline void act(Action action) {
    editor_act(&editor, action, false);
}

static inline void drag_with(Tool tool, bool control, double x0, double z0, double x1, double z1) {
    if (tool != TOOL_PLACE) { // which only duplicating takes up
        editor_take_tool(&editor, tool);
    }
    Input down = pointing_on_grid(&editor, &lens, INPUT_PRESS, (Vec3){x0, editor.storey, z0});
    Input up = pointing_on_grid(&editor, &lens, INPUT_RELEASE, (Vec3){x1, editor.storey, z1});
    down.control = up.control = control;
    editor_input(&editor, &down, &lens);
    editor_input(&editor, &up, &lens);
}

static inline void drag(Tool tool, double x0, double z0, double x1, double z1) {
    drag_with(tool, false, x0, z0, x1, z1);
}

static inline void click(Tool tool, double x, double z) {
    drag(tool, x, z, x, z);
}

// Rows are joined by '/', with the posts blank.
static inline void expect_storey(int x, int z, int storey, const char *wanted) {
    const Entry *entry = city_find_entry(city, x, z);
    cr_assert(entry && storey < entry->plan.floors, "no building at %d,%d", x, z);
    char text[400] = "", *end = text;
    for (int row = 0; row <= 2 * entry->plan.depth; row++) {
        plan_row_format(&entry->plan, storey, row, end);
        for (; *end; end++) {
            *end = (char)(*end == '+' ? ' ' : *end);
        }
        *end++ = '/';
    }
    end[-1] = '\0';
    cr_assert_str_eq(text, wanted, "got \"%s\", not \"%s\"", text, wanted);
}

static inline void draw_cottage(void) {
    open_city(true);
    drag(TOOL_ROOM, 10.5, 10.5, 12.5, 11.5);
    click(TOOL_DOOR, 11.5, 12);
    drag(TOOL_WINDOW, 10.5, 10, 11.5, 10);
}

static const char COTTAGE[] = " w w - /|. . .|/       /|. . .|/ - d - ";
