#include "app/viewer/document.h"

#include "app/command.h"
#include "io/city_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void unused_file_name(char name[PATH_MAX], const char *stem, const char *extension) {
    struct stat status;
    int number = 0;
    do {
        snprintf(name, PATH_MAX, "%s-%03d.%s", stem, ++number, extension);
    } while (lstat(name, &status) == 0);
}

bool document_unsaved(const Viewer *viewer) {
    return history_version(&viewer->editor.history) != viewer->saved_version;
}

static bool save_as(Viewer *viewer, const char *name) {
    Error error;
    if (!city_file_save(name, viewer->city, &error)) {
        tell_user("%s", error.message);
        viewer_complain(viewer, &error);
        return false;
    }
    viewer->saved_version = history_version(&viewer->editor.history);
    tell_user("saved %s", name);
    viewer_say(viewer, "Saved %s", name);
    return true;
}

bool document_save(Viewer *viewer) {
    if (!viewer->city_file[0]) {
        unused_file_name(viewer->city_file, "city", "json");
    }
    return save_as(viewer, viewer->city_file);
}

void document_rescue(Viewer *viewer) {
    if (document_unsaved(viewer)) {
        char name[PATH_MAX];
        unused_file_name(name, "unsaved-city", "json");
        save_as(viewer, name);
    }
}

static void carry_out(Viewer *viewer, Pending action) {
    viewer->pending = PENDING_NONE;
    if (action == PENDING_QUIT) {
        viewer->quit = true;
    } else if (action == PENDING_REGEN) {
        viewer_regenerate(viewer);
    } else {
        viewer->regen.kind = REGEN_FRAME;
        viewer->editing = false;
    }
}

// Edits outlive regeneration, so one answer covers every regeneration until the next edit.
void document_request(Viewer *viewer, Pending action) {
    bool waived = action != PENDING_QUIT &&
                  viewer->waived_version == history_version(&viewer->editor.history);
    if (document_unsaved(viewer) && !waived) {
        viewer->pending = action;
        viewer->editor.dragging = viewer->rig.mouse_look = false;
    } else {
        carry_out(viewer, action);
    }
}

void document_answer(Viewer *viewer, int key) {
    if (key == KEY_ESCAPE) {
        viewer->pending = PENDING_NONE;
    } else if (key == 'N') {
        viewer->waived_version = history_version(&viewer->editor.history);
        carry_out(viewer, viewer->pending);
    } else if ((key == KEY_ENTER || key == 'Y') && document_save(viewer)) {
        carry_out(viewer, viewer->pending);
    }
}
