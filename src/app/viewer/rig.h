// The viewer's camera: a built-in motion until the user takes over, by flying, walking or orbiting.
#pragma once

#include "camera/motion.h"
#include "camera/walker.h"
#include "ui/input.h"

typedef enum RigMode { RIG_MOTION, RIG_FLY, RIG_WALK, RIG_ORBIT } RigMode;

typedef struct CameraRig {
    City *city;
    RigMode mode;
    Camera camera; // where it is now, in every mode

    Motion motion;
    uint32_t tour_seed;
    double motion_seconds;

    Pose pose;
    double speed_factor;
    Orbit orbit, goal; // the first glides towards the second
    Walker walker;

    bool held[KEY_COUNT];
    bool tapped[KEY_COUNT]; // pressed since the last frame, which may have been a long one
    bool mouse_look;        // without holding a button
} CameraRig;

CameraRig rig_start(City *city, Motion motion);
void rig_free(CameraRig *rig);

// Each carries on from where the camera is.
// How far the eye is above the ground.
double rig_clearance(const CameraRig *rig);

void rig_fly(CameraRig *rig);
void rig_orbit(CameraRig *rig, double farthest);
bool rig_walk(CameraRig *rig, Vec3 from);

void rig_play(CameraRig *rig, Motion motion, double from_seconds);

static inline bool rig_plays_path(const CameraRig *rig) {
    return rig->mode == RIG_MOTION && rig->motion.kind == MOTION_PATH;
}

void rig_change_speed(CameraRig *rig, double notches);

// Keys go by their place. `pixels` is the picture's height.
void rig_input(CameraRig *rig, const Input *input, int pixels);

// False when memory runs out.
bool rig_advance(CameraRig *rig, double seconds);

// The mouse is turning or sliding the camera, rather than pointing.
bool rig_holds_pointer(const CameraRig *rig);
