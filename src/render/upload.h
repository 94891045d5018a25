// The one way that bytes reach a buffer, by any UploadMethod.
#pragma once

#include "frame/strategy.h"

#include <glad/gl.h>
#include <stddef.h>
#include <stdint.h>

enum { RING_PARTS = 4 };

typedef struct Uploader {
    UploadMethod method; // may change at any time
    uint64_t total;      // bytes so far

    // For UPLOAD_PERSISTENT: a mapped ring, with a fence on each part of it.
    GLuint ring;
    uint8_t *mapped; // NULL without persistent mapping
    size_t part_size, used;
    int part;
    GLsync fences[RING_PARTS];
} Uploader;

void uploader_create(Uploader *uploader, bool persistent, size_t part_size);
void uploader_free(Uploader *uploader);

typedef struct ByteSpan {
    const void *bytes;
    size_t size;
} ByteSpan;

typedef struct UploadPlace {
    GLuint buffer;
    size_t offset;
    // Where nothing else in the buffer is wanted any more, its size and usage, so that it can be
    // orphaned; else 0.
    size_t whole_size;
    GLenum usage;
} UploadPlace;

// Writes the spans one after another.
void upload_spans(Uploader *uploader, UploadPlace place, const ByteSpan *spans, size_t count);

// Into part of a buffer whose other contents stay.
void upload(Uploader *uploader, GLuint buffer, size_t offset, const void *bytes, size_t size);

// A buffer that is refilled for each frame, and grows when it must.
typedef struct RefilledBuffer {
    GLuint name;
    size_t size;
} RefilledBuffer;

// Makes room, at the cost of the contents. The label is for debuggers.
void refilled_reserve(RefilledBuffer *buffer, size_t size, const char *label);

void upload_whole(Uploader *uploader, RefilledBuffer *buffer, const void *bytes, size_t size,
                  const char *label);

// GL takes offsets into buffers as pointers.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}
