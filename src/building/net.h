// A footprint's walls while it is being parted into rooms: a half-edge structure, in metres. Each
// wall has one face to its left, and a partition is two walls, which are each other's twins.
#pragma once

#include "building/floor.h"

enum { NO_WALL = -1 };
enum { HALF_PARTITION_CM = 8 };

typedef struct NetWall {
    PointXZ from, to, along;
    double length, depth; // as in FloorWall
    int next, twin, face;
    int edge;    // of the footprint; NO_EDGE for a partition
    double door; // how far along it the middle of its door is; 0 if it has none
    bool listed; // in a Floor
} NetWall;

// Zero is valid. Questions are put only to the walls that are `near`.
typedef struct Net {
    ARRAY(NetWall) walls;
    int faces;
    ARRAY(int) near;
    bool out_of_memory;
} Net;

// A rectangle beside a line: from `first` to `last` along it, and from `right` to `left` across.
typedef struct Strip {
    PointXZ origin, along;
    double first, last, right, left;
} Strip;

static inline PointXZ strip_point(const Strip *strip, double along, double left) {
    return xz_step(xz_step(strip->origin, strip->along, along), xz_left(strip->along), left);
}

static inline Strip strip_grown(Strip strip, double by) {
    return (Strip){strip.origin,    strip.along,      strip.first - by,
                   strip.last + by, strip.right - by, strip.left + by};
}

bool strip_meets(const Strip *strip, PointXZ from, PointXZ to);
bool strips_meet(const Strip *a, const Strip *b);

// Face 0 is its inside. Its corner lies at `corner`.
void net_add_polygon(Net *net, const Polygon *polygon, PointXZ corner);

// Another ring of face 0, made of partitions.
void net_add_ring(Net *net, const PointXZ *corners, int count);

void net_clear(Net *net);
void net_free(Net *net);

// Makes a face's walls near if they may come within `reach` of a point.
void net_focus(Net *net, int face, PointXZ centre, double reach);

// Whether the rectangle meets a wall's line or, if they are `thick`, any of the wall.
bool net_meets(const Net *net, Strip strip, bool thick);

typedef struct NetPoint {
    int wall; // or NO_WALL
    double along;
} NetPoint;

typedef struct NetHit {
    NetPoint at; // which is exactly a corner if it is nearly one
    double distance;
} NetHit;

// The first wall that a ray meets from the front.
NetHit net_cast(const Net *net, PointXZ origin, PointXZ direction);

static inline PointXZ net_point(const Net *net, NetPoint at) {
    return xz_step(net->walls.items[at.wall].from, net->walls.items[at.wall].along, at.along);
}

// A partition from one wall of a face to another, by way of its bends.
typedef struct Partition {
    NetPoint from, to;
    PointXZ bends[2];
    int bend_count;
} Partition;

// Builds it. The smaller part that it closes off, or else the only one, becomes a new face. If both
// are closed and it is `leftwards`, the part to its left does. Returns that face, or -1.
int net_split(Net *net, const Partition *partition, bool leftwards);

// Walls up every place that is too narrow to pass, so that each face can be walked all over.
void net_seal_necks(Net *net, const Polygon *polygon);

// These ask all the face's walls.
bool net_contains(const Net *net, int face, PointXZ point);

typedef struct FaceSize {
    double area, perimeter;
} FaceSize;
FaceSize net_face_size(const Net *net, int face);
