// A place on the earth.
#pragma once

typedef struct LonLat {
    double lon, lat; // degrees
} LonLat;
