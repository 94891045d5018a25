// Shader programs, compiled from the files in shaders/.
#pragma once

#include "base/error.h"

#include <glad/gl.h>

typedef struct ProgramDesc {
    const char *vertex, *fragment, *compute; // file names; NULL for stages not used
    const char *defines;                     // source put after the #version line; may be NULL
} ProgramDesc;

// Expands `#include "file"` lines. Returns 0, with the driver's log, on failure.
GLuint program_create(const ProgramDesc *desc, Error *error);

// Makes a compute program current, having compiled it if it is still 0.
bool compute_use(GLuint *program, const char *file, const char *defines, Error *error);
