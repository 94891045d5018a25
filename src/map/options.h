// Which map to read, and which part of it.
#pragma once

#include "base/array.h"
#include "base/lon_lat.h"

#include <math.h>
#include <stdbool.h>

typedef struct Map Map;

// Where a map's plane lies on the earth. A city file keeps it, so that its own buildings stay
// where they are when the map is brought up to date.
typedef struct MapFrame {
    LonLat centre;
    int width, depth;       // cells
    int offset_x, offset_z; // cells from the middle to the centre, once the frame has grown
} MapFrame;

// In degrees. West beyond east crosses the 180th meridian.
typedef struct MapBbox {
    bool given;
    double west, south, east, north;
} MapBbox;

static inline bool bbox_valid(const MapBbox *box) {
    return box->west != box->east && box->south >= -90 && box->south < box->north &&
           box->north <= 90;
}

static inline bool bbox_holds(const MapBbox *bbox, LonLat place) {
    double span = bbox->east - bbox->west + (bbox->east < bbox->west ? 360 : 0);
    return fmod(place.lon - bbox->west + 720, 360) <= span && place.lat >= bbox->south &&
           place.lat <= bbox->north;
}

typedef enum DrivingSide { DRIVE_UNSTATED, DRIVE_LEFT, DRIVE_RIGHT, DRIVING_SIDES } DrivingSide;

extern const char *const DRIVING_SIDE_NAMES[DRIVING_SIDES];

#define FOOT_METRES 0.3048

// Of heights that are bare numbers. Unless it is stated, the height key's name tells.
typedef enum HeightUnit { UNIT_UNSTATED, UNIT_METRES, UNIT_FEET, HEIGHT_UNITS } HeightUnit;
static const char *const HEIGHT_UNIT_NAMES[HEIGHT_UNITS] = {"auto", "m", "ft"};

typedef ARRAY(char *) TextList; // each is its own block
void text_list_free(TextList *names);

typedef struct ElevationOptions {
    const char *const *paths; // of files and folders; with none, the map is flat
    size_t count;
    const char *crs;     // for files that name none, such as "EPSG:27700"; may be NULL
    bool may_be_missing; // and is then passed over
} ElevationOptions;

// EPSG:N, or EPSG:N+M with a vertical system.
bool is_epsg_code(const char *text);

typedef struct MapOptions {
    const char *path;
    const char *height_key; // may be NULL
    HeightUnit height_unit; // of that key, or with none, of the usual ones
    MapBbox bbox;
    DrivingSide drive;
    ElevationOptions elevation;
    MapFrame frame;  // of no width: the map chooses its own; else it grows to hold the buildings
    bool *elsewhere; // may be NULL; set if the read fails because the map misses that frame

    // Called now and then on the reading thread, with a share from 0 to 1. False stops the read.
    bool (*progress)(void *context, double share);
    void *context;
} MapOptions;
