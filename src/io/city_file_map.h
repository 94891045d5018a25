// The "map" member of a city file: the real map that the stored buildings stand in.
#pragma once

#include "io/city_file_additions.h"
#include "map/map_city.h"

struct JsonNode;

typedef struct MapLink {
    MapOptions options; // with no path, if the city is generated
    bool named;         // by a city file, rather than being the file that was opened
    bool has_digest;
    uint64_t digest; // of the map when the city was saved
    TextList removed;
    NamedCorrections corrections;
    char *path, *height_key, *elevation_crs; // what `options` points to, where a city file gave it
    TextList elevation;                      // the same
    Map *map;                                // once it is loaded
    int moved_x, moved_z; // cells by which the map's frame then grew to the west and the north
} MapLink;

// `city_path` is the file that the member is in.
bool map_link_read(const struct JsonNode *member, const char *city_path, MapLink *link,
                   Error *error);
void map_link_free(MapLink *link);

// A map that a city file names but that is missing, or of another place, gives bare ground. That,
// a map that has changed and missing elevation set `warning`; otherwise its status stays STATUS_OK.
bool map_link_load(MapLink *link, Error *warning, Error *error);

// Makes its removals and corrections, if it has any.
bool map_link_apply(const MapLink *link, City *city, Warner warner, Error *error);

// The member for a map's city that is saved as `city_path`, as text for the caller to free.
char *map_link_text(const City *city, const char *city_path, Error *error);
