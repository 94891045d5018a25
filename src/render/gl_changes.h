// Counts changes of state on their way to the driver, so the counts are those of a trace.
#pragma once

#include <stdint.h>

typedef struct StateChanges {
    uint64_t uniforms, textures, programs; // calls of glUniform*, glBindTexture and glUseProgram
    uint64_t vertex_arrays, ranges;        // of glBindVertexArray and glBindBufferRange
} StateChanges;

// Call after each loading of the GL functions.
void gl_changes_watch(void);

// Those since the last call.
StateChanges gl_changes_take(void);
