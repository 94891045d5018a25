// One line of text that the user types.
#pragma once

#include "app/viewer/hud.h"

#include <limits.h>

// Zero is empty.
typedef struct TextField {
    char text[PATH_MAX];
    size_t cursor; // in bytes
    bool selected; // all of it, so that typing replaces it
} TextField;

// With the cursor at the end.
PRINTF_LIKE(2, 3) void text_field_set(TextField *field, const char *format, ...);

// Takes typing, Left, Right, Backspace, Delete and Ctrl+A. True if the text changed.
bool text_field_input(TextField *field, const Input *input);

// The placeholder shows while it is empty.
void text_field_draw(Hud *hud, const TextField *field, Area area, bool focused,
                     const char *placeholder);
