// The city and the textures that the arguments describe, and the threads that work on them.
#pragma once

#include "app/arguments.h"
#include "kit/texture_set.h"

typedef struct Session {
    Pool *pool;
    City *city; // with the city file's buildings
} Session;

// The city takes over the file's buildings, so the arguments open one session only.
bool session_open(Session *session, Arguments *arguments, Error *error);

// Also safe after a failed open, and on a zeroed session.
void session_close(Session *session);

// Tells the user of files that match no material. `folder` may be NULL. The caller frees the set.
TextureSet *load_textures(const char *folder, Pool *pool, Error *error);
