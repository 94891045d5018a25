// Changes to a camera path that keep its times rising. Pure.
#pragma once

#include "kit/path.h"

#include <stdbool.h>

// What a path's keys are seen with where none of them says. A field of view or an hour is written
// into the keys only once one key differs in it.
typedef struct PathLook {
    double fov, hour;
} PathLook;

// `view` has a field of view and an hour, and no time. It becomes the key at `index`, which may be
// the count. At either end the path gets longer; between two keys it shares their time.
// False when memory runs out.
bool path_insert(Path *path, PathLook *usual, size_t index, Keyframe view);

// The key keeps its time.
void path_replace(Path *path, PathLook *usual, size_t index, Keyframe view);

// The others keep their times, unless it was the first: the path then starts when it did.
void path_remove(Path *path, size_t index);

// From the first key to the last; 0 for fewer than two.
double path_length(const Path *path);

// Stretches all the times between keys alike. The path has two keys or more.
void path_set_length(Path *path, double seconds);

// Sets the time from the key before, and the later keys follow. `index` is not 0.
void path_set_gap(Path *path, size_t index, double seconds);
