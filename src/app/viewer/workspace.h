// The viewer of the city that is open, and the long work that it orders. Another city is read
// beside the present one, and takes its place only once it has been drawn.
#pragma once

#include "app/session.h"
#include "app/viewer/viewer.h"

typedef struct Workspace Workspace;

typedef struct WorkspaceDesc {
    Arguments *arguments; // emptied when its city is closed
    Session *session;     // the same
    Renderer *renderer;
    const char *program; // the file that is run for an export, a film or the benchmark
} WorkspaceDesc;

Workspace *workspace_create(const WorkspaceDesc *desc, Error *error);

// Cancels any work, and waits for it to clean up. May be NULL.
void workspace_destroy(Workspace *workspace);

// It is another one after a frame in which a city was opened.
Viewer *workspace_viewer(const Workspace *workspace);

// Starts or follows the work, and then is viewer_frame.
bool workspace_frame(Workspace *workspace, const ViewerFrame *frame, Error *error);
