// libcitymark: procedural cities, their plans and their meshes, with no GL.
//
// Right-handed, +Y up, metres. The map is a grid of cells, 3 m square, and a storey is 3 m high.
//
// A function that can fail returns false or NULL and fills `error`, which may be NULL. The library
// never prints or exits. Functions that take a const city may run on many threads at once; the
// others need it to themselves. Every destroy function accepts NULL.
//
// Later versions only add to this header. Leave `reserved` members zero.
#ifndef CITYMARK_H
#define CITYMARK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define CITYMARK_API __attribute__((visibility("default")))
#else
#define CITYMARK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Such as "1.0.0".
CITYMARK_API const char *citymark_version(void);

typedef enum citymark_status {
    CITYMARK_OK,
    CITYMARK_FAILED, // a file could not be written, or the work was cancelled
    CITYMARK_BAD_INPUT,
    CITYMARK_OUT_OF_MEMORY
} citymark_status;

typedef struct citymark_error {
    citymark_status status;
    char message[512]; // one line
} citymark_error;

// ---- Cities

typedef struct citymark_city citymark_city;

typedef struct citymark_range {
    int min, max; // inclusive
} citymark_range;

typedef enum citymark_layout {
    CITYMARK_LAYOUT_GRID,  // even blocks
    CITYMARK_LAYOUT_METRO, // a downtown, an old town, suburbs, parks and a river
} citymark_layout;

// The program's city options, under the same names. Start from citymark_default_options.
typedef struct citymark_options {
    int width, depth; // cells along x and z
    uint32_t seed;
    int district, avenue, road;
    citymark_range lot, floors, rooms;
    double windows;  // the share of external segments that are windows, from 0 to 1
    bool empty;      // no generated buildings
    uint64_t layout; // a citymark_layout
    uint64_t hills;  // a metro's relief, in metres
    uint64_t reserved[6];
} citymark_options;

CITYMARK_API citymark_options citymark_default_options(void);

// The defaults of a layout: a metro has its own lot, floors and windows.
CITYMARK_API citymark_options citymark_layout_options(citymark_layout layout);

// Quick at any size: districts are laid out when they are asked for. NULL options are the defaults.
CITYMARK_API citymark_city *citymark_city_create(const citymark_options *options,
                                                 citymark_error *error);
CITYMARK_API void citymark_city_destroy(citymark_city *city);
CITYMARK_API citymark_options citymark_city_options(const citymark_city *city);

// Frees the tiles and districts that the city has cached, the longest unused first, until they take
// at most `max_bytes`, and returns what they take. They are laid out again when they are needed.
CITYMARK_API size_t citymark_city_trim(citymark_city *city, size_t max_bytes);

// City files, and for loading real maps too. A failed save leaves an earlier file untouched.
CITYMARK_API citymark_city *citymark_city_load(const char *path, citymark_error *error);
CITYMARK_API bool citymark_city_save(const citymark_city *city, const char *path,
                                     citymark_error *error);

typedef struct citymark_open_options {
    // For a map, as the program's options: NULL, or west, south, east and north in degrees; and
    // NULL, or the tag that holds the height.
    const double *bbox;
    const char *height_key;

    // Each may be NULL, and is called on the caller's thread. `progress` is told the share of a map
    // that has been read, and cancels by returning false. `warn` is told of what is amiss in a file
    // that opens all the same, such as that its map is missing or has changed.
    bool (*progress)(void *context, double share);
    void (*warn)(void *context, const char *message);
    void *context;

    const char *height_unit; // NULL, "m" or "ft", as the program's option
    // NULL, or the names of elevation files and folders, with NULL after the last; and NULL, or the
    // "EPSG:N" of those that name no coordinate system.
    const char *const *elevation;
    const char *elevation_crs;
    uint64_t reserved[5];
} citymark_open_options;

// citymark_city_load with options. Threads that read a map have ended when either returns.
CITYMARK_API citymark_city *
citymark_city_open(const char *path, const citymark_open_options *options, citymark_error *error);

