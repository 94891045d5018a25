// Finding things on a map by what people call them. Pure: any thread.
#pragma once

#include "map/map.h"

// A name as it is compared: its letters and digits, in lower case and without accents. Only numbers
// keep a space between them.
typedef struct NameKey {
    char text[3 * MAX_MAP_TEXT];
} NameKey;

// Consecutive strings of Map.text. They are strangers' UTF-8, and the first two may be empty.
typedef struct PlaceText {
    const char *name, *address;
    const char *kind; // a tag's value, such as "museum"
    const char *keys; // of all its names and addresses, with a line break before and after each
} PlaceText;

// One thing as a person counts them: all the stretches of a street, or a shop with its building.
typedef struct Place {
    PlaceText text;
    MapIdText id;                // its LAT,LON if it has no other
    const MapBuilding *building; // the footprint that it is, or is a point in; may be NULL
    PointXZ at;
    MapBox box;
    PlaceClass class;
    int fame;
    bool exact; // it has the very name that was asked for
} Place;

typedef ARRAY(Place) PlaceList;

// Replaces the list with at most `limit` places, the best first. They are those that have the text
// for an id, a position, a name or an address, then those that hold all its words. False when
// memory runs out.
bool map_find_places(const Map *map, const char *text, size_t limit, PlaceList *found);

// The same for names that the text may be a slip for.
bool map_guess_places(const Map *map, const char *text, size_t limit, PlaceList *found);

// The one place that the text names. The error lists the nearest matches.
bool map_place_named(const Map *map, const char *text, Place *place, Error *error);

// Its name, or else its address, or else its id.
const char *place_title(const Place *place);
