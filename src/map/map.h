// A real map as it is kept once read: plain arrays in the map's own plane, indexed by tile. Nothing
// changes it, so any thread may look.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/numbers.h"
#include "kit/units.h"
#include "map/options.h"
#include "map/projection.h"
#include "map/traits.h"
#include "terrain/terrain.h"

#include <stdatomic.h>

#define MAP_CREDIT "© OpenStreetMap contributors"

enum { MM = 1000, TILE_MM = TILE_CELLS * CELL_METRES * MM, MAX_MAP_HEIGHT = 1000 };

enum { WATER_CM = -160 }; // below its banks

enum { GROUND_REACH_MM = 20 * MM }; // a tile lists the lines and areas this near to it

typedef struct MapPoint {
    int32_t x, z; // millimetres
} MapPoint;

typedef struct MapBox {
    MapPoint min, max; // inclusive
} MapBox;

typedef struct MapPath {
    const MapPoint *points;
    uint32_t count;
} MapPath;

// Consecutive paths: the outer ring, then the holes. Rings do not repeat their first point, and
// have the inside on their left, seen from above.
typedef struct MapPolygon {
    uint32_t first_ring, ring_count;
    MapBox box;
} MapPolygon;

// ID_TURN is a feature with no id, counted from 1 through the file.
typedef enum MapIdKind { ID_NODE, ID_WAY, ID_RELATION, ID_NUMBER, ID_TURN, ID_TEXT } MapIdKind;

// One polygon of a footprint or of a part. Those of one feature are consecutive.
typedef struct MapBuilding {
    int64_t id;    // for ID_TEXT, a place in Map.text
    uint32_t name; // a place in Map.text
    // Where the id is not its own, its rank from 1 among those that share this place too; else 0.
    uint32_t id_rank;
    int32_t micro_lon, micro_lat; // millionths of a degree; only from GeoJSON
    MapPolygon polygon;
    MapPoint centre;
    float area, breadth; // breadth is the short side of a rectangle of like area and perimeter
    BuildingTraits traits;
    uint32_t owner;  // the first polygon of the footprint that this belongs to, perhaps itself
    uint32_t hash;   // random bits that depend only on where on earth it stands
    float ceiling;   // a remainder is no higher than this
    float parts_top; // of a footprint: the height of its highest part
    float usual_height, usual_area; // of the buildings around; the height is 0 if few are known
    uint8_t density;                // the percentage of the ground around that is built on
    uint8_t region;                 // a WorldRegion
    uint8_t id_kind;
    bool part : 1;
    bool own_part : 1;     // a footprint that is tagged as a part too, and so is always drawn
    bool continues : 1;    // a further polygon of the feature before
    bool hidden : 1;       // its parts or remainders are drawn in its place
    bool remainder : 1;    // what parts leave uncovered of a footprint, or a passage of a building
    bool uncounted : 1;    // a structure that is not tagged as a building
    bool shaped : 1;       // it has been given the form of its kind, in pieces that are remainders
    bool guessed_form : 1; // and no tag gave that a height
    bool new_quarter : 1;  // most of the dated buildings around are modern
    bool wading : 1;       // a corner is in water
    bool afloat : 1;       // all are
} MapBuilding;

// A point of a way that leaves the ground. Lengths are metres, and sides are left, then right.
typedef struct WayStation {
    float y, lift;    // its height, and how far that is above the ground, or below
    float left[2];    // x and z of a metre to the left, longer at a bend
    float banks[2];   // how wide an embankment's slopes are; 0 for a wall
    float arch;       // how far below it the arch that carries it is; 0 for none
    uint8_t parapets; // the sides that have room for one, as far as the next point
    bool pier;
    bool portal; // a tunnel has a roof above the ground as far as the next point
    bool shut;   // a tunnel has no room for traffic to go down
} WayStation;

typedef struct MapLine {
    uint32_t path;
    LineTraits traits;
    uint32_t profile; // 1 + the station of its first point; 0 if it keeps to the ground
} MapLine;

typedef struct MapArea {
    MapPolygon polygon;
    AreaKind kind;
    WaterKind water;
} MapArea;

// Anything that has a name or an address: see places.h.
typedef struct MapPlace {
    int64_t id; // as a building's
    PlaceTraits traits;
    MapBox box;
    MapPoint at; // on it, if it is a way
    uint8_t id_kind;
} MapPlace;

typedef ARRAY(char) MapText;

// For each tile, row by row, a list of places in one of the map's arrays.
typedef struct TileIndex {
    uint32_t *starts, *items;
} TileIndex;

typedef struct TileList {
    const uint32_t *items;
    uint32_t count;
} TileList;

static inline Projection frame_projection(const MapFrame *frame) {
    PointXZ middle = {(frame->width / 2.0 + frame->offset_x) * CELL_METRES,
                      (frame->depth / 2.0 + frame->offset_z) * CELL_METRES};
    return projection_make(frame->centre, middle);
}

typedef struct MapCounts {
    uint64_t buildings, parts, guessed_heights, repaired, skipped;
    uint64_t left_out; // polygons that are drawn neither as buildings nor as ground
} MapCounts;

