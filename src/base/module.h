// Parts of the program that need large libraries, and so are loaded only when they are first used.
#pragma once

#include "base/error.h"

// What a module offers is a struct that starts with CITYMARK_VERSION, as a `const char *`.
typedef struct Module {
    const char *title;  // for messages, such as "the map reader"
    const char *file;   // its name
    const char *folder; // that holds it, from the project's build folder
    const char *symbol; // of that struct
    const void *offer;  // once it is loaded
} Module;

// It stays loaded. NULL, saying what is missing, if there is none. Any thread.
const void *module_load(Module *module, Error *error);
