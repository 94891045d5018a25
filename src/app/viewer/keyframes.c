#include "app/viewer/keyframes.h"
#include "base/folder.h"

#include "app/messages.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/path_file.h"
#include "map/map_city.h"

static PathLook present_look(const Viewer *viewer) {
    return (PathLook){viewer->rig.motion.fov, viewer->settings.hour};
}

bool keyframes_open(Viewer *viewer, Error *error) {
    const DrawOptions *draw = &viewer->arguments->draw;
    PathDocument *document = &viewer->path;
    document->now.usual = present_look(viewer);
    document->map = city_map(viewer->city);
    for (size_t i = 0; i < draw->path.count; i++) { // it may have come through a pipe
        if (!array_push(&document->now.keys, draw->path.items[i])) {
            return fail_memory(error);
        }
        document->now.chosen = i;
    }
    document->opened_stamp = file_stamp(draw->path.count > 0 ? draw->path_file : NULL); // no track
    if (document->opened_stamp.kind == FILE_REGULAR) {
        snprintf(document->opened.text, sizeof document->opened.text, "%s", draw->path_file);
    }
    return true;
}

// --fov and --time override a path's keys, until the user works on those.
void keyframes_play_from(Viewer *viewer, double seconds) {
    const Motion *given = &viewer->arguments->draw.motion;
    const PathDocument *document = &viewer->path;
    bool keyed = viewer->arguments->draw.path.count > 0;
    Motion motion = document->changed || !keyed ? (Motion){0} : *given;
    motion.kind = MOTION_PATH;
    motion.path = &document->now.keys;
    motion.fov = document->now.usual.fov;
    rig_play(&viewer->rig, motion, seconds);
}

void keyframes_go_to(Viewer *viewer, double seconds) {
    keyframes_play_from(viewer, seconds);
    viewer_follow_hour(viewer);
    rig_fly(&viewer->rig);
}

bool keyframes_follows_path(const Viewer *viewer) {
    const Motion *motion = &viewer->rig.motion;
    return motion->kind == MOTION_PATH && (motion->path == &viewer->path.now.keys ||
                                           motion->path == &viewer->arguments->draw.path);
}

// The first step goes to the chosen key itself, if the camera is elsewhere.
static void go_to_key(Viewer *viewer, bool backwards) {
    PathVersion *now = &viewer->path.now;
    size_t count = now->keys.count;
    if (vec3_length(vec3_sub(viewer->rig.camera.eye, now->keys.items[now->chosen].eye)) < 0.01) {
        now->chosen = (now->chosen + (backwards ? count - 1 : 1)) % count;
    }
    keyframes_go_to(viewer, now->keys.items[now->chosen].time);
    viewer_say(viewer, "Key %zu of %zu, at %.4g s", now->chosen + 1, count,
               now->keys.items[now->chosen].time);
}

// By steps that grow with the time, and that lead back to where they came from.
static double next_time(double seconds, bool shorter) {
    static const double STEPS[][2] = {{1, 0.25}, {5, 0.5}, {30, 1}, {120, 5}, {INFINITY, 30}};
    double from = seconds + (shorter ? -1e-6 : 1e-6);
    size_t band = 0;
    while (from > STEPS[band][0]) {
        band++;
    }
    double step = STEPS[band][1];
    return max_real(step * (shorter ? floor(from / step) : ceil(from / step)), STEPS[0][1]);
}

static double gap_before(const PathVersion *now) {
    return now->keys.items[now->chosen].time - now->keys.items[now->chosen - 1].time;
}

static bool change(Viewer *viewer, PathCommand command, bool backwards, Error *error) {
    PathVersion *now = &viewer->path.now;
    Camera camera = viewer->rig.camera;
    Keyframe view = {0, camera.eye, camera.target, camera.fov, viewer->settings.hour, true};
    bool adds = command == PATH_ADD_AFTER || command == PATH_ADD_BEFORE;
    if (adds && now->keys.count == MAX_PATH_KEYS) {
        return fail(error, STATUS_BAD_INPUT, "a path has at most %d keys", MAX_PATH_KEYS);
    }
    if (!path_document_begin(&viewer->path, error)) {
        return false;
    }
    if (adds) {
        size_t index = now->chosen + (command == PATH_ADD_AFTER && now->keys.count > 0);
        if (!path_insert(&now->keys, &now->usual, index, view)) {
            return fail_memory(error);
        }
        now->chosen = index;
    } else if (command == PATH_MOVE_KEY) {
        path_replace(&now->keys, &now->usual, now->chosen, view);
    } else if (command == PATH_DELETE_KEY) {
        path_remove(&now->keys, now->chosen);
        now->chosen -= now->chosen > 0;
    } else if (command == PATH_GAP) {
        path_set_gap(&now->keys, now->chosen, next_time(gap_before(now), backwards));
    } else {
        path_set_length(&now->keys, next_time(path_length(&now->keys), backwards));
    }
    return true;
}

static void describe(Viewer *viewer) {
    const PathVersion *now = &viewer->path.now;
    if (now->keys.count == 0) {
        viewer_say(viewer, "The path has no keys; %s records one", viewer_key(viewer, 'K').text);
        return;
    }
    viewer_say(viewer, "Key %zu of %zu in %s, %.4g s long; %s plays it", now->chosen + 1,
               now->keys.count, path_document_name(&viewer->path), path_length(&now->keys),
               viewer_key(viewer, 'P').text);
}

