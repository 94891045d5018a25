#include "app/viewer/rig.h"

#include "base/numbers.h"
#include "camera/aim.h"

#include <string.h>

static const double TURN_PER_PICTURE = 2.4; // radians for a drag across the picture's height
static const double SLOWEST = 0.05;         // of the usual flying speed

// A small model is crossed in a few seconds, as a few blocks are.
static double first_speed(const City *city) {
    const ModelScene *scene = city_scene(city);
    return scene ? clamp_real(vec3_length(vec3_sub(scene->bounds.max, scene->bounds.min)) / 60,
                              SLOWEST, 1)
                 : 1;
}

CameraRig rig_start(City *city, Motion motion) {
    CameraRig rig = {
        .city = city, .tour_seed = city_options(city)->seed, .speed_factor = first_speed(city)};
    rig_play(&rig, motion, 0);
    return rig;
}

void rig_free(CameraRig *rig) {
    walker_free(&rig->walker);
}

void rig_play(CameraRig *rig, Motion motion, double from_seconds) {
    rig->mode = RIG_MOTION;
    rig->motion = motion;
    rig->motion_seconds = from_seconds;
    rig->mouse_look = false;
    rig->camera = motion_camera(&motion, rig->city, rig->tour_seed, from_seconds);
}

void rig_fly(CameraRig *rig) {
    rig->mode = RIG_FLY;
    rig->pose = pose_from_camera(&rig->camera);
}

void rig_orbit(CameraRig *rig, double farthest) {
    rig->mode = RIG_ORBIT;
    rig->orbit = rig->goal =
        orbit_from_pose(pose_from_camera(&rig->camera), city_terrain(rig->city), farthest);
    rig->mouse_look = false;
}

bool rig_walk(CameraRig *rig, Vec3 from) {
    rig->mode = RIG_WALK;
    rig->pose.heading = (Heading){.yaw = pose_from_camera(&rig->camera).heading.yaw};
    return walker_place(&rig->walker, rig->city, from);
}

double rig_clearance(const CameraRig *rig) {
    return rig->camera.eye.y - land_under(rig->city, rig->camera.eye);
}

bool rig_holds_pointer(const CameraRig *rig) {
    return rig->mouse_look || rig->held[BUTTON_LEFT] || rig->held[BUTTON_RIGHT] ||
           rig->held[BUTTON_MIDDLE];
}

static void drag(CameraRig *rig, const Input *input, int pixels) {
    double right = input->dx / pixels, up = -input->dy / pixels;
    if (rig->mode == RIG_MOTION) {
        rig_fly(rig);
    }
    if (rig->mode != RIG_ORBIT) {
        heading_turn(&rig->pose.heading, right * TURN_PER_PICTURE, up * TURN_PER_PICTURE);
    } else if (rig->held[BUTTON_MIDDLE] || input->shift) {
        orbit_pan(&rig->goal, city_terrain(rig->city), -right,
                  -up / max_real(-sin(rig->goal.heading.pitch), 0.3));
    } else {
        orbit_turn(&rig->goal, right * TURN_PER_PICTURE, up * TURN_PER_PICTURE);
    }
}

void rig_change_speed(CameraRig *rig, double notches) {
    rig->speed_factor = clamp_real(rig->speed_factor * pow(1.25, notches), SLOWEST, 100);
}

void rig_input(CameraRig *rig, const Input *input, int pixels) {
    if (input->kind == INPUT_PRESS) {
        bool is_shortcut = input->control && input->key < KEY_ESCAPE;
        rig->held[input->key] = rig->tapped[input->key] = !is_shortcut;
    } else if (input->kind == INPUT_RELEASE) {
        rig->held[input->key] = false;
    } else if (input->kind == INPUT_MOVE && rig_holds_pointer(rig)) {
        drag(rig, input, pixels);
    } else if (input->kind == INPUT_SCROLL && rig->mode == RIG_ORBIT) {
        orbit_zoom(&rig->goal, input->dy);
    } else if (input->kind == INPUT_SCROLL) {
        rig_change_speed(rig, input->dy);
    }
}

static double pressed(const CameraRig *rig, int key, int other_key) {
    return rig->held[key] || rig->tapped[key] || rig->held[other_key] || rig->tapped[other_key];
}

static Steering take_steering(CameraRig *rig) {
    Steering steering = {
        .ahead = pressed(rig, 'W', KEY_UP) - pressed(rig, 'S', KEY_DOWN),
        .right = pressed(rig, 'D', KEY_RIGHT) - pressed(rig, 'A', KEY_LEFT),
        .up = pressed(rig, 'E', ' ') - pressed(rig, 'Q', 'Q'),
        .fast = rig->held[KEY_SHIFT],
    };
    memset(rig->tapped, 0, sizeof rig->tapped);
    return steering;
}

bool rig_advance(CameraRig *rig, double seconds) {
    Steering steering = take_steering(rig);
    if (rig->mode == RIG_MOTION &&
        (steering.ahead != 0 || steering.right != 0 || steering.up != 0)) {
        rig_fly(rig);
    }
    double pace = seconds * (steering.fast ? 2.5 : 0.8);
    switch (rig->mode) {
    case RIG_MOTION:
        rig->motion_seconds += seconds;
        rig->camera = motion_camera(&rig->motion, rig->city, rig->tour_seed, rig->motion_seconds);
        return true;
    case RIG_FLY:
        pose_fly(&rig->pose, city_terrain(rig->city), steering, rig->speed_factor, seconds);
        break;
    case RIG_WALK:
        if (!walker_advance(&rig->walker, rig->city, rig->pose.heading, steering, seconds)) {
            return false;
        }
        rig->pose.eye = walker_eye(&rig->walker);
        heading_turn(&rig->pose.heading, rig->walker.turn, 0);
        break;
    case RIG_ORBIT:
        orbit_pan(&rig->goal, city_terrain(rig->city), steering.right * pace,
                  steering.ahead * pace);
        rig->goal.heading.yaw += steering.up * 2 * pace;
        orbit_glide(&rig->orbit, rig->goal, seconds);
        rig->pose = orbit_pose(rig->orbit);
        pose_clear_land(&rig->pose, city_terrain(rig->city));
        break;
    }
    rig->camera = pose_camera(rig->pose, rig->camera.fov);
    return true;
}
