// The files that a model names, which are looked for near it and nowhere else: in its own folder
// and those below, and in a folder called `textures` beside that. Of an absolute path or an address
// only the last parts count, and a link must lead to such a place too.
#pragma once

#include <assimp/cfileio.h>
#include <limits.h>
#include <stdbool.h>

typedef struct Nearby {
    const char *model;
    char alias[NAME_MAX + 8]; // what assimp knows the model by
    char folder[PATH_MAX];    // resolved, and ending in a slash
    // The first library of materials that was asked for, until any is found.
    char lost_library[NAME_MAX + 1];
    bool found_library;
} Nearby;

// The alias gets the ending if the model's name lacks it. False, with errno, if there is no folder.
bool nearby_init(Nearby *nearby, const char *model, const char *ending);

bool nearby_find(const Nearby *nearby, const char *name, char path[PATH_MAX]);

// Lets assimp read the model and those files.
struct aiFileIO nearby_file_system(Nearby *nearby);

// What follows the last slash of either kind.
const char *last_part(const char *name);
