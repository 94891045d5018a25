#include "app/viewer/keyframes.h"

#include "app/messages.h"
#include "base/numbers.h"
#include "io/path_file.h"

#include <stdio.h>

// How long the user took between two keys says nothing about the film, so the gap is set by how
// far the camera travels, at a speed that suits its height, and by how far it turns.
static double seconds_between(const Keyframe *from, const Keyframe *to) {
    double speed = 8 + 0.2 * max_real(from->eye.y + to->eye.y, 0);
    double travel = vec3_length(vec3_sub(to->eye, from->eye)) / speed;
    double alike = vec3_dot(vec3_unit(vec3_sub(from->target, from->eye)),
                            vec3_unit(vec3_sub(to->target, to->eye)));
    double turn = acos(clamp_real(alike, -1, 1)) / radians(30);
    return ceil(max_real(max_real(travel, turn), 2));
}

static void save(Viewer *viewer) {
    Error error;
    if (!viewer->path_file.text[0]) {
        viewer->path_file = unused_file_name("path", "json");
    }
    if (!path_save(viewer->path_file.text, &viewer->keyframes, &error)) {
        viewer_complain(viewer, &error);
        return;
    }
    size_t count = viewer->keyframes.count;
    tell_user("saved %s with %zu keyframe%s", viewer->path_file.text, count, count == 1 ? "" : "s");
    viewer_say(viewer, "Keyframe %zu is the last in %s; %s plays it", count, viewer->path_file.text,
               viewer_key(viewer, 'P').text);
}

void keyframes_record(Viewer *viewer) {
    Path *path = &viewer->keyframes;
    Camera camera = viewer->rig.camera;
    Keyframe key = {.eye = camera.eye, .target = camera.target};
    if (path->count > 0) {
        const Keyframe *last = &path->items[path->count - 1];
        key.time = last->time + seconds_between(last, &key);
    }
    Error error;
    if (array_push(path, key) || fail_memory(&error)) {
        save(viewer);
    } else {
        viewer_complain(viewer, &error);
    }
}

void keyframes_drop_last(Viewer *viewer) {
    if (viewer->keyframes.count == 0) {
        viewer_say(viewer, "No keyframes are recorded; %s records one",
                   viewer_key(viewer, 'K').text);
        return;
    }
    if (viewer->rig.mode == RIG_MOTION && viewer->rig.motion.path == &viewer->keyframes) {
        rig_fly(&viewer->rig);
    }
    if (--viewer->keyframes.count > 0) {
        save(viewer);
        return;
    }
    remove(viewer->path_file.text); // a path needs a key, and this session made the file
    viewer_say(viewer, "No keyframes are left");
}

void keyframes_play(Viewer *viewer) {
    const Path *path =
        viewer->keyframes.count > 0 ? &viewer->keyframes : &viewer->arguments->draw.path;
    if (path->count == 0) {
        viewer_say(viewer, "There is no path to play; %s records keyframes",
                   viewer_key(viewer, 'K').text);
        return;
    }
    rig_play(&viewer->rig,
             (Motion){.kind = MOTION_PATH, .fov = viewer->rig.motion.fov, .path = path});
}
