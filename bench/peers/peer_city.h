// citymark's own triangles, textures and cameras as plain arrays, for another engine to draw.
// Failures end the program with a message.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PeerCity PeerCity;

typedef struct PeerVertex {
    float position[3];
    float texture[3]; // u, v and the layer
    int8_t normal[3];
    uint8_t tint[3];
} PeerVertex;

// It lasts until the next is asked for. It may be empty.
typedef struct PeerMesh {
    const PeerVertex *vertices;
    const uint32_t *indices;
    size_t vertex_count, index_count;
} PeerMesh;

// A building as a shell or as boxes, or a tile's ground.
typedef enum PeerForm { PEER_SHELL, PEER_BOXES, PEER_GROUND } PeerForm;

typedef struct PeerTextures {
    const uint8_t *rgba; // square layers, one after another
    int size, layers;
} PeerTextures;

typedef struct PeerPose {
    double eye[3], target[3], fov;
} PeerPose;

// The default city of this size, with shells at the named merge level. It lasts until the
// program ends.
PeerCity *peer_city_open(int size, const char *merge);

PeerTextures peer_city_textures(const PeerCity *city);

// The map is a square of tiles.
int peer_city_tiles_across(const PeerCity *city);
int peer_city_buildings(PeerCity *city, int tile_x, int tile_z);

// `building` counts within the tile, and is ignored for the ground.
PeerMesh peer_city_mesh(PeerCity *city, PeerForm form, int tile_x, int tile_z, int building);

// One quad under the whole map, where citymark's backdrop shader draws the roads.
PeerMesh peer_city_roads(PeerCity *city);

// The pose that `citymark bench --camera CAMERA --frames FRAMES` gives this frame.
PeerPose peer_city_pose(PeerCity *city, const char *camera, int frame, int frames);

// Three bytes a pixel, top row first.
void peer_save_png(const char *path, const uint8_t *rgb, int width, int height);

#ifdef __cplusplus
}
#endif
