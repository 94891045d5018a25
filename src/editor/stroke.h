// The editor's tools, and what a click or a drag with one does to a building.
#pragma once

#include "city/raycast.h"
#include "editor/building_grid.h"

typedef enum Tool {
    TOOL_SELECT,
    TOOL_ROOM,
    TOOL_WALL,
    TOOL_DOOR,
    TOOL_WINDOW,
    TOOL_MOVE,
    TOOL_FLOOR,
    TOOL_STAIRS,
    TOOL_ERASE,
    TOOL_TURN,
    TOOL_SLIDE, // moves the whole building
    TOOL_PLACE, // sets down a copy of a building
    TOOL_COUNT
} Tool;

enum { POINTER_REACH_METRES = 2000, TURN_STEP_DEGREES = 15 };

// Positions count cells of the building's grid, with fractions, and rays are in its space too.
typedef struct Stroke {
    Tool tool;
    bool removing; // the tool works in reverse, or turns and slides finely
    int storey;
    double level; // metres: the height at which the pointer took hold, and then travels
    Vec3 from, to;
    WallRun edge; // the segment under the pointer at the start, or the nearest edge
} Stroke;

static inline bool tool_moves_building(Tool tool) {
    return tool == TOOL_TURN || tool == TOOL_SLIDE || tool == TOOL_PLACE;
}

// Starts where the ray meets a wall of the storey, or else its floor. False if it meets neither.
bool stroke_begin(Stroke *stroke, const Entry *entry, Ray ray);
void stroke_drag(Stroke *stroke, Ray ray);

// The cells that the stroke spans. A side is 0 where it follows a grid line.
CellRect stroke_rect(const Stroke *stroke, const Entry *entry);

// For every tool but TOOL_SELECT, which changes nothing.
bool stroke_apply(const Stroke *stroke, Entry *entry, Error *error);

// The next multiple of the step.
double next_angle(double angle, bool reverse);

// To whole degrees, which the multiples of the step attract, or finely to tenths.
double snapped_angle(double angle, bool finely);
