// What the module in model_reader/ offers: all that needs assimp or meshoptimizer.
#pragma once

#include "io/model_file.h"

typedef enum ModelFormat {
    MODEL_GLB,
    MODEL_GLTF,
    MODEL_OBJ,
    MODEL_FBX,
    MODEL_COLLADA,
    MODEL_IFC,
    MODEL_FORMAT_COUNT
} ModelFormat;

extern const char *const MODEL_ENDINGS[MODEL_FORMAT_COUNT];

static inline bool is_gltf(ModelFormat format) {
    return format == MODEL_GLB || format == MODEL_GLTF;
}

typedef struct ModelJob {
    const char *path;
    ModelFormat format;
    ModelHints hints;
} ModelJob;

typedef struct ModelModule {
    const char *version; // CITYMARK_VERSION
    // Leaves the set unsealed, and the file's name out of messages. The caller frees the file
    // either way.
    bool (*read)(const ModelJob *job, ModelFile *file, Error *error);
} ModelModule;

// Stays loaded. NULL, saying what is missing, if there is none. Any thread.
const ModelModule *model_module(Error *error);
