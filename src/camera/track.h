// A ground track for the tour: from one pose, round a landmark, to another pose. It is a turn, a
// straight, the orbit, a straight and a turn, each tangent to the next.
#pragma once

#include "base/vec3.h"

typedef struct TrackPose {
    Vec3 at;
    double bearing;
} TrackPose;

enum { TRACK_PARTS = 5, TRACK_ORBIT = 2 };

typedef struct TrackPart {
    double length;
    double bend; // radians a metre
} TrackPart;

typedef struct Track {
    TrackPose start;
    TrackPart parts[TRACK_PARTS];
} Track;

typedef struct TrackShape {
    double radius, least_sweep; // of the orbit
    double tight_radius;        // which the other turns may have instead
} TrackShape;

// The shortest such track.
Track track_round(TrackPose from, Vec3 landmark, TrackPose to, TrackShape shape);

// In metres of straight flight: the turns are taken more slowly.
double track_time(const Track *track);

typedef struct TrackPoint {
    TrackPose heading;
    double progress; // the part's index, plus the share of it that lies behind
} TrackPoint;

// Where one is after a share of the journey's time.
TrackPoint track_point(const Track *track, double share);

// From 0 to 1: the gaze finds the landmark on the approach, and lets go as the camera comes round
// to leave.
double track_interest(TrackPoint point);
