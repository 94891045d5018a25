// What the file browser, the forms, the search box and the panel of long work remember.
#pragma once

#include "app/command_words.h"
#include "app/viewer/disk.h"
#include "app/viewer/text_field.h"
#include "base/folder.h"
#include "kit/path.h"
#include "map/places.h"

typedef enum Dialog {
    DIALOG_NONE,
    DIALOG_BROWSER,
    DIALOG_FORM,
    DIALOG_SEARCH,
    DIALOG_WORK,
    DIALOG_COUNT
} Dialog;

typedef struct BrowserRow {
    char *path;       // absolute; a folder's ends in a slash
    const char *name; // within `path`, or ".."
    uint64_t bytes;
    bool recent;
} BrowserRow;

typedef struct Browser {
    TextField typed; // a folder, then a part of a name
    FileName listed; // the folder that `all` is of
    ARRAY(BrowserRow) all;
    ARRAY(size_t) matching; // rows of `all`
    int chosen, first_row, rows_shown;
    int failure; // the errno of listing the folder, or 0
} Browser;

enum { MAX_FORM_FIELDS = 7 };

typedef struct FormState {
    const struct FormDesc *desc; // it keeps its values until another is opened
    int choices[MAX_FORM_FIELDS];
    TextField texts[MAX_FORM_FIELDS];
    int focus;
    Error complaint;
    bool may_replace; // the user has been told that the file exists
} FormState;

typedef struct SearchBox {
    TextField typed;
    PlaceList found;
    int chosen;
    bool stale;  // the text has changed since the list was made
    Path flight; // to the last place that was chosen
} SearchBox;

typedef enum WorkStage {
    WORK_NONE,
    WORK_ORDERED, // workspace.h takes it from here
    WORK_RUNNING,
    WORK_ENDED,
} WorkStage;

// A command line that the window has made. `view` replaces the city, and others write a file.
typedef struct LongWork {
    CommandWords command;
    bool opens, amends; // it is `view`; it adds options to the city that is open
    char title[300];
    FileName output, snapshot; // the city file that was written for it; each may be empty
    Dialog asked_in;

    WorkStage stage;
    double share, seconds;
    char doing[100];
    bool cancelled, warned_of_closing;

    Error outcome;         // STATUS_OK if it succeeded
    FolderListing printed; // lines
    int first_line;
} LongWork;
