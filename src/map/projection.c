#include "map/projection.h"

#include "base/numbers.h"

#include <math.h>
#include <stdio.h>

static const double EQUATOR = 6378137, ECCENTRICITY2 = 6.69437999014e-3;

static double normal_radius(double sin_lat) {
    return EQUATOR / sqrt(1 - ECCENTRICITY2 * sin_lat * sin_lat);
}

Projection projection_make(LonLat centre, PointXZ offset) {
    double s = sin(radians(centre.lat)), c = cos(radians(centre.lat)), n = normal_radius(s);
    return (Projection){centre, offset, s, c, n * c, n * (1 - ECCENTRICITY2) * s};
}

PointXZ project(const Projection *projection, LonLat place) {
    double lon = radians(place.lon - projection->centre.lon), lat = radians(place.lat);
    double s = sin(lat), n = normal_radius(s), ring = n * cos(lat);
    double out = ring * cos(lon) - projection->out;
    double up = n * (1 - ECCENTRICITY2) * s - projection->up;
    double east = ring * sin(lon), north = up * projection->cos_lat - out * projection->sin_lat;
    if (out * projection->cos_lat + up * projection->sin_lat < -EQUATOR) {
        double bearing = atan2(east, north);
        east = 2 * EQUATOR * sin(bearing);
        north = 2 * EQUATOR * cos(bearing);
    }
    return (PointXZ){projection->offset.x + east, projection->offset.z - north};
}

LonLat unproject(const Projection *projection, PointXZ point) {
    double s = projection->sin_lat, c = projection->cos_lat, squash = 1 / (1 - ECCENTRICITY2);
    double east = point.x - projection->offset.x, north = projection->offset.z - point.z;
    double out = projection->out - north * s, up = projection->up + north * c;
    // Drops from the plane to the ellipsoid, along the centre's vertical.
    double a = c * c + squash * s * s, b = out * c + squash * up * s;
    double excess = out * out + east * east + squash * up * up - EQUATOR * EQUATOR;
    double drop = excess / (b + sqrt(max_real(b * b - a * excess, 0)));
    out -= drop * c;
    up -= drop * s;
    return (LonLat){remainder(projection->centre.lon + atan2(east, out) * 180 / PI, 360),
                    atan2(up * squash, hypot(out, east)) * 180 / PI};
}

ProjectionText projection_definition(const Projection *projection) {
    ProjectionText definition;
    snprintf(definition.text, sizeof definition.text,
             "+proj=ortho +lat_0=%.9f +lon_0=%.9f +x_0=%.3f +y_0=%.3f +datum=WGS84 +units=m",
             projection->centre.lat, projection->centre.lon, projection->offset.x,
             -projection->offset.z);
    return definition;
}
