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
    const GroundFace *face; // that is being draped,
    Vertex vertex;          // and what all its vertices share
    uint32_t recent[RECENT_SLOTS];
} GroundMesher;

// It faces as it would on level ground. Shaders add the terrain's slope, which is smooth.
static Vertex face_vertex(const GroundFace *face) {
    const GroundPoint *at = face->corners;
    Vec3 normal = vec3_cross(vec3_sub(as_vec3(at[2]), as_vec3(at[0])),
                             vec3_sub(as_vec3(at[3]), as_vec3(at[1])));
    int axes = (normal.x != 0) + (normal.y != 0) + (normal.z != 0);
    Facing facing =
        normal.x == 0 && normal.z == 0 && normal.y >= 0 ? FACING_UP : nearest_facing(normal);
    return (Vertex){.surface = surface_pack(facing, face->tinted.material),
                    .extra = axes > 1 ? normal_pack(normal) : 0};
}

// Cuts often fall on half centimetres, and both sides of one must round alike.
static int rounded_cm(double metres) {
    enum { BELOW_ALL = 1 << 20 };
    return (int)(metres * 100 + (BELOW_ALL + 0.5001)) - BELOW_ALL;
}

static bool add_piece(void *context, const Vec3 *corners, int count) {
    GroundMesher *mesher = context;
    Mesh *mesh = mesher->mesh;
    double lowest = corners[0].y;
    for (int i = 1; i < count; i++) {
        lowest = min_real(lowest, corners[i].y);
    }
    Placement placement = placement_for_ground(rounded_cm(lowest), mesher->face->tinted.tint);
    int index = placement_index(&mesh->placements, placement);
    if (index < 0 || !array_reserve(&mesh->vertices, (size_t)count) ||
        !array_reserve(&mesh->indices, 3 * (size_t)count)) {
        return false;
    }
    Vertex vertex = mesher->vertex;
    vertex.placement = (uint16_t)index;
    uint32_t first = 0, previous = 0;
    for (int i = 0; i < count; i++) {
        int y = rounded_cm(corners[i].y) - placement_y(&placement);
        vertex.x = (uint16_t)(rounded_cm(corners[i].x) + POSITION_BIAS_CM);
        vertex.y = (uint16_t)min_int(y + POSITION_BIAS_CM, UINT16_MAX);
        vertex.z = (uint16_t)(rounded_cm(corners[i].z) + POSITION_BIAS_CM);
        uint32_t *slot = &mesher->recent[mix(vertex.x, vertex.z) % RECENT_SLOTS];
        if (*slot >= mesh->vertices.count ||
            memcmp(&mesh->vertices.items[*slot], &vertex, sizeof vertex) != 0) {
            *slot = (uint32_t)mesh->vertices.count;
            mesh->vertices.items[mesh->vertices.count++] = vertex;
        }
        first = i == 0 ? *slot : first;
        if (i >= 2 && first != previous && previous != *slot && first != *slot) {
            memcpy(mesh->indices.items + mesh->indices.count, (uint32_t[]){first, previous, *slot},
                   3 * sizeof(uint32_t));
            mesh->indices.count += 3;
        }
        previous = *slot;
    }
    return true;
}

static bool add_face(GroundMesher *mesher, const GroundFace *face, const Drape *drape) {
    mesher->face = face;
    mesher->vertex = face_vertex(face);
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
