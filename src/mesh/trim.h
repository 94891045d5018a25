// What gives a building depth from close by: all that an ornate Look adds. Outdoors it stands in
// placements that fade, so it is gone by the time that a mesh without it takes over.
#pragma once

#include "building/proxy.h"
#include "mesh/builder.h"

enum { MOST_ORNATE_FLOORS = 14 }; // above this, trim goes by storeys and no longer by windows

// A stretch of wall that is the same on each of some storeys.
typedef struct TrimmedWall {
    Placement placement; // as placement_of_wall gives it
    int bays;
    uint64_t windows, doors;
    Span storeys;
    // By End, how far a moulding passes the corner for each centimetre that it stands out.
    double mitres[2];
    bool under_parapet;
} TrimmedWall;

// In wall_trim.c.
void add_wall_trim(Builder *builder, const TrimmedWall *wall);

// In roof_trim.c: chimneys, vents and tanks. `origin` is at the lot's corner, on the ground.
void add_roof_trim(Builder *builder, const Building *building, Placement origin, int storey_limit);
