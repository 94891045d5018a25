// The viewer's camera: a built-in motion until the user takes over, by flying, walking or orbiting.
#pragma once

#include "kit/input.h"
#include "view/motion.h"
#include "view/walker.h"

typedef enum RigMode { RIG_MOTION, RIG_FLY, RIG_WALK, RIG_ORBIT } RigMode;

typedef struct Rig {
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
} Rig;

Rig rig_start(City *city, Motion motion);
void rig_free(Rig *rig);

// Each carries on from where the camera is.
void rig_fly(Rig *rig);
void rig_orbit(Rig *rig, double farthest);
bool rig_walk(Rig *rig, Vec3 from);
void rig_play(Rig *rig, Motion motion);

// `pixels` is the picture's height.
void rig_input(Rig *rig, const Input *input, int pixels);

// False when memory runs out.
bool rig_advance(Rig *rig, double seconds);

// The mouse is turning or sliding the camera, rather than pointing.
bool rig_holds_pointer(const Rig *rig);