// The credit that a map's licence asks you to show, in UTF-8, or NULL.
CITYMARK_API const char *citymark_city_credit(const citymark_city *city);

// Where a place on the earth is in a map, as x and z in metres. False for any other city.
CITYMARK_API bool citymark_city_project(const citymark_city *city, double latitude,
                                        double longitude, double xz[2]);

// In cells, before any turn. A building is named by its corner x, z. Where a function wants "the
// building that covers a cell", the corner will do, even if a turn has left that cell free.
typedef struct citymark_lot {
    int x, z, width, depth, floors;
} citymark_lot;

// The buildings whose corners are in these cells.
typedef struct citymark_region {
    int x, z, width, depth;
} citymark_region;

// Calls `visit` for each building in the region, or with NULL in the whole city, until it returns
// false, which is not a failure. The visitor may read the city but not change it.
typedef bool (*citymark_visitor)(void *context, const citymark_lot *lot);
CITYMARK_API bool citymark_city_visit(const citymark_city *city, const citymark_region *region,
                                      citymark_visitor visit, void *context, citymark_error *error);

// A whole building. On a map it may have several parts, each of which citymark_city_visit gives as
// a lot. Only the library allocates one, and it lasts until the visitor returns.
typedef struct citymark_building {
    const char *id;   // a map's, such as "way/123", or else its corner, such as "2,2"
    const char *name; // a map's, in UTF-8, or ""
    citymark_lot lot; // of its first part
    double height;    // metres above its base, that nothing of it exceeds
    bool guessed;     // the map gave no height
    double base;      // the height of its ground floor
} citymark_building;

// As citymark_city_visit, but once for each id.
typedef bool (*citymark_building_visitor)(void *context, const citymark_building *building);
CITYMARK_API bool citymark_city_visit_buildings(const citymark_city *city,
                                                const citymark_region *region,
                                                citymark_building_visitor visit, void *context,
                                                citymark_error *error);

// The lot that covers a cell. False on free ground.
CITYMARK_API bool citymark_city_find(const citymark_city *city, int x, int z, citymark_lot *lot);

typedef enum citymark_hit_kind {
    CITYMARK_HIT_NOTHING,
    CITYMARK_HIT_GROUND,
    CITYMARK_HIT_BUILDING
} citymark_hit_kind;

typedef struct citymark_hit {
    citymark_hit_kind kind;
    double distance, point[3];
    citymark_lot lot; // these three are a building's
    int storey;
    char id[256];
    uint64_t reserved[4];
} citymark_hit;

// The terrain's height at any place, in metres. Pavements lie on it, and roads a kerb lower.
CITYMARK_API double citymark_city_height(const citymark_city *city, double x, double z);

// What a ray meets first within `reach` metres, which may be INFINITY. Buildings are solid, so the
// distance is 0 from inside one, and the ground is the terrain. The direction has any length.
CITYMARK_API bool citymark_city_raycast(const citymark_city *city, const double origin[3],
                                        const double direction[3], double reach, citymark_hit *hit,
                                        citymark_error *error);

// ---- Plans: a building's storeys and its look, apart from any city

typedef struct citymark_plan citymark_plan;

typedef enum citymark_cell { CITYMARK_OUTSIDE, CITYMARK_FLOOR, CITYMARK_STAIRS } citymark_cell;

typedef enum citymark_edge {
    CITYMARK_NO_WALL,
    CITYMARK_PLAIN,
    CITYMARK_WINDOW,
    CITYMARK_DOOR
} citymark_edge;

typedef enum citymark_side {
    CITYMARK_POS_X,
    CITYMARK_NEG_X,
    CITYMARK_POS_Z,
    CITYMARK_NEG_Z
} citymark_side;

// With no floors and no walls. A side has 1 to 64 cells, and there are 1 to 200 storeys.
CITYMARK_API citymark_plan *citymark_plan_create(int width, int depth, int floors,
                                                 citymark_error *error);
CITYMARK_API void citymark_plan_destroy(citymark_plan *plan);

