#include "render/upload.h"

#include "base/numbers.h"
#include "render/gl_names.h"

#include <string.h>

void uploader_create(Uploader *uploader, bool persistent, size_t part_size) {
    *uploader = (Uploader){.part_size = part_size};
    if (!persistent) {
        return;
    }
    // Not coherent: apitrace misses what a copy reads from such a mapping, and captures no mesh.
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT;
    GLsizeiptr size = (GLsizeiptr)(part_size * RING_PARTS);
    glGenBuffers(1, &uploader->ring);
    glBindBuffer(GL_COPY_READ_BUFFER, uploader->ring);
    glBufferStorage(GL_COPY_READ_BUFFER, size, NULL, access);
    gl_name(GL_BUFFER, uploader->ring, "upload ring");
    uploader->mapped =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, access | GL_MAP_FLUSH_EXPLICIT_BIT);
}

void uploader_free(Uploader *uploader) {
    for (int part = 0; part < RING_PARTS; part++) {
        glDeleteSync(uploader->fences[part]);
    }
    glDeleteBuffers(1, &uploader->ring);
}

static void next_part(Uploader *uploader) {
    uploader->fences[uploader->part] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    uploader->part = (uploader->part + 1) % RING_PARTS;
    uploader->used = 0;
    GLsync *fence = &uploader->fences[uploader->part];
    if (*fence) {
        glClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        glDeleteSync(*fence);
        *fence = NULL;
    }
}

// Copies `size` bytes of the spans, from `skipped` bytes into them.
static void join_spans(uint8_t *to, const ByteSpan *span, size_t skipped, size_t size) {
    for (; size > 0; span++) {
        size_t from = min_size(skipped, span->size), step = min_size(span->size - from, size);
        if (step > 0) {
            memcpy(to, (const uint8_t *)span->bytes + from, step);
        }
        to += step;
        size -= step;
        skipped -= from;
    }
}

// This and the next write to the buffer at GL_COPY_WRITE_BUFFER.
static void write_through_ring(Uploader *uploader, size_t offset, size_t size,
                               const ByteSpan *spans) {
    glBindBuffer(GL_COPY_READ_BUFFER, uploader->ring);
    for (size_t done = 0; done < size;) {
        if (uploader->used == uploader->part_size) {
            next_part(uploader);
        }
        size_t step = min_size(size - done, uploader->part_size - uploader->used);
        size_t start = (size_t)uploader->part * uploader->part_size + uploader->used;
        join_spans(uploader->mapped + start, spans, done, step);
        glFlushMappedBufferRange(GL_COPY_READ_BUFFER, (GLintptr)start, (GLsizeiptr)step);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)start,
                            (GLintptr)(offset + done), (GLsizeiptr)step);
        uploader->used += step;
        done += step;
    }
}

// The range may still be in use by an earlier frame, so the driver is left to synchronise.
static void write_mapped(size_t offset, size_t size, const ByteSpan *spans) {
    uint8_t *mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size,
                                       GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
    if (!mapped) {
        return; // the driver is out of memory, and has noted that
    }
    join_spans(mapped, spans, 0, size);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
}

void upload_spans(Uploader *uploader, UploadPlace place, const ByteSpan *spans, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += spans[i].size;
    }
    uploader->total += size;
    glBindBuffer(GL_COPY_WRITE_BUFFER, place.buffer);
    if (uploader->method == UPLOAD_MAP && size > 0) {
        write_mapped(place.offset, size, spans);
        return;
    }
    if (uploader->method == UPLOAD_PERSISTENT && uploader->mapped) {
        write_through_ring(uploader, place.offset, size, spans);
        return;
    }
    if (uploader->method == UPLOAD_ORPHAN && place.whole_size > 0) {
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)place.whole_size, NULL, place.usage);
    }
    for (size_t i = 0, offset = place.offset; i < count; offset += spans[i++].size) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)spans[i].size,
                        spans[i].bytes);
    }
}

void upload(Uploader *uploader, GLuint buffer, size_t offset, const void *bytes, size_t size) {
    upload_spans(uploader, (UploadPlace){.buffer = buffer, .offset = offset},
                 &(ByteSpan){bytes, size}, 1);
}

void refilled_reserve(RefilledBuffer *buffer, size_t size, const char *label) {
    if (!buffer->name) {
        glGenBuffers(1, &buffer->name);
    }
    if (size > buffer->size) {
        buffer->size = size + size / 4;
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->size, NULL, GL_DYNAMIC_DRAW);
        gl_name(GL_BUFFER, buffer->name, label);
    }
}

void upload_whole(Uploader *uploader, RefilledBuffer *buffer, const void *bytes, size_t size,
                  const char *label) {
    refilled_reserve(buffer, size, label);
    upload_spans(uploader, (UploadPlace){buffer->name, 0, buffer->size, GL_DYNAMIC_DRAW},
                 &(ByteSpan){bytes, size}, 1);
}
