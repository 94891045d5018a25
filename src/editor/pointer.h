// The pointer: what it is over, and what pressing, dragging and releasing it do.
#pragma once

#include "editor/editor.h"
#include "ui/input.h"
#include "ui/overlay.h"

// False for input that the editor has no use for.
bool editor_input(Editor *editor, const Input *input, const Lens *lens);

// Updates the preview, once a frame. With NULL, the pointer is over something else.
void editor_aim(Editor *editor, const Lens *lens);

// What the editor draws into the world: the grid, previews and highlights.
void editor_draw_marks(const Editor *editor, Overlay *overlay);

// The edges of its lot or footprint, as for the building under the pointer.
void mark_building(const Building *building, Overlay *overlay);
void mark_addition(const City *city, const Addition *addition, Overlay *overlay, Rgba colour);