// A copy of the plan of the building that covers a cell. A mapped building has none.
CITYMARK_API citymark_plan *citymark_city_plan(const citymark_city *city, int x, int z,
                                               citymark_error *error);

// The plan's size, and the corner that it was copied from (0, 0 for a new plan).
CITYMARK_API citymark_lot citymark_plan_lot(const citymark_plan *plan);

// Cells count from the plan's corner, and storeys from 0. Beyond the plan there is nothing.
CITYMARK_API citymark_cell citymark_plan_cell(const citymark_plan *plan, int storey, int x, int z);
CITYMARK_API citymark_edge citymark_plan_edge(const citymark_plan *plan, int storey, int x, int z,
                                              citymark_side side);

// A failed change leaves the plan as it was.
CITYMARK_API bool citymark_plan_set_cell(citymark_plan *plan, int storey, int x, int z,
                                         citymark_cell cell, citymark_error *error);
CITYMARK_API bool citymark_plan_set_edge(citymark_plan *plan, int storey, int x, int z,
                                         citymark_side side, citymark_edge edge,
                                         citymark_error *error);

// Replaces a storey with rows of text as in a city file, each ended by a new line.
CITYMARK_API bool citymark_plan_set_storey(citymark_plan *plan, int storey, const char *text,
                                           citymark_error *error);

// Floor cells of one storey that no wall, window or door separates. Only the library allocates one,
// and it lasts until the visitor returns.
typedef struct citymark_room {
    int storey;
    citymark_region bounds; // from the plan's corner
    const int (*cells)[2];  // x and z of each, likewise
    size_t cell_count;
    bool reachable; // from the road, by doors, gaps, stairs and terraces
} citymark_room;

// From the ground up, until the visitor returns false.
typedef bool (*citymark_room_visitor)(void *context, const citymark_room *room);
CITYMARK_API bool citymark_plan_visit_rooms(const citymark_plan *plan, citymark_room_visitor visit,
                                            void *context, citymark_error *error);

// A room of any building, in the city's metres. A mapped building's are invented. Only the library
// allocates one, and it lasts until the visitor returns.
typedef struct citymark_room_shape {
    int part, storey;    // each from 0; only a mapped building has several parts
    double inside[3];    // a point on its floor, clear of its walls and stairs
    double height, area; // to its ceiling, and within its corners
    const double (
        *corners)[2]; // x and z: on outer faces of external walls, and in the middle of others
    const size_t *ring_ends; // one past the last corner of its outer ring, then of each hole
    size_t ring_count;
} citymark_room_shape;

// Of the building with this id, part by part and from the ground up, until the visitor returns
// false.
typedef bool (*citymark_room_shape_visitor)(void *context, const citymark_room_shape *room);
CITYMARK_API bool citymark_city_visit_rooms(const citymark_city *city, const char *id,
                                            citymark_room_shape_visitor visit, void *context,
                                            citymark_error *error);

// Names as in a city file, such as "brick" and "ivory". NULL keeps what is there.
CITYMARK_API const char *citymark_plan_style(const citymark_plan *plan);
CITYMARK_API const char *citymark_plan_colour(const citymark_plan *plan);
CITYMARK_API bool citymark_plan_set_look(citymark_plan *plan, const char *style, const char *colour,
                                         citymark_error *error);

// How a plan stands on its corner cell.
typedef struct citymark_pose {
    double angle;    // degrees about the plan's corner, anticlockwise seen from above
    double shift[2]; // of that corner along x and z, to the centimetre, and at most 3 m either way
    uint64_t reserved[4];
} citymark_pose;

// The angle comes back from 0 up to 360. A NULL pose is unturned and unshifted.
CITYMARK_API citymark_pose citymark_plan_pose(const citymark_plan *plan);
CITYMARK_API bool citymark_plan_set_pose(citymark_plan *plan, const citymark_pose *pose,
                                         citymark_error *error);