// What the elevation files give the town.
typedef struct ElevationSurvey {
    double covered;      // the share of the buildings; 0 if the map is flat
    float low, high;     // of the ground under those
    double pixel_metres; // of the files that cover most of them
} ElevationSurvey;

struct Map {
    atomic_int sharers; // besides the first owner
    const Map *host;    // of an excerpt: the map whose streets it stands among
    char *path;         // absolute, where that can be known
    char *height_key;   // these as in MapOptions
    HeightUnit height_unit;
    TextList elevation; // absolute too
    char *elevation_crs;
    MapBbox bbox;
    DrivingSide drive;
    size_t claimed; // bytes; see memory_claim
    MapFrame frame;
    Projection projection;
    MapCounts counts;
    ElevationSurvey survey;
    Terrain terrain;
    uint64_t digest; // of the buildings
    bool pinned;     // the user chose the next
    PointXZ densest; // where the buildings are
    int32_t reach;   // no building goes further from its centre along x or z
    bool credited;   // the data is OpenStreetMap's
    bool keeps_left; // its traffic does

    ARRAY(MapPoint) points;
    ARRAY(uint32_t) path_ends; // in `points`
    MapText text;              // C strings, the first of them empty
    ARRAY(MapBuilding) buildings;
    ARRAY(MapLine) lines;
    ARRAY(WayStation) stations;
    ARRAY(MapArea) areas;
    ARRAY(MapPoint) trees;
    ARRAY(MapPlace) places;

    int tiles_x, tiles_z;
    TileIndex tile_buildings;         // by their centres, without the hidden ones
    TileIndex tile_lines, tile_areas; // all that may touch the tile
    TileIndex tile_trees;
    MapBox *tile_extents; // of each tile's buildings
};

// Every owner releases the map once, and the last frees it.
Map *map_share(Map *map);
void map_release(Map *map);

static inline MapPath map_path(const Map *map, uint32_t path) {
    uint32_t start = path ? map->path_ends.items[path - 1] : 0;
    return (MapPath){map->points.items + start, map->path_ends.items[path] - start};
}

static inline uint32_t polygon_corners(const Map *map, const MapPolygon *polygon) {
    const uint32_t *ends = map->path_ends.items + polygon->first_ring;
    return ends[polygon->ring_count - 1] - (polygon->first_ring ? ends[-1] : 0);
}

// Empty off the map.
TileList map_tile_list(const Map *map, const TileIndex *index, int tile_x, int tile_z);

static inline PointXZ in_metres(MapPoint point) {
    return (PointXZ){point.x / (double)MM, point.z / (double)MM};
}

static inline bool boxes_meet(MapBox a, MapBox b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline MapBox box_grown(MapBox box, int32_t by) {
    return (MapBox){{box.min.x - by, box.min.z - by}, {box.max.x + by, box.max.z + by}};
}

static inline MapBox map_box(const Map *map) {
    return (MapBox){{0, 0},
                    {map->frame.width * CELL_METRES * MM, map->frame.depth * CELL_METRES * MM}};
}

static inline bool map_holds(const Map *map, PointXZ point) {
    PointXZ end = in_metres(map_box(map).max);
    return point.x >= 0 && point.z >= 0 && point.x < end.x && point.z < end.z;
}

static inline MapBox box_union(MapBox a, MapBox b) {
    return (MapBox){{min_int(a.min.x, b.min.x), min_int(a.min.z, b.min.z)},
                    {max_int(a.max.x, b.max.x), max_int(a.max.z, b.max.z)}};
}

static inline MapPoint box_centre(MapBox box) {
    return (MapPoint){(box.min.x + box.max.x) / 2, (box.min.z + box.max.z) / 2};
}

MapBox path_box(MapPath path);
bool map_ring_contains(MapPath ring, MapPoint point);
bool map_polygon_contains(const Map *map, const MapPolygon *polygon, MapPoint point);

// Calls `visit` for each drawn building whose box meets this one, until it returns false.
typedef bool (*MapVisitor)(void *context, uint32_t building);
bool map_visit_buildings(const Map *map, MapBox box, MapVisitor visit, void *context);

// The footprint that owns what is drawn there, or NULL.
const MapBuilding *map_building_at(const Map *map, MapPoint point);

static inline bool map_is_built_on(const Map *map, MapPoint point) {
    return map_building_at(map, point) != NULL;
}

enum { MAX_MAP_TEXT = 256 }; // bytes of a name or an id, with the final zero

typedef struct MapIdText {
    char text[MAX_MAP_TEXT];
} MapIdText;

// The id that no other building has: the given one if that will do, and else the placed one.
MapIdText map_id_text(const Map *map, const MapBuilding *building);

// Such as "way/123", or a feature's turn in the file.
MapIdText map_given_id(const Map *map, const MapBuilding *building);

// Such as "7@60.170045,24.940108", with nothing before the @ if the feature has no id.
MapIdText map_placed_id(const Map *map, const MapBuilding *building);
