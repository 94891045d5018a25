// The meshes that are resident, by key, and which to drop when there are too many.
#pragma once

#include "frame/mesh_data.h"

// Where built meshes go: the renderer's store, or a test's.
typedef struct MeshSink {
    void *context;
    // Says how many bytes the mesh holds from now on.
    bool (*store)(void *context, const MeshData *data, MeshId *mesh, size_t *bytes, Error *error);
    void (*release)(void *context, MeshId mesh);
    // Uploads so many more bytes of a gradual mesh, and says whether that makes it whole.
    bool (*upload)(void *context, MeshId mesh, const MeshData *data, size_t bytes);
} MeshSink;

typedef struct Resident {
    uint64_t key;
    uint64_t last_frame;
    size_t bytes;
    MeshId mesh;  // none in a free slot
    bool lasting; // it is the same for every seed
} Resident;

// An open-addressed table. Zero is a valid empty cache.
typedef struct MeshCache {
    Resident *slots;
    size_t slot_count, count, bytes;
} MeshCache;

Resident *mesh_cache_find(const MeshCache *cache, uint64_t key);

// Makes room for this many inserts. False when memory runs out.
bool mesh_cache_reserve(MeshCache *cache, size_t extra);
void mesh_cache_insert(MeshCache *cache, Resident resident);

// Drops the longest unused meshes, but none used in `frame`, until at most `bytes` are held.
void mesh_cache_evict(MeshCache *cache, size_t bytes, uint64_t frame, const MeshSink *sink);

// Drops every mesh, or with `reseeded` only those that are not lasting.
void mesh_cache_clear(MeshCache *cache, bool reseeded, const MeshSink *sink);
