// What the editor draws into the world: the grid, previews and highlights.
#pragma once

#include "editor/editor.h"
#include "ui/overlay.h"

void editor_draw_marks(const Editor *editor, Overlay *overlay);
