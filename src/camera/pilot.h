// Cameras that the user steers: free flight, and an orbit round a point.
#pragma once

#include "frame/camera.h"
#include "terrain/terrain.h"

// Radians. At yaw 0 the gaze is along +z; a positive pitch looks up.
typedef struct Heading {
    double yaw, pitch;
} Heading;

typedef struct Pose {
    Vec3 eye;
    Heading heading;
} Pose;

// What the movement keys ask for, each from -1 to 1.
typedef struct Steering {
    double ahead, right, up;
    bool fast;
} Steering;

Vec3 heading_forward(Heading heading);
void heading_turn(Heading *heading, double right, double up);

// The direction of travel over level ground, no longer than 1.
Vec3 heading_travel(Heading heading, Steering steering);

Pose pose_from_camera(const Camera *camera);
Camera pose_camera(Pose pose, double fov);

// Flies where the gaze points, faster with height, and never below the ground.
// Lifts an eye that is under the ground, or nearly.
void pose_clear_land(Pose *pose, const Terrain *terrain);

void pose_fly(Pose *pose, const Terrain *terrain, Steering steering, double speed_factor,
              double seconds);

typedef struct Orbit {
    Vec3 pivot;
    double distance;
    Heading heading;
} Orbit;

Pose orbit_pose(Orbit orbit);

// The orbit through a pose, round the ground that it looks at, or a point `farthest` ahead.
Orbit orbit_from_pose(Pose pose, const Terrain *terrain, double farthest);

// The eye stays above the pivot.
void orbit_turn(Orbit *orbit, double right, double up);
void orbit_zoom(Orbit *orbit, double notches);

// Slides the pivot over level ground, by shares of the distance.
void orbit_pan(Orbit *orbit, const Terrain *terrain, double right, double ahead);

// Eases towards `goal`, at the same pace whatever the frame rate, and arrives exactly.
void orbit_glide(Orbit *orbit, Orbit goal, double seconds);
