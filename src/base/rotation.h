// Turns about the vertical, anticlockwise seen from above: a quarter turn takes +x to -z.
#pragma once

typedef struct Rotation {
    double cos, sin;
} Rotation;

// A place on the ground, or a step along it.
typedef struct PointXZ {
    double x, z;
} PointXZ;

// The same bits on every machine, which the C library does not promise. Quarter turns are exact.
Rotation rotation_of(double degrees);

// The same angle from 0 up to, but not including, 360.
double degrees_wrapped(double degrees);

static inline PointXZ rotated(Rotation by, PointXZ point) {
    return (PointXZ){point.x * by.cos + point.z * by.sin, point.z * by.cos - point.x * by.sin};
}

static inline PointXZ unrotated(Rotation by, PointXZ point) {
    return rotated((Rotation){by.cos, -by.sin}, point);
}
