#include "bench/peers/peer_city.h"

#include "bench/micro/support.h"
#include "bench/workload.h"
#include "io/png.h"
#include "io/textures.h"
#include "kit/style.h"
#include "mesh/bake.h"
#include "mesh/ground.h"
#include "mesh/pieces.h"

struct PeerCity {
    City *city;
    TextureSet *textures;
    MeshOptions options;
    Interior interior;
    PieceList pieces;
    Mesh mesh;
    ARRAY(PeerVertex) vertices;
};

PeerCity *peer_city_open(int size, const char *merge) {
    PeerCity *peer = calloc(1, sizeof *peer);
    need_memory(peer);
    Error error;
    peer->city = square_city(size);
    peer->textures = textures_load(&(TextureSource){0}, &error);
    need(peer->textures, &error);
    peer->options.merge = (Merge)word_argument(merge, MERGE_NAMES, MERGE_COUNT);
    return peer;
}

PeerTextures peer_city_textures(const PeerCity *city) {
    return (PeerTextures){city->textures->rgba[0], TEXTURE_SIZE, MATERIAL_COUNT};
}

// `local` is in metres from the tile's corner, which is a whole number of repeats from the origin.
static PeerVertex peer_vertex(const float local[3], int tile_x, int tile_z, uint16_t surface,
                              const uint8_t tint[3]) {
    static const struct {
        int8_t normal[3];
        int u_axis, u_sign, v_axis, v_sign;
    } FACES[FACING_COUNT] = {
        {{127, 0, 0}, 2, -1, 1, -1},  {{-127, 0, 0}, 2, 1, 1, -1}, {{0, 0, 127}, 0, 1, 1, -1},
        {{0, 0, -127}, 0, -1, 1, -1}, {{0, 127, 0}, 0, 1, 2, 1},   {{0, -127, 0}, 0, 1, 2, -1},
    };
    Facing facing = surface_facing(surface);
    Material material = surface_material(surface);
    if (material >= MATERIAL_FACADE) { // a box's wall, whose windows the peer is spared
        material = STYLES[material - MATERIAL_FACADE].wall;
    }
    float repeats = (float)MATERIALS[material].repeats / CELL_METRES;
    PeerVertex vertex = {
        .position = {local[0] + (float)(tile_x * TILE_CELLS * CELL_METRES), local[1],
                     local[2] + (float)(tile_z * TILE_CELLS * CELL_METRES)},
        .texture = {local[FACES[facing].u_axis] * (float)FACES[facing].u_sign * repeats,
                    local[FACES[facing].v_axis] * (float)FACES[facing].v_sign * repeats,
                    (float)material},
    };
    for (int i = 0; i < 3; i++) {
        vertex.normal[i] = FACES[facing].normal[i];
        vertex.tint[i] = MATERIALS[material].tinted ? tint[i] : 255;
    }
    return vertex;
}

int peer_city_tiles_across(const PeerCity *city) {
    return tiles_across(city_options(city->city)->width);
}

int peer_city_buildings(PeerCity *city, int tile_x, int tile_z) {
    const Tile *tile = city_tile(city->city, tile_x, tile_z);
    need_memory(tile);
    return tile->count;
}

static bool mesh_building(PeerCity *peer, const Building *building) {
    peer->pieces.count = 0;
    return interior_for_mesh(peer->city, building, &peer->options, &peer->interior) &&
           building_pieces(building, &peer->interior, &peer->options, &peer->pieces,
                           &peer->mesh.placements) &&
           bake_pieces(peer->pieces.items, peer->pieces.count, &peer->mesh);
}

PeerMesh peer_city_mesh(PeerCity *city, PeerForm form, int tile_x, int tile_z, int building) {
    Mesh *mesh = &city->mesh;
    mesh_clear(mesh);
    const Tile *tile = city_tile(city->city, tile_x, tile_z);
    need_memory(tile);
    city->options.detail = form == PEER_BOXES ? DETAIL_BOX : DETAIL_SHELL;
    // citymark draws finer ground close by; the peer is spared that.
    need_memory(form == PEER_GROUND
                    ? ground_mesh(city->city, tile_x, tile_z, GROUND_COARSE, 0, mesh)
                    : mesh_building(city, &tile->buildings[building]));
    need_memory(array_reserve(&city->vertices, mesh->vertices.count));
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const Vertex *vertex = &mesh->vertices.items[i];
        const Placement *placement = &mesh->placements.items[vertex->placement];
        Vec3 at = vec3_scale(placement_point(placement, vertex_position(vertex)), 0.01);
        const float local[] = {(float)at.x, (float)at.y, (float)at.z};
        city->vertices.items[i] =
            peer_vertex(local, tile_x, tile_z, vertex->surface, placement->tint);
    }
    return (PeerMesh){city->vertices.items, mesh->indices.items, mesh->vertices.count,
                      mesh->indices.count};
}

PeerMesh peer_city_roads(PeerCity *city) {
    static const uint32_t INDICES[] = {0, 2, 1, 1, 2, 3};
    float side = (float)(city_options(city->city)->width * CELL_METRES);
    need_memory(array_reserve(&city->vertices, 4));
    for (int i = 0; i < 4; i++) {
        const float local[] = {i % 2 ? side : 0, -KERB_CM / 100.0F, i < 2 ? 0 : side};
        city->vertices.items[i] = peer_vertex(
            local, 0, 0, surface_pack(FACING_UP, MATERIAL_ASPHALT), COLOURS[COLOUR_WHITE].rgb);
    }
    return (PeerMesh){city->vertices.items, INDICES, 4, COUNT_OF(INDICES)};
}

PeerPose peer_city_pose(PeerCity *city, const char *camera, int frame, int frames) {
    Motion motion = {(MotionKind)word_argument(camera, MOTION_NAMES, BUILT_IN_MOTIONS),
                     .fov = DEFAULT_FOV};
    Camera pose = motion_camera(&motion, city->city, city_options(city->city)->seed,
                                (double)ROUND_SECONDS * frame / frames);
    return (PeerPose){{pose.eye.x, pose.eye.y, pose.eye.z},
                      {pose.target.x, pose.target.y, pose.target.z},
                      pose.fov};
}

void peer_save_png(const char *path, const uint8_t *rgb, int width, int height) {
    Error error;
    need(png_save(path, (RgbImage){rgb, width, height}, &error), &error);
}
