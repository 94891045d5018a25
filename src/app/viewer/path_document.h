// The camera path that is being worked on, its history, and its file.
//
// Every change is saved at once, to a file that is new in each session, so the path that was opened
// stays as it was until the user asks to replace it.
#pragma once

#include "app/viewer/disk.h"
#include "base/error.h"
#include "camera/path_edit.h"
#include "map/options.h"

typedef struct PathVersion {
    Path keys;
    PathLook usual;
    size_t chosen; // the key that commands work on
} PathVersion;

typedef ARRAY(PathVersion) PathVersions;

// Zero is a path with no keys.
typedef struct PathDocument {
    PathVersion now;
    const Map *map; // may be NULL
    PathVersions undone, earlier;
    FileName opened, file; // each may be empty
    FileStamp opened_stamp, stamp;
    bool changed;
} PathDocument;

void path_document_free(PathDocument *document);

// Starts afresh, with no keys if `name` is empty. A failure leaves the document as it was.
bool path_document_open(PathDocument *document, const char *name, PathLook usual, Error *error);

// The file that holds the path as it is now; empty if there is none.
const char *path_document_name(const PathDocument *document);

// Takes in what the user has typed into that file since, as a change that can be undone.
bool path_document_refresh(PathDocument *document, Error *error);

// A change is made to `now` between these two.
bool path_document_begin(PathDocument *document, Error *error);
bool path_document_save(PathDocument *document, Error *error);

// Swaps `now` for the version before or after. Save it afterwards.
bool path_document_undo(PathDocument *document, bool redo, Error *error);

// Saves to the opened file, now and from now on, and deletes the session's own.
bool path_document_replace_opened(PathDocument *document, Error *error);
