#include "app/viewer/cameras.h"

#include "base/numbers.h"

// From the editor, the walk starts on the storey in the middle of the picture.
static void start_walking(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    Vec3 from = viewer->editing ? vec3_add(rig->goal.pivot, (Vec3){0, 1, 0}) : rig->camera.eye;
    viewer->editing = false;
    viewer->settings.cutaway = NO_CUTAWAY;
    Error error;
    if (!rig_walk(rig, from) && !fail_memory(&error)) {
        viewer_complain(viewer, &error);
        rig_fly(rig);
    }
}

void cameras_toggle_mode(Viewer *viewer, int mode, bool backwards) {
    (void)backwards;
    CameraRig *rig = &viewer->rig;
    if ((int)rig->mode == mode) {
        rig_fly(rig);
    } else if (mode == RIG_WALK) {
        start_walking(viewer);
    } else {
        rig_orbit(rig, max_real(3 * rig_clearance(rig), 40));
    }
}

Reading cameras_mode_reading(const Viewer *viewer, int mode) {
    return reading("%s", (int)viewer->rig.mode == mode && !viewer->editing ? "on" : "off");
}

static bool plays_built_in(const CameraRig *rig) {
    return rig->mode == RIG_MOTION && (int)rig->motion.kind < BUILT_IN_MOTIONS;
}

void cameras_step_motion(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    CameraRig *rig = &viewer->rig;
    int next = ((int)rig->motion.kind + (backwards ? BUILT_IN_MOTIONS - 1 : 1)) % BUILT_IN_MOTIONS;
    rig_play(rig,
             (Motion){.kind = plays_built_in(rig) ? (MotionKind)next : MOTION_TOUR,
                      .fov = rig->motion.fov},
             0);
}

Reading cameras_motion_reading(const Viewer *viewer, int unused) {
    (void)unused;
    const CameraRig *rig = &viewer->rig;
    return reading("%s", plays_built_in(rig) ? MOTION_NAMES[rig->motion.kind] : "off");
}

// By single degrees in a long lens, and by fives otherwise.
static double next_fov(double fov, bool narrower) {
    const double long_lens = 10, widest = 150;
    double step = fov < long_lens || (narrower && fov == long_lens) ? 1 : 5;
    return clamp_real(step * (narrower ? ceil(fov / step) - 1 : floor(fov / step) + 1), 1, widest);
}

void cameras_step_dial(Viewer *viewer, int dial, bool backwards) {
    CameraRig *rig = &viewer->rig;
    if (dial == DIAL_SPEED) {
        rig_change_speed(rig, backwards ? -1 : 1);
        return;
    }
    rig->motion.fixed_fov = true;
    rig->camera.fov = rig->motion.fov = next_fov(rig->camera.fov, backwards);
    viewer_say(viewer, "Field of view: %s", cameras_dial_reading(viewer, dial).text);
}

Reading cameras_dial_reading(const Viewer *viewer, int dial) {
    return dial == DIAL_SPEED ? reading("%.3g×", viewer->rig.speed_factor)
                              : reading("%.3g°", viewer->rig.camera.fov);
}

void cameras_toggle_freeze(Viewer *viewer) {
    viewer->frozen = !viewer->frozen;
    viewer->frozen_camera = viewer->rig.camera;
    if (viewer->rig.mode == RIG_MOTION) {
        rig_fly(&viewer->rig);
    }
}
