#include "mesh/ground.h"

#include "mesh/props.h"

#include <string.h>

static Vec3 as_vec3(GroundPoint point) {
    return (Vec3){point.x, point.y, point.z};
}

// What all of a face's vertices share. False when memory runs out.
static bool face_vertex(Mesh *mesh, const GroundFace *face, Vertex *vertex) {
    const GroundPoint *at = face->corners;
    Vec3 normal = vec3_cross(vec3_sub(as_vec3(at[2]), as_vec3(at[0])),
                             vec3_sub(as_vec3(at[3]), as_vec3(at[1])));
    int axes = (normal.x != 0) + (normal.y != 0) + (normal.z != 0);
    Facing facing =
        normal.x == 0 && normal.z == 0 && normal.y >= 0 ? FACING_UP : nearest_facing(normal);
    *vertex = (Vertex){.surface = surface_pack(facing, face->tinted.material),
                       .extra = axes > 1 ? normal_pack(normal) : 0};
    const uint8_t *tint = face->tinted.tint;
    if ((tint[0] & tint[1] & tint[2]) == UINT8_MAX) {
        return true;
    }
    Placement tinted = placement_at(0, 0);
    memcpy(tinted.tint, tint, sizeof tinted.tint);
    int placement = placement_index(&mesh->placements, tinted);
    vertex->placement = (uint16_t)placement;
    return placement >= 0;
}

// The latest vertex for each hash of a place. A triangulated area has about as many corners as
// triangles, so sharing them saves two thirds of its vertices.
enum { RECENT_SLOTS = 1024 };
typedef uint32_t RecentVertices[RECENT_SLOTS];

static void add_triangle(Mesh *mesh, const GroundFace *face, Vertex vertex, RecentVertices recent) {
    for (const GroundPoint *at = face->corners; at < face->corners + 3; at++) {
        vertex.x = (uint16_t)(at->x + POSITION_BIAS_CM);
        vertex.y = (uint16_t)(at->y + POSITION_BIAS_CM);
        vertex.z = (uint16_t)(at->z + POSITION_BIAS_CM);
        uint32_t *slot = &recent[mix(vertex.x, vertex.z) % RECENT_SLOTS];
        if (*slot >= mesh->vertices.count ||
            memcmp(&mesh->vertices.items[*slot], &vertex, sizeof vertex) != 0) {
            *slot = (uint32_t)mesh->vertices.count;
            mesh->vertices.items[mesh->vertices.count++] = vertex;
        }
        mesh->indices.items[mesh->indices.count++] = *slot;
    }
}

// The mesh has room for it.
static bool add_face(Mesh *mesh, const GroundFace *face, RecentVertices recent) {
    static const uint32_t ORDER[6] = {0, 1, 2, 0, 2, 3};
    Vertex vertex;
    if (!face_vertex(mesh, face, &vertex)) {
        return false;
    }
    if (is_triangle(face)) {
        add_triangle(mesh, face, vertex, recent);
        return true;
    }
    for (size_t i = 0; i < 6; i++) {
        mesh->indices.items[mesh->indices.count + i] = (uint32_t)mesh->vertices.count + ORDER[i];
    }
    for (size_t i = 0; i < 4; i++) {
        vertex.x = (uint16_t)(face->corners[i].x + POSITION_BIAS_CM);
        vertex.y = (uint16_t)(face->corners[i].y + POSITION_BIAS_CM);
        vertex.z = (uint16_t)(face->corners[i].z + POSITION_BIAS_CM);
        mesh->vertices.items[mesh->vertices.count + i] = vertex;
    }
    mesh->indices.count += 6;
    mesh->vertices.count += 4;
    return true;
}

bool ground_mesh(City *city, int tile_x, int tile_z, GroundDetail detail, Mesh *mesh) {
    enum { USUAL_FACES = 1024 };
    Ground ground = {0};
    RecentVertices recent = {0};
    bool ok = array_reserve(&ground.faces, USUAL_FACES) &&
              city_ground(city, tile_x, tile_z, detail, &ground) &&
              placement_index(&mesh->placements, placement_at(0, 0)) == 0 &&
              array_reserve(&mesh->vertices, 4 * ground.faces.count) &&
              array_reserve(&mesh->indices, 6 * ground.faces.count);
    for (size_t i = 0; ok && i < ground.faces.count; i++) {
        ok = add_face(mesh, &ground.faces.items[i], recent);
    }
    for (size_t i = 0; ok && i < ground.props.count; i++) {
        ok = prop_mesh(&ground.props.items[i], mesh);
    }
    ground_free(&ground);
    return ok;
}
