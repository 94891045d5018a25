// Ordering long work. It is a command line, which workspace.h carries out.
#pragma once

#include "app/viewer/state.h"

// Forgets the last work. Returns the words, which so far name the program and the command.
PRINTF_LIKE(3, 4)
CommandWords *work_begin(Viewer *viewer, const char *command, const char *title, ...);

// Where the city would be replaced, unsaved edits are asked about first.
void work_order(Viewer *viewer);

// At most one city, map or model, and any elevation and one path for it, or for the city that is
// open.
bool work_open_files(Viewer *viewer, const char *const *paths, int count, Error *error);

void work_free(LongWork *work);
