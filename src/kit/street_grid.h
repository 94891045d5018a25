// The districts and avenues that the backdrop paints under a city, in metres.
#pragma once

// Of no width, if all of a city's streets are faces of its ground.
typedef struct StreetGrid {
    double width, depth;
    double district, avenue;
} StreetGrid;
