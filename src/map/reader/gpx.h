#pragma once

#include "map/module.h"

// The points of all its tracks in the file's order or, if it has none, of its routes.
bool gpx_read(const char *path, LonLatList *points, Error *error);
