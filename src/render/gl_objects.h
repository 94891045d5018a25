// Counts GL objects and notices allocations, by standing between the program and the driver's
// functions, so that no code which makes one can fail to report it. Like those functions, the
// counts belong to the process.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum ObjectKind {
    OBJECT_BUFFER,
    OBJECT_VERTEX_ARRAY,
    OBJECT_TEXTURE,
    OBJECT_SAMPLER,
    OBJECT_RENDERBUFFER,
    OBJECT_FRAMEBUFFER,
    OBJECT_QUERY,
    OBJECT_FENCE,
    OBJECT_SHADER,
    OBJECT_PROGRAM,
    OBJECT_PIPELINE,
    OBJECT_TRANSFORM_FEEDBACK,
    OBJECT_KINDS
} ObjectKind;

extern const char *const OBJECT_NAMES[OBJECT_KINDS];

// Call after each loading of the GL functions.
void gl_objects_watch(void);

// Those made, less those deleted.
ptrdiff_t gl_objects_alive(ObjectKind kind);
ptrdiff_t gl_objects_in_all(void);

// Whether the driver has refused storage since the last call. Asking stalls a threaded driver, so
// it is asked only if something was allocated.
bool gl_ran_out_of_memory(void);
