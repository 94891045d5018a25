// The commands that record, mend and play a camera path.
#pragma once

#include "app/viewer/state.h"

// Takes up the path that the command line named, if any.
bool keyframes_open(Viewer *viewer, Error *error);

// In place of the present path. A failure leaves that as it was.
bool keyframes_open_file(Viewer *viewer, const char *name, Error *error);

// Before the path is left: saves it, if the last try failed.
bool keyframes_keep(Viewer *viewer, Error *error);

// The path must have a key. The second stays at that moment.
void keyframes_play_from(Viewer *viewer, double seconds);
void keyframes_go_to(Viewer *viewer, double seconds);

// The camera's motion is the path, or was when it stopped.
bool keyframes_follows_path(const Viewer *viewer);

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
