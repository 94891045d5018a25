// What the editor draws into the world: the grid, previews and highlights.
#pragma once

#include "editor/editor.h"
#include "ui/overlay.h"

void editor_draw_marks(const Editor *editor, Overlay *overlay);

// The edges of its lot or footprint, as for the building under the pointer.
void mark_building(const Building *building, Overlay *overlay);
