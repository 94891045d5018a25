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

// One building, or the ground of one tile. It lasts only for the call.
typedef struct PeerMesh {
    int tile; // meshes with the same number lie close together
    const PeerVertex *vertices;
    const uint32_t *indices;
    size_t vertex_count, index_count;
} PeerMesh;

typedef struct PeerTextures {
    const uint8_t *rgba; // square layers, one after another
    int size, layers;
} PeerTextures;

typedef struct PeerPose {
    double eye[3], target[3], fov;
} PeerPose;

typedef void (*PeerVisitor)(void *context, const PeerMesh *mesh);

// The default city of this size, with `shell` meshes at the named merge level.
PeerCity *peer_city_open(int size, const char *merge);
void peer_city_close(PeerCity *city);

PeerTextures peer_city_textures(const PeerCity *city);
void peer_city_meshes(PeerCity *city, PeerVisitor visit, void *context);

// The pose that `citymark bench --camera CAMERA --frames FRAMES` gives this frame.
PeerPose peer_city_pose(PeerCity *city, const char *camera, int frame, int frames);

// Three bytes a pixel, top row first.
void peer_save_png(const char *path, const uint8_t *rgb, int width, int height);

#ifdef __cplusplus
}
#endif
