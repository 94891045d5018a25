#include "render/upload.h"

#include <string.h>

void uploader_create(Uploader *uploader, bool persistent, size_t part_size) {
    *uploader = (Uploader){.part_size = part_size};
    if (!persistent) {
        return;
    }
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLsizeiptr size = (GLsizeiptr)(part_size * RING_PARTS);
    glGenBuffers(1, &uploader->ring);
    glBindBuffer(GL_COPY_READ_BUFFER, uploader->ring);
    glBufferStorage(GL_COPY_READ_BUFFER, size, NULL, access);
    uploader->mapped = glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, access);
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

void upload(Uploader *uploader, GLuint buffer, size_t offset, const void *bytes, size_t size) {
    uploader->total += size;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (!uploader->mapped) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
        return;
    }
    glBindBuffer(GL_COPY_READ_BUFFER, uploader->ring);
    for (size_t done = 0; done < size;) {
        if (uploader->used == uploader->part_size) {
            next_part(uploader);
        }
        size_t room = uploader->part_size - uploader->used;
        size_t step = size - done < room ? size - done : room;
        size_t start = (size_t)uploader->part * uploader->part_size + uploader->used;
        memcpy(uploader->mapped + start, (const uint8_t *)bytes + done, step);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)start,
                            (GLintptr)(offset + done), (GLsizeiptr)step);
        uploader->used += step;
        done += step;
    }
}

void upload_whole(Uploader *uploader, RefilledBuffer *buffer, const void *bytes, size_t size) {
    if (!buffer->name) {
        glGenBuffers(1, &buffer->name);
    }
    if (size > buffer->size) {
        buffer->size = size + size / 4;
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->size, NULL, GL_DYNAMIC_DRAW);
    }
    upload(uploader, buffer->name, 0, bytes, size);
}