// "flat", "gabled" or "hipped". NULL keeps what is there.
CITYMARK_API const char *citymark_plan_roof_shape(const citymark_plan *plan);
CITYMARK_API bool citymark_plan_set_roof_shape(citymark_plan *plan, const char *shape,
                                               citymark_error *error);

// Stores a copy with its corner at x, z. It displaces the generated buildings that it overlaps and
// replaces a stored one with the same corner, but may not meet another's floors or leave the map.
CITYMARK_API bool citymark_city_place(citymark_city *city, int x, int z, const citymark_plan *plan,
                                      citymark_error *error);

// Removes the building that covers a cell. Generated ones that it had displaced come back, unless
// they share its corner.
CITYMARK_API bool citymark_city_remove(citymark_city *city, int x, int z, citymark_error *error);
CITYMARK_API bool citymark_city_remove_id(citymark_city *city, const char *id,
                                          citymark_error *error);

// ---- Meshes

typedef enum citymark_merge {
    CITYMARK_MERGE_NONE,
    CITYMARK_MERGE_RUNS,
    CITYMARK_MERGE_FULL
} citymark_merge;

typedef enum citymark_detail {
    CITYMARK_DETAIL_BOX,
    CITYMARK_DETAIL_SHELL,
    CITYMARK_DETAIL_FULL
} citymark_detail;

typedef struct citymark_vertex {
    float position[3]; // from the mesh's origin
    float normal[3];
    float uv[2]; // world-space, repeating, with v = 0 at an image's top row
} citymark_vertex;

// All of a mesh's triangles that have one material and tint. No two parts share a vertex, and those
// of one material are consecutive.
typedef struct citymark_part {
    const char *material; // for citymark_texture
    uint32_t first_index, index_count;
    uint8_t tint[4]; // sRGB and opaque, to multiply the texture by
    uint32_t reserved[3];
} citymark_part;

// Indexed triangles, anticlockwise seen from outside. Only the library allocates one.
typedef struct citymark_mesh {
    double origin[3]; // in the world; floats alone would be too coarse on a large map
    const citymark_vertex *vertices;
    const uint32_t *indices;
    const citymark_part *parts;
    size_t vertex_count, index_count, part_count;
} citymark_mesh;

CITYMARK_API void citymark_mesh_destroy(citymark_mesh *mesh);

typedef struct citymark_mesh_options {
    citymark_merge merge;
    citymark_detail detail;
    // Adds the overlaps and hidden sheets that keep a rasteriser from showing cracks at
    // T-junctions. Leave it off for a path tracer.
    bool sealed;
    uint64_t reserved[4];
} citymark_mesh_options;

// The building that covers a cell. NULL options are merge runs at full detail, unsealed.
CITYMARK_API citymark_mesh *citymark_mesh_building(const citymark_city *city, int x, int z,
                                                   const citymark_mesh_options *options,
                                                   citymark_error *error);

// The same for the building with this id, with all its parts in one mesh.
CITYMARK_API citymark_mesh *citymark_mesh_id(const citymark_city *city, const char *id,
                                             const citymark_mesh_options *options,
                                             citymark_error *error);

// The same for all buildings whose corners are in these cells, of which there may be 1,024 each
// way. Each part of a mapped building goes by its own corner.
CITYMARK_API citymark_mesh *citymark_mesh_region(const citymark_city *city,
                                                 const citymark_region *region,
                                                 const citymark_mesh_options *options,
                                                 citymark_error *error);

// Streets, pavements, markings, lawns, water and bridges on these cells, of which there may be
// 1,024 each way. Meshes of neighbouring regions meet without overlapping.
CITYMARK_API citymark_mesh *citymark_mesh_ground(const citymark_city *city,
                                                 const citymark_region *region,
                                                 citymark_error *error);

// A tree or a street lamp: the mesh of its shape, scaled and then moved to its foot. Only the
// library allocates one, and it lasts until the visitor returns.
typedef struct citymark_prop {
    const char *kind; // "tree" or "lamp"
    int shape;        // from 0; many share one
    double foot[3], scale[3];
} citymark_prop;

