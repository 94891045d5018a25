// A map while its file is being read. Coordinates are still the file's own, because what they mean
// and where the centre is are known only at the end.
#pragma once

#include "map/load.h"
#include "map/reader/crs.h"
#include "map/reader/sieve.h"
#include "map/reader/tags.h"

// A bank is a stretch of the edge of some water, the rest of which the extract lacks.
typedef enum PathRole { PATH_POINTS, PATH_LINE, PATH_OUTER, PATH_HOLE, PATH_BANK } PathRole;

typedef struct DraftPath {
    uint32_t end; // in the points
    PathRole role;
} DraftPath;

// Holes follow their outer ring. A ring may or may not repeat its first point.
typedef struct Geometry {
    ARRAY(LonLat) points;
    ARRAY(DraftPath) paths;
} Geometry;

static inline uint32_t path_start(const Geometry *geometry, size_t path) {
    return path ? geometry->paths.items[path - 1].end : 0;
}

// Makes a path of the points added since the last. False when memory runs out.
bool geometry_end_path(Geometry *geometry, PathRole role);
bool geometry_copy_path(Geometry *to, const Geometry *from, size_t path);
void geometry_free(Geometry *geometry);

typedef struct FeatureLabel {
    int64_t id;
    MapIdKind id_kind;
    uint32_t name;
} FeatureLabel;

// A chimney, a city wall or the like that is not tagged as a building. It has no say in the map's
// frame or digest. Its paths are rings, points or lines.
typedef struct DraftStructure {
    MapBuilding building;
    float thickness; // as in Meaning
} DraftStructure;

enum { PLACE_POINTS = 5 };

typedef struct DraftPlace {
    MapPlace place;
    LonLat points[PLACE_POINTS]; // its middle one, then the outermost each way
} DraftPlace;

typedef struct MapDraft {
    const MapOptions *options;
    Tags tags; // for the readers to fill
    int epsg;  // of the coordinates; 0 for degrees
    Crs crs;   // the same
    Sieve sieve;
    int regions_driving[DRIVING_SIDES]; // how many say each
    bool ids_unique;                    // as OpenStreetMap's are
    // Its buildings, lines and areas name paths of `geometry`, and a building has all the
    // polygons of its feature. Trees are the paths of points.
    Map *map;
    Geometry geometry;
    ARRAY(DraftStructure) structures;
    ARRAY(DraftPlace) places;
} MapDraft;

// Keeps a text in the map. False when memory runs out.
bool draft_text(MapDraft *draft, const char *text, uint32_t *place);

// Around the rings, with longitudes within half a turn of `near`.
DegreeBox draft_box(const MapDraft *draft, const MapPolygon *rings, double near);

// Keeps a feature as a place, if it is one. False when memory runs out.
bool draft_place(MapDraft *draft, FeatureLabel label, PlaceTraits traits, const Geometry *geometry);

// Keeps those paths of a feature that mean something.
bool draft_add(MapDraft *draft, FeatureLabel label, const Meaning *meaning,
               const Geometry *geometry, Error *error);
