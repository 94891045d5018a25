// How well a text fits the names of a place.
#pragma once

#include "map/places.h"

typedef struct PlaceMatch {
    const MapPlace *place;
    int misfit; // 0 for the very name
    bool taken; // into a Place
} PlaceMatch;

typedef ARRAY(PlaceMatch) PlaceMatches;

PlaceText place_text(const Map *map, const MapPlace *place);

// Lists the places that hold all the words of the text or, if `loosely`, are spelled much like it.
// The best come first. False when memory runs out.
bool match_places(const Map *map, const char *text, bool loosely, PlaceMatches *matches);
