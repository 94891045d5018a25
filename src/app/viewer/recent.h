// The files that were last opened or saved, kept in the user's folder for state. Nothing depends on
// them, so failures are passed over.
#pragma once

#include "base/folder.h"

// Absolute names of files that still exist, the newest first. Free it as a listing.
FolderListing recent_files(void);

void recent_note(const char *path);
