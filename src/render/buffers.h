// Memory on the device for meshes. Released blocks wait in lists by size and are handed out
// again, because filling new memory is some 25 times slower than refilling old.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "frame/mesh_data.h"

#include <glad/gl.h>
#include <stdint.h>

enum { SIZE_CLASSES = 112 };

// Vertex attributes of shaders/surface.vert. An ObjectVertex takes the next one too.
enum { ATTRIBUTE_ORIGIN, ATTRIBUTE_VERTEX };

// Points the bound vertex array at vertices in the bound buffer.
void point_at_vertices(VertexFormat format, size_t offset);

// What a mesh's vertices count from. A Piece holds the same two members.
typedef struct MeshOrigin {
    uint16_t tile[2];
    uint32_t first_placement; // in its store's table
} MeshOrigin;

// A buffer of its own starts with its origin, which is an attribute that advances once an instance.
// So binding the vertex array is all the state that a draw needs.
enum { BUFFER_HEADER_BYTES = 16 };

typedef struct GpuBlock {
    GLuint vertex_array, buffer; // both 0 for a range of the shared buffer
    uint32_t offset;             // in the shared buffer; a multiple of the unit
    uint32_t size_class;
} GpuBlock;

typedef ARRAY(GpuBlock) GpuBlockList;

// Zero, with a name and a unit, is a valid empty pool.
typedef struct BufferPool {
    const char *name;    // of its buffers
    size_t unit;         // sizes and offsets are whole numbers of this many bytes
    VertexFormat format; // in buffers of their own
    GpuBlockList spare_buffers[SIZE_CLASSES], spare_ranges[SIZE_CLASSES];
    size_t spare_bytes, used_bytes, used_buffers; // of buffers of their own
    size_t max_bytes;                             // spares are deleted rather than pass this

    GLuint shared;
    size_t shared_size, shared_end, shared_blocks;
} BufferPool;

// These are false when the size passes what GL can address, or the driver has no room.
bool buffers_take_buffer(BufferPool *pool, size_t size, GpuBlock *block, Error *error);
bool buffers_take_range(BufferPool *pool, size_t size, GpuBlock *block, Error *error);
void buffers_give_back(BufferPool *pool, GpuBlock block);

// Replaces a buffer, which may be 0, by a larger one that starts with the same `kept` bytes.
bool buffer_grow(GLuint *buffer, size_t kept, size_t size, const char *name, Error *error);

// The bytes that a block holds, and that it costs.
size_t block_size(const BufferPool *pool, GpuBlock block);
size_t block_bytes(const BufferPool *pool, GpuBlock block);

// Deletes spare buffers beyond this many bytes.
void buffers_release_spares(BufferPool *pool, size_t spare_bytes);
void buffers_free(BufferPool *pool);
