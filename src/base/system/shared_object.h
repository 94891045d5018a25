// Code that is loaded while the program runs.
#pragma once

#include "base/error.h"

#include <limits.h>

#ifdef _WIN32
#define MODULE_EXPORT __declspec(dllexport)
#else
#define MODULE_EXPORT __attribute__((visibility("default")))
#endif

// The resolved name of the program or the shared library that holds this code.
bool own_object_path(char path[PATH_MAX]);

// It stays loaded. NULL, with the system's reason, if it cannot be.
void *shared_object_open(const char *path, Error *error);

const void *shared_object_symbol(void *object, const char *name);
