// The built-in textures, and users' images that replace them.
#pragma once

#include "base/error.h"
#include "base/pool.h"
#include "base/run_files.h"
#include "kit/texture_set.h"

enum { MAX_IMAGE_SIDE = 8192 }; // pixels

typedef struct TextureSource {
    const char *folder; // NULL for the built-in images alone
    Pool *pool;
    // Told of each file in the folder that matches no material. May be NULL.
    void (*warn)(void *context, const char *message);
    void *context;
    const bool *wanted; // by material, if the others' images may be left unset
} TextureSource;

// The caller frees the set with free(). NULL, naming the file, when an image cannot be read.
TextureSet *textures_load(const TextureSource *source, Error *error);

// Adds the images that loading the folder, which may be NULL, would read.
void textures_list_files(const char *folder, RunFiles *files);