// As citymark_city_visit, for those whose feet are in the region.
typedef bool (*citymark_prop_visitor)(void *context, const citymark_prop *prop);
CITYMARK_API bool citymark_city_visit_props(const citymark_city *city,
                                            const citymark_region *region,
                                            citymark_prop_visitor visit, void *context,
                                            citymark_error *error);
CITYMARK_API citymark_mesh *citymark_mesh_prop(int shape, citymark_error *error);

// A piece of furniture, a lamp, a door or a lift. A point p of its mesh lies at origin + p[0] *
// axes[0] + p[1] * axes[1] + p[2] * axes[2]. Only the library allocates one, and it lasts until the
// visitor returns.
typedef struct citymark_furniture {
    const char *kind, *room; // such as "sofa" and "living room"
    int storey;
    int shape;       // from 0; pieces of one shape and tint share a mesh
    uint8_t tint[3]; // sRGB
    bool solid;      // it stands on the floor, in a walker's way
    double origin[3], axes[3][3];
} citymark_furniture;

// That of the building with this id, from the ground up, until the visitor returns false. The
// grid's buildings have none.
typedef bool (*citymark_furniture_visitor)(void *context, const citymark_furniture *piece);
CITYMARK_API bool citymark_city_visit_furniture(const citymark_city *city, const char *id,
                                                citymark_furniture_visitor visit, void *context,
                                                citymark_error *error);
CITYMARK_API citymark_mesh *citymark_mesh_furniture(int shape, const uint8_t tint[3],
                                                    citymark_error *error);

enum { CITYMARK_FRONT = 1, CITYMARK_BACK = 2, CITYMARK_REVEALS = 4, CITYMARK_EDGES = 8 };

// A piece of wall of any size. A window is centred, and a door stands on the bottom edge.
typedef struct citymark_segment {
    double centre[3];
    double length, height, thickness;
    citymark_side facing; // of the front
    citymark_edge kind;
    double opening[2];      // width and height; one that would leave no frame is shrunk
    double back_opening[2]; // of a splayed window; 0 for the same as the front
    unsigned surfaces;      // CITYMARK_FRONT and the rest, or 0 for all: a closed solid
    const char *material;   // NULL for brick
    uint64_t reserved[4];
} citymark_segment;

CITYMARK_API citymark_mesh *citymark_mesh_segment(const citymark_segment *segment,
                                                  citymark_error *error);

// Divides `wall` into equal segments, left to right as seen from the front, which have these kinds
// instead of its own. Any merge level but none joins consecutive plain ones.
CITYMARK_API citymark_mesh *citymark_mesh_wall(const citymark_segment *wall,
                                               const citymark_edge *kinds, size_t count,
                                               citymark_merge merge, citymark_error *error);

enum { CITYMARK_TEXTURE_SIZE = 512 };

// Writes a material's square, tiling image: three bytes of sRGB a pixel, top row first.
CITYMARK_API bool citymark_texture(const char *material, uint8_t *rgb, citymark_error *error);

// ---- Export

enum { CITYMARK_EXPORT_GROUND = 1, CITYMARK_EXPORT_STOREYS = 2, CITYMARK_EXPORT_FURNITURE = 4 };

typedef struct citymark_export_options {
    citymark_merge merge;
    citymark_detail detail;
    const citymark_region *region; // NULL for the whole city

    // Told the share that is done, from 0 to 1. Returning false cancels. May be NULL.
    bool (*progress)(void *context, double share);
    void *context;
    uint64_t flags; // CITYMARK_EXPORT_..., as the program's --ground, --split and --furniture
    uint64_t reserved[11];
} citymark_export_options;

// To .glb, or to .obj with its .mtl and images, by the path's ending. NULL options are merge runs
// at full detail. A failure leaves an earlier file untouched.
CITYMARK_API bool citymark_export(const citymark_city *city, const char *path,
                                  const citymark_export_options *options, citymark_error *error);

#ifdef __cplusplus
}
#endif

#endif
