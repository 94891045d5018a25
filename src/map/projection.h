// Longitude and latitude to metres and back: the plane that touches the WGS 84 ellipsoid at the
// map's centre. Lengths are true to 0.06% out to the corners of the largest map, at any latitude
// and across the 180th meridian. Points are metres east and south of the map's corner.
#pragma once

#include "base/rotation.h"
#include "map/options.h"

typedef struct Projection {
    LonLat centre;
    PointXZ offset; // where the centre lies
    double sin_lat, cos_lat;
    double out, up; // the centre's distance from the earth's axis, and from the equator's plane
} Projection;

Projection projection_make(LonLat centre, PointXZ offset);

// A place on the far side of the earth lands further out than any on the near side.
PointXZ project(const Projection *projection, LonLat place);

LonLat unproject(const Projection *projection, PointXZ point);

typedef struct ProjectionText {
    char text[160];
} ProjectionText;

// As PROJ writes it. The easting is x, and the northing is -z.
ProjectionText projection_definition(const Projection *projection);
