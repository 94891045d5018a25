// The pointer: what it is over, and what pressing, dragging and releasing it do.
#pragma once

#include "editor/editor.h"
#include "ui/input.h"

// False for input that the editor has no use for.
bool editor_input(Editor *editor, const Input *input, const Lens *lens);

// Updates the preview, once a frame. With NULL, the pointer is over something else.
void editor_aim(Editor *editor, const Lens *lens);
