// When the city is generated anew.
#pragma once

#include <stdint.h>

typedef enum RegenKind { REGEN_OFF, REGEN_FRAME, REGEN_PERIOD } RegenKind;

typedef struct Regen {
    RegenKind kind;
    double period; // seconds, for REGEN_PERIOD
} Regen;

// An age at which every building has long been in its place.
#define STILL_CITY_AGE 1e6

typedef struct Generation {
    uint32_t number; // add it to the first seed; both wrap at 2^32
    double age;      // seconds since this city appeared
} Generation;

// A city that lasts one frame has no time to rise, so it is shown still.
Generation regen_at(Regen regen, uint64_t frame, double seconds);
