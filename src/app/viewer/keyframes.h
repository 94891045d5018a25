// The commands that record, mend and play a camera path.
#pragma once

#include "app/viewer/state.h"

// Takes up the path that the command line named, if any.
bool keyframes_open(Viewer *viewer, Error *error);

typedef enum PathCommand {
    PATH_ADD_AFTER,
    PATH_ADD_BEFORE,
    PATH_MOVE_KEY,
    PATH_DELETE_KEY,
    PATH_GO_TO_KEY,
    PATH_GAP,
    PATH_LENGTH,
    PATH_PLAY,
    PATH_PLAY_FROM_KEY,
    PATH_UNDO,
    PATH_REDO,
    PATH_OPEN, // the next of the current folder's, or a new one
    PATH_REPLACE_OPENED,
} PathCommand;

void keyframes_command(Viewer *viewer, int command, bool backwards);
bool keyframes_can(const Viewer *viewer, int command);
Reading keyframes_reading(const Viewer *viewer, int command);