static void report_saved(Viewer *viewer) {
    size_t count = viewer->path.now.keys.count;
    if (count > 0) {
        tell_user("saved %s with %zu keyframe%s", viewer->path.file.text, count, PLURAL(count));
    }
    describe(viewer);
}

bool keyframes_keep(Viewer *viewer, Error *error) {
    PathDocument *document = &viewer->path;
    bool unsaved = document->changed && document->now.keys.count > 0 &&
                   !same_file(document->stamp, file_stamp(document->file.text));
    return !unsaved || path_document_save(document, error);
}

bool keyframes_open_file(Viewer *viewer, const char *name, Error *error) {
    if (!keyframes_keep(viewer, error) ||
        !path_document_open(&viewer->path, name, present_look(viewer), error)) {
        return false;
    }
    viewer->path_shown = true;
    if (!viewer->editing) {
        keyframes_go_to(viewer, 0);
    }
    viewer->path.now.chosen = 0;
    describe(viewer);
    return true;
}

// A large file is a city, or else too slow to try.
static bool may_be_path(const char *name) {
    FileStamp stamp = file_stamp(name);
    return ends_with(name, ".json") && stamp.kind == FILE_REGULAR && stamp.size < 1 << 20;
}

// The folder's paths in the order of their names, and after the last a new one.
static void open_next(Viewer *viewer, bool backwards) {
    PathDocument *document = &viewer->path;
    FolderListing names;
    folder_list(".", &names);
    size_t count = names.count, at = 0;
    FileStamp present = file_stamp(path_document_name(document));
    while (at < count && !same_file(present, file_stamp(names.items[at]))) {
        at++;
    }
    do {
        at = (at + (backwards ? count : 1)) % (count + 1);
    } while ((at < count && !may_be_path(names.items[at])) ||
             !path_document_open(document, at < count ? names.items[at] : "", present_look(viewer),
                                 NULL));
    folder_listing_free(&names);
    describe(viewer);
}

bool keyframes_can(const Viewer *viewer, int command) {
    const PathDocument *document = &viewer->path;
    switch ((PathCommand)command) {
    case PATH_ADD_AFTER:
    case PATH_ADD_BEFORE:
    case PATH_OPEN:
        return true;
    case PATH_UNDO:
        return document->earlier.count > 0;
    case PATH_REDO:
        return document->undone.count > 0;
    case PATH_GAP:
        return document->now.chosen > 0;
    case PATH_LENGTH:
        return document->now.keys.count > 1;
    case PATH_REPLACE_OPENED:
        return document->opened.text[0] && document->changed && document->now.keys.count > 0;
    default:
        return document->now.keys.count > 0;
    }
}

static bool refuse(const Viewer *viewer, PathCommand command, Error *error) {
    const char *key = command == PATH_LENGTH ? "two keys" : "a key";
    if (command == PATH_GAP) {
        return fail(error, STATUS_BAD_INPUT, "go to a key that has another before it");
    }
    return fail(error, STATUS_BAD_INPUT, "that needs a path with %s; %s records one", key,
                viewer_key(viewer, 'K').text);
}

static bool run(Viewer *viewer, PathCommand command, bool backwards, Error *error) {
    PathDocument *document = &viewer->path;
    bool done;
    if (command == PATH_UNDO || command == PATH_REDO) {
        done = path_document_undo(document, command == PATH_REDO, error) &&
               path_document_save(document, error);
    } else if (command == PATH_REPLACE_OPENED) {
        done = path_document_replace_opened(document, error);
    } else if (!keyframes_can(viewer, (int)command)) {
        return refuse(viewer, command, error);
    } else if (command == PATH_OPEN) {
        if (!keyframes_keep(viewer, error)) {
            return false;
        }
        open_next(viewer, backwards);
        return true;
    } else if (command == PATH_GO_TO_KEY) {
        go_to_key(viewer, backwards);
        return true;
    } else if (command == PATH_PLAY || command == PATH_PLAY_FROM_KEY) {
        const PathVersion *now = &document->now;
        keyframes_play_from(viewer, command == PATH_PLAY ? 0 : now->keys.items[now->chosen].time);
        return true;
    } else {
        done = change(viewer, command, backwards, error) && path_document_save(document, error);
    }
    if (done) {
        report_saved(viewer);
    }
    return done;
}

// A path that is playing stops, as the command may change or take away its keys.
void keyframes_command(Viewer *viewer, int command, bool backwards) {
    if (rig_plays_path(&viewer->rig)) {
        rig_fly(&viewer->rig);
    }
    Error unread, error;
    bool fresh = path_document_refresh(&viewer->path, &unread);
    if (!run(viewer, (PathCommand)command, backwards, &error)) {
        viewer_complain(viewer, &error);
    } else if (!fresh) {
        viewer_warn(viewer, &unread);
    }
}

Reading keyframes_reading(const Viewer *viewer, int command) {
    const PathVersion *now = &viewer->path.now;
    const char *name = base_name(path_document_name(&viewer->path));
    if (command == PATH_OPEN) {
        return reading("%s", *name ? hud_fit(&viewer->hud, name, 100).text : "a new one");
    }
    if (!keyframes_can(viewer, command)) {
        return (Reading){{0}};
    }
    return command == PATH_GO_TO_KEY
               ? reading("%zu of %zu", now->chosen + 1, now->keys.count)
               : reading("%.4g s", command == PATH_GAP ? gap_before(now) : path_length(&now->keys));
}
