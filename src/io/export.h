// A city as .glb or .obj files, streamed with bounded memory.
#pragma once

#include "base/run_files.h"
#include "base/vec3.h"
#include "city/city.h"
#include "kit/levels.h"
#include "kit/texture_set.h"

typedef struct ExportCamera {
    Vec3 eye, target; // if they are one point, the camera looks down on all that is exported
    double fov;       // vertical, in degrees; 0 for DEFAULT_FOV
} ExportCamera;

// The sun, or at night the moon. Zero is none.
typedef struct ExportSun {
    Vec3 towards; // unit
    Vec3 light;   // linear: the colour of a white surface that faces it
} ExportSun;

typedef struct ExportMoment {
    ExportCamera camera;
    ExportSun sun;
} ExportMoment;

// At even steps from time 0 to `seconds`, both included. Fewer than two moments are none.
typedef struct ExportFlight {
    const ExportMoment *moments;
    size_t count;
    double seconds;
} ExportFlight;

typedef enum Split { SPLIT_BUILDINGS, SPLIT_STOREYS, SPLIT_COUNT } Split;
extern const char *const SPLIT_NAMES[SPLIT_COUNT];

typedef struct ExportDesc {
    City *city;
    bool city_to_itself; // so that the tiles which the ground lays out can be dropped again
    const char *path;    // ending in .glb or .obj; "-" is a .glb on standard output
    Merge merge;
    Detail detail; // not DETAIL_AUTO
    Split split;
    bool ground;                // of the region, and under the buildings that reach out of it
    bool furniture;             // only with DETAIL_FULL
    const CellRect *region;     // only buildings whose corners are inside; NULL for all
    const TextureSet *textures; // NULL for the built-in ones
    ExportCamera camera;        // .obj has none, and no sun
    ExportSun sun;
    ExportFlight flight;
    Pool *pool;

    // Told the share that is done, from 0 to 1. Returning false cancels. May be NULL.
    bool (*progress)(void *context, double share);
    void *context;
} ExportDesc;

typedef struct ExportTotals {
    uint64_t buildings, trees, lamps, furniture;
    uint64_t triangles; // a shared mesh counts each time that it is used
} ExportTotals;

// An .obj gets its .mtl and images beside it. What would pass the format's limit is refused before
// anything is written, and a failure leaves an earlier file untouched. `totals` may be NULL.
bool export_city(const ExportDesc *desc, ExportTotals *totals, Error *error);

// Adds every file that an export to `path` may write. False if no export can have that name.
bool export_list_files(const char *path, RunFiles *files, Error *error);
