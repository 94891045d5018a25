#include "app/viewer/work.h"

#include "app/viewer/document.h"
#include "app/viewer/file_role.h"
#include "app/viewer/keyframes.h"
#include "app/viewer/recent.h"
#include "map/map_city.h"

#include <stdarg.h>
#include <string.h>

void work_free(LongWork *work) {
    words_free(&work->command);
    folder_listing_free(&work->printed);
    *work = (LongWork){0};
}

CommandWords *work_begin(Viewer *viewer, const char *command, const char *title, ...) {
    LongWork *work = &viewer->work;
    work_free(work);
    work->opens = strcmp(command, "view") == 0;
    work->asked_in = viewer->dialog;
    va_list values;
    va_start(values, title);
    vsnprintf(work->title, sizeof work->title, title, values);
    va_end(values);
    words_add(&work->command, "%s", viewer->arguments->argv[0]);
    words_add(&work->command, "%s", command);
    return &work->command;
}

void work_order(Viewer *viewer) {
    Error error;
    viewer->dialog = DIALOG_NONE;
    if (!viewer->work.opens) {
        viewer->work.stage = WORK_ORDERED;
        viewer_show_dialog(viewer, DIALOG_WORK);
    } else if (keyframes_keep(viewer, &error)) {
        document_request(viewer, PENDING_OPEN);
    } else {
        viewer_warn(viewer, &error);
    }
}

typedef struct PickedFiles {
    const char *city, *path;
    bool needs_map; // there is elevation or a track among them
} PickedFiles;

static bool sort_files(const char *const *paths, int count, PickedFiles *picked, Error *error) {
    for (int i = 0; i < count; i++) {
        FileRole role = file_role(paths[i]);
        picked->needs_map |= role == ROLE_OF_ELEVATION || role == ROLE_OF_TRACK;
        const char **place = role == ROLE_OF_CITY ? &picked->city : &picked->path;
        if (role != ROLE_OF_ELEVATION && *place) {
            return fail(error, STATUS_BAD_INPUT,
                        "%.200s and %.200s cannot both be open; choose one", base_name(*place),
                        base_name(paths[i]));
        }
        *place = role == ROLE_OF_ELEVATION ? *place : paths[i];
    }
    return true;
}

bool work_open_files(Viewer *viewer, const char *const *paths, int count, Error *error) {
    PickedFiles picked = {0};
    if (!sort_files(paths, count, &picked, error)) {
        return false;
    }
    if (!picked.city && !picked.needs_map) {
        if (!keyframes_open_file(viewer, picked.path, error)) {
            return false;
        }
        recent_note(picked.path);
        viewer->dialog = DIALOG_NONE;
        return true;
    }
    const char *name = base_name(picked.city ? picked.city : paths[0]);
    if (!picked.city && !city_map(viewer->city)) {
        return fail(error, STATUS_BAD_INPUT, "%.200s goes with a real map; open the map first",
                    name);
    }
    CommandWords *words = work_begin(viewer, "view", "Opening %s", name);
    viewer->work.amends = !picked.city;
    if (picked.city) {
        words_add(words, "%s", picked.city);
    }
    for (int i = 0; i < count; i++) {
        if (paths[i] != picked.city) {
            words_option(words, paths[i] == picked.path ? "path" : "elevation", "%s", paths[i]);
        }
    }
    work_order(viewer);
    return true;
}
