// The names of other files in a city file, which count from its own folder.
#pragma once

#include "io/json_read.h"

// Both give text for the caller to free.
bool json_read_name(const JsonNode *node, char **text, Error *error);
bool json_read_path(const JsonNode *node, const char *city_path, char **path, Error *error);

// NULL if it is not UTF-8, which fail_unsaveable_name explains.
json_t *json_relative_path(const char *path, const char *city_path);
bool fail_unsaveable_name(const char *name, Error *error);
