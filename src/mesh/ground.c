#include "mesh/ground.h"

#include "terrain/drape.h"

#include <string.h>

static Vec3 as_vec3(GroundPoint point) {
    return (Vec3){point.x, point.y, point.z};
}

// The latest vertex for each hash of a place. A triangulated area has about as many corners as
// triangles, so sharing them saves two thirds of its vertices.
enum { RECENT_SLOTS = 1024 };

typedef struct GroundMesher {
    Mesh *mesh;
    const GroundFace *face;  // that is being draped,
    uint16_t surface, extra; // and what all its vertices share
    int placement;           // of the last piece, which the next is likely to share
    uint32_t recent[RECENT_SLOTS];
} GroundMesher;

// It faces as it would on level ground. Shaders add the terrain's slope, which is smooth.
static void begin_face(GroundMesher *mesher, const GroundFace *face) {
    const GroundPoint *at = face->corners;
    Vec3 normal = vec3_cross(vec3_sub(as_vec3(at[2]), as_vec3(at[0])),
                             vec3_sub(as_vec3(at[3]), as_vec3(at[1])));
    int axes = (normal.x != 0) + (normal.y != 0) + (normal.z != 0);
    Facing facing =
        normal.x == 0 && normal.z == 0 && normal.y >= 0 ? FACING_UP : nearest_facing(normal);
    mesher->face = face;
    mesher->surface = surface_pack(facing, face->tinted.material);
    mesher->extra = axes > 1 ? normal_pack(normal) : 0;
}

// Cuts often fall on half centimetres, and both sides of one must round alike.
static int rounded_cm(double metres) {
    enum { BELOW_ALL = 1 << 20 };
    return (int)(metres * 100 + (BELOW_ALL + 0.5001)) - BELOW_ALL;
}

static bool choose_placement(GroundMesher *mesher, int lowest_cm) {
    PlacementList *placements = &mesher->mesh->placements;
    const Placement *last = &placements->items[mesher->placement];
    const uint8_t *tint = mesher->face->tinted.tint;
    if (placement_y(last) != ground_band_cm(lowest_cm) ||
        memcmp(last->tint, tint, sizeof last->tint) != 0) {
        mesher->placement = placement_index(placements, placement_for_ground(lowest_cm, tint));
    }
    return mesher->placement >= 0;
}

// Field by field: a wide load from what was just stored in narrow parts stalls the processor.
static bool vertices_equal(const Vertex *a, const Vertex *b) {
    return a->x == b->x && a->z == b->z && a->y == b->y && a->surface == b->surface &&
           a->placement == b->placement && a->extra == b->extra;
}

static bool add_piece(void *context, const Vec3 *corners, int count) {
    GroundMesher *mesher = context;
    Mesh *mesh = mesher->mesh;
    double lowest = corners[0].y;
    for (int i = 1; i < count; i++) {
        lowest = min_real(lowest, corners[i].y);
    }
    if (!choose_placement(mesher, rounded_cm(lowest)) ||
        !array_reserve(&mesh->vertices, (size_t)count) ||
        !array_reserve(&mesh->indices, 3 * (size_t)count)) {
        return false;
    }
    int level = placement_y(&mesh->placements.items[mesher->placement]);
    uint32_t first = 0, previous = 0;
    for (int i = 0; i < count; i++) {
        const Vertex vertex = {
            (uint16_t)(rounded_cm(corners[i].x) + POSITION_BIAS_CM),
            (uint16_t)min_int(rounded_cm(corners[i].y) - level + POSITION_BIAS_CM, UINT16_MAX),
            (uint16_t)(rounded_cm(corners[i].z) + POSITION_BIAS_CM),
            (uint16_t)mesher->placement,
            mesher->surface,
            mesher->extra,
        };
        uint32_t *slot = &mesher->recent[mix(vertex.x, vertex.z) % RECENT_SLOTS];
        if (*slot >= mesh->vertices.count ||
            !vertices_equal(&mesh->vertices.items[*slot], &vertex)) {
            *slot = (uint32_t)mesh->vertices.count;
            mesh->vertices.items[mesh->vertices.count++] = vertex;
        }
        first = i == 0 ? *slot : first;
        if (i >= 2 && first != previous && previous != *slot && first != *slot) {
            uint32_t *triangle = mesh->indices.items + mesh->indices.count;
            triangle[0] = first;
            triangle[1] = previous;
            triangle[2] = *slot;
            mesh->indices.count += 3;
        }
        previous = *slot;
    }
    return true;
}

static bool add_face(GroundMesher *mesher, const GroundFace *face, const Drape *drape) {
    begin_face(mesher, face);
    const GroundPoint *at = face->corners;
    Vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = vec3_scale(as_vec3(at[i]), 0.01);
    }
    int count = is_triangle(face) ? 3 : 4;
    return drape ? drape_polygon(drape, corners, count) : add_piece(mesher, corners, count);
}

bool ground_mesh(City *city, int tile_x, int tile_z, GroundDetail detail, int tolerance_cm,
                 Mesh *mesh) {
    enum { USUAL_FACES = 1024 };
    Ground ground = {0};
    GroundMesher mesher = {.mesh = mesh};
    const Drape drape = {city_terrain(city),
                         {tile_x * TILE_CELLS * CELL_METRES, tile_z * TILE_CELLS * CELL_METRES},
                         tolerance_cm,
                         add_piece,
                         &mesher};
    bool ok = array_reserve(&ground.faces, USUAL_FACES) &&
              city_ground(city, tile_x, tile_z, detail, &ground) &&
              placement_index(&mesh->placements, placement_at(0, 0)) == 0;
    for (size_t i = 0; ok && i < ground.faces.count; i++) {
        ok = add_face(&mesher, &ground.faces.items[i], &drape);
    }
    for (size_t i = 0; ok && i < ground.aloft.count; i++) {
        ok = add_face(&mesher, &ground.aloft.items[i], NULL);
    }
    for (size_t i = 0; ok && i < ground.props.count; i++) {
        const Prop *prop = &ground.props.items[i];
        PointXZ foot = {drape.origin.x + prop->x / 100.0, drape.origin.z + prop->z / 100.0};
        ok = prop_mesh(prop, rounded_cm(terrain_height(drape.terrain, foot)) + prop->lift, mesh);
    }
    ground_free(&ground);
    return ok;
}
