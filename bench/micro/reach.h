// Which rooms someone 50 cm wide can get to, past the furniture, found by flooding a raster of
// each floor. It shares no code with the planner or the walker.
#pragma once

#include "building/interior.h"

enum { FROM_THE_STREET = -1 };

typedef struct RoomsReached {
    int rooms, reached;
    uint32_t stairs; // a bit for each of the floor's stairs whose flights were reached
} RoomsReached;

// Starts at the entrance, or on the landing of one of the floor's stairs. It ends the program when
// memory runs out.
RoomsReached flood_floor(const Interior *interior, const Floor *floor, int start);

// How far the mesh of a footprint's rooms stands outside it, in centimetres.
double rooms_overhang(const Interior *interior);
