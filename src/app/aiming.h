// The camera options that mean something only once the map, or the city, is open.
#pragma once

#include "app/arguments.h"

// Finds the places, turns geo: into metres and reads the path. `map` is NULL for a generated city.
bool aiming_resolve(Arguments *arguments, Map *map, Error *error);

// Plans the flight that --look-at, --from or a track asks for.
bool aiming_plan(Arguments *arguments, City *city, Error *error);

// What a camera should have in view, to show a place.
Motif place_motif(City *city, const Place *place);
