// Input as a user would give it, for the tests of the editor and the viewer.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "editor/actions.h"
#include "editor/pointer.h"

// The pointer over a place given in cells and storeys.
static inline Input pointing(const Lens *lens, InputKind kind, Vec3 place) {
    Vec3 pixel = lens_project(lens, vec3_scale(place, CELL_METRES));
    return (Input){.kind = kind, .key = BUTTON_LEFT, .x = pixel.x, .y = lens->height - pixel.y};
}

// The same, for a place on the selected building's grid.
static inline Input pointing_on_grid(const Editor *editor, const Lens *lens, InputKind kind,
                                     Vec3 place) {
    Lens turned = lens_on_grid(lens, editor_grid(editor));
    return pointing(&turned, kind, place);
}

typedef struct Gesture {
    int action; // or -1 for a drag
    Tool tool;
    Input press, release;
} Gesture;

// An action, or a tool and a drag with it: mostly on the selected building, else anywhere in view.
static inline Gesture random_gesture(const Editor *editor, const Lens *lens, uint64_t bits) {
    if (pick(bits, 0, 3) == 0) {
        return (Gesture){.action = pick(bits >> 21, 0, ACTION_COUNT - 1)};
    }
    CellRect area = rect_grown(entry_rect(&editor->building), 1);
    if (!editor_has_selection(editor) || editor->tool == TOOL_PLACE ||
        pick(bits >> 21, 0, 7) == 0) {
        const CityOptions *map = city_options(editor->city);
        area = rect_grown((CellRect){0, 0, map->width, map->depth}, 1);
    }
    uint64_t start = mix(bits, 0), travel = mix(bits, 1);
    Vec3 from = {area.x + pick(start, 0, 10 * area.width) / 10.0, editor->storey,
                 area.z + pick(start >> 21, 0, 10 * area.depth) / 10.0};
    Vec3 to = vec3_add(from, (Vec3){pick(travel, -4, 4), 0, pick(travel >> 21, -4, 4)});
    Tool tool = editor->tool == TOOL_PLACE ? TOOL_PLACE : (Tool)pick(bits >> 42, 0, TOOL_PLACE - 1);
    Gesture gesture = {-1, tool, pointing_on_grid(editor, lens, INPUT_PRESS, from),
                       pointing_on_grid(editor, lens, INPUT_RELEASE, to)};
    gesture.release.control = pick(travel >> 42, 0, 4) == 0;
    return gesture;
}
