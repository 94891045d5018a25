// Flights that are planned once, as paths of many keys, and are clear of everything. Each replaces
// `path` with one that lasts so many seconds, and is false when memory runs out.
#pragma once

#include "camera/framing.h"
#include "frame/camera.h"
#include "kit/path.h"

typedef struct FlightPlan {
    City *city;
    PictureShape shape;
    double seconds;
} FlightPlan;

// Once round, from its best side. The keys run on past both ends, so that it can be played in a
// loop.
bool plan_circle(const FlightPlan *plan, const Motif *motif, Path *path);

// It opens on one and closes on the other.
bool plan_journey(const FlightPlan *plan, const Motif *from, const Motif *to, Path *path);

// From wherever a camera is, which may be in a street.
bool plan_visit(const FlightPlan *plan, const Camera *from, const Motif *to, Path *path);

typedef ARRAY(PointXZ) GroundTrack;

// Leaves out the points that only show a receiver's wandering. Returns the length of the rest.
double thin_track(GroundTrack *track);

// Above a thinned track of some length, at a steady pace, looking ahead along it.
bool plan_following(const FlightPlan *plan, const GroundTrack *track, Path *path);
