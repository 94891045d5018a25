// The city as a document: saving it, and asking before unsaved edits are left behind.
#pragma once

#include "app/viewer/viewer.h"

bool document_unsaved(const Viewer *viewer);

// To the file that was opened, or else to a new one. The user is told how it went.
bool document_save(Viewer *viewer);

// Where the viewer must end without asking, unsaved edits go to a new file.
void document_rescue(Viewer *viewer);

// Does it now, or asks first. While it asks, keys go to document_answer.
void document_request(Viewer *viewer, Pending action);
void document_answer(Viewer *viewer, int key);

// The first STEM-001.EXTENSION, STEM-002.EXTENSION and so on that no file in this folder has.
void unused_file_name(char name[PATH_MAX], const char *stem, const char *extension);
