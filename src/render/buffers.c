#include "render/buffers.h"

#include "base/numbers.h"
#include "render/device.h"
#include "render/gl_names.h"
#include "render/upload.h"

static const size_t LARGEST_BUFFER = INT32_MAX;

// Four classes to each doubling, in whole units, so a block wastes a fifth at most.
static size_t class_size(const BufferPool *pool, uint32_t size_class) {
    return (pool->unit * (4 + size_class % 4)) << (size_class / 4);
}

static uint32_t class_for(const BufferPool *pool, size_t size) {
    uint32_t size_class = 0;
    while (class_size(pool, size_class + 3) < size) {
        size_class += 4;
    }
    while (class_size(pool, size_class) < size) {
        size_class++;
    }
    return size_class;
}

size_t block_size(const BufferPool *pool, GpuBlock block) {
    return class_size(pool, block.size_class);
}

size_t block_bytes(const BufferPool *pool, GpuBlock block) {
    return class_size(pool, block.size_class) + (block.buffer ? BUFFER_OVERHEAD_BYTES : 0);
}

void point_at_vertices(VertexFormat format, size_t offset) {
    bool wide = format == VERTICES_OF_OBJECTS;
    GLsizei stride = (GLsizei)vertex_size(format);
    glEnableVertexAttribArray(ATTRIBUTE_VERTEX);
    glVertexAttribIPointer(ATTRIBUTE_VERTEX, wide ? 4 : 3, GL_UNSIGNED_INT, stride,
                           buffer_offset(offset));
    (wide ? glEnableVertexAttribArray : glDisableVertexAttribArray)(ATTRIBUTE_VERTEX + 1);
    if (wide) {
        glVertexAttribIPointer(ATTRIBUTE_VERTEX + 1, 4, GL_UNSIGNED_INT, stride,
                               buffer_offset(offset + sizeof(uint32_t[4])));
    }
}

static GpuBlock create_buffer(const BufferPool *pool, uint32_t size_class) {
    GpuBlock block = {.size_class = size_class};
    glGenVertexArrays(1, &block.vertex_array);
    glGenBuffers(1, &block.buffer);
    glBindVertexArray(block.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, block.buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, block.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)class_size(pool, size_class), NULL, GL_STATIC_DRAW);
    gl_name(GL_BUFFER, block.buffer, pool->name);
    glEnableVertexAttribArray(ATTRIBUTE_ORIGIN);
    glVertexAttribIPointer(ATTRIBUTE_ORIGIN, 2, GL_UNSIGNED_INT, 0, buffer_offset(0));
    glVertexAttribDivisor(ATTRIBUTE_ORIGIN, 1);
    point_at_vertices(pool->format, BUFFER_HEADER_BYTES);
    return block;
}

static void delete_buffer(GpuBlock block) {
    glDeleteVertexArrays(1, &block.vertex_array);
    glDeleteBuffers(1, &block.buffer);
}

static bool fail_too_large(Error *error) {
    error_set(error, STATUS_FAILED,
              "the meshes pass the 2 GB that one GL buffer holds; use --batch building or less "
              "--detail");
    return blame_memory(error);
}

bool buffers_take_buffer(BufferPool *pool, size_t size, GpuBlock *block, Error *error) {
    if (size > LARGEST_BUFFER / 2) {
        return fail_too_large(error);
    }
    uint32_t size_class = class_for(pool, size);
    GpuBlockList *spares = &pool->spare_buffers[size_class];
    if (spares->count > 0) {
        *block = spares->items[--spares->count];
        pool->spare_bytes -= block_bytes(pool, *block);
    } else {
        buffers_release_spares(pool, pool->max_bytes -
                                         min_size(pool->used_bytes + size, pool->max_bytes));
        *block = create_buffer(pool, size_class);
        if (!device_had_memory(error)) {
            delete_buffer(*block);
            return false;
        }
    }
    pool->used_bytes += block_bytes(pool, *block);
    pool->used_buffers++;
    return true;
}

bool buffer_grow(GLuint *buffer, size_t kept, size_t size, const char *name, Error *error) {
    GLuint grown = 0;
    glGenBuffers(1, &grown);
    glBindBuffer(GL_COPY_WRITE_BUFFER, grown);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    if (!device_had_memory(error)) {
        glDeleteBuffers(1, &grown);
        return false;
    }
    gl_name(GL_BUFFER, grown, name);
    if (kept > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, *buffer);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)kept);
    }
    glDeleteBuffers(1, buffer);
    *buffer = grown;
    return true;
}

static bool grow_shared(BufferPool *pool, size_t needed, Error *error) {
    enum { LEAST_GROWTH = 2 << 20 };
    size_t size = min_size(needed + needed / 2 + LEAST_GROWTH, LARGEST_BUFFER);
    if (!buffer_grow(&pool->shared, pool->shared_end, size, pool->name, error)) {
        return false;
    }
    pool->shared_size = size;
    return true;
}

bool buffers_take_range(BufferPool *pool, size_t size, GpuBlock *block, Error *error) {
    if (size > LARGEST_BUFFER / 2) {
        return fail_too_large(error);
    }
    uint32_t size_class = class_for(pool, size);
    GpuBlockList *spares = &pool->spare_ranges[size_class];
    if (spares->count > 0) {
        *block = spares->items[--spares->count];
    } else {
        size_t end = pool->shared_end + class_size(pool, size_class);
        if (end > LARGEST_BUFFER) {
            return fail_too_large(error);
        }
        if (end > pool->shared_size && !grow_shared(pool, end, error)) {
            return false;
        }
        *block = (GpuBlock){.offset = (uint32_t)pool->shared_end, .size_class = size_class};
        pool->shared_end = end;
    }
    pool->shared_blocks++;
    return true;
}

void buffers_give_back(BufferPool *pool, GpuBlock block) {
    if (block.buffer) {
        pool->used_bytes -= block_bytes(pool, block);
        pool->used_buffers--;
        if (array_push(&pool->spare_buffers[block.size_class], block)) {
            pool->spare_bytes += block_bytes(pool, block);
        } else {
            delete_buffer(block);
        }
    } else if (--pool->shared_blocks > 0) {
        // A range that cannot be listed is only out of use until the buffer next empties.
        (void)array_push(&pool->spare_ranges[block.size_class], block);
    } else {
        pool->shared_end = 0;
        for (int size_class = 0; size_class < SIZE_CLASSES; size_class++) {
            pool->spare_ranges[size_class].count = 0;
        }
    }
}

void buffers_release_spares(BufferPool *pool, size_t spare_bytes) {
    // One of each size in turn, so that the sizes in demand keep some spares.
    while (pool->spare_bytes > spare_bytes) {
        for (int size_class = 0; size_class < SIZE_CLASSES; size_class++) {
            GpuBlockList *spares = &pool->spare_buffers[size_class];
            if (spares->count > 0) {
                GpuBlock block = spares->items[--spares->count];
                pool->spare_bytes -= block_bytes(pool, block);
                delete_buffer(block);
            }
        }
    }
}

void buffers_free(BufferPool *pool) {
    buffers_release_spares(pool, 0);
    for (int size_class = 0; size_class < SIZE_CLASSES; size_class++) {
        array_free(&pool->spare_buffers[size_class]);
        array_free(&pool->spare_ranges[size_class]);
    }
    glDeleteBuffers(1, &pool->shared);
}
