// The one way that bytes reach a buffer: through a persistently mapped ring where the driver has
// one, with a fence on each part of it, and otherwise by glBufferSubData.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RING_PARTS = 4 };

typedef struct Uploader {
    GLuint ring;
    uint8_t *mapped; // NULL without persistent mapping
    size_t part_size, used;
    int part;
    GLsync fences[RING_PARTS];
    uint64_t total; // bytes so far
} Uploader;

void uploader_create(Uploader *uploader, bool persistent, size_t part_size);
void uploader_free(Uploader *uploader);

void upload(Uploader *uploader, GLuint buffer, size_t offset, const void *bytes, size_t size);

// A buffer that is refilled for each frame, and grows when it must.
typedef struct RefilledBuffer {
    GLuint name;
    size_t size;
} RefilledBuffer;

void upload_whole(Uploader *uploader, RefilledBuffer *buffer, const void *bytes, size_t size);

// GL takes offsets into buffers as pointers.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}
