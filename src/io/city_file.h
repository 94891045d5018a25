// City files: the options and the stored buildings, as JSON.
#pragma once

#include "io/city_file_additions.h"
#include "io/city_file_map.h"
#include "io/model_file.h"

#include <stdio.h>

enum { CITY_FILE_FORMAT = 3 }; // that is written; all earlier ones are read

// A file that has been read but is not yet a city, so that its options can still be overridden.
typedef struct CityFile {
    const char *path; // as passed to city_file_read, and not copied
    CityOptions options;
    ARRAY(Entry) entries;
    MapLink link;
    const ModelFile *model; // borrowed; if there is one, it stands in for the city
    AdditionRequests additions;
    Warner warner; // for city_file_create, which reads those
    // Rows with an opening on a post, which is probably a mistake but does not stop the file from
    // opening. The warning is of the first door, without which a building is sealed, or else of the
    // first window.
    size_t warnings;
    Error warning;
    bool warns_of_door;
} CityFile;

// Takes a real map too, as a file that names it and has nothing else. On failure there is nothing
// to free.
bool city_file_read(const char *path, CityFile *file, Error *error);
void city_file_free(CityFile *file);

// Loads the file's map, if it has one, and sets the options by it. This comes before
// city_file_create. See map_link_load for the warning.
bool city_file_load_map(CityFile *file, Error *warning, Error *error);

// A city with these options and the file's entries. NULL, naming the entry, if one overlaps
// another or leaves the map.
City *city_file_create(const CityFile *file, const CityOptions *options, Error *error);

// Of that city, without creating it.
CityProfile city_file_profile(const CityFile *file, const CityOptions *options);

// Reads a file and makes its city as it stands.
City *city_file_load(const char *path, Error *error);

// Writes the options and entries. The file appears whole or not at all; "-" is standard output.
bool city_file_save(const char *path, const City *city, Error *error);

// The same, but with every building as an entry and then the removals, in bounded memory. The
// options stay as they are, because the tour and the far view follow them.
// Not for a real map.
bool city_file_bake(const char *path, const City *city, Pool *pool, Error *error);
