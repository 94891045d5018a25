// How people build in each part of the world: the table from which a map's roofs and styles are
// guessed.
#pragma once

#include "base/lon_lat.h"
#include "building/building.h"

typedef enum WorldRegion {
    REGION_ELSEWHERE, // city files' digests go by its heights and roofs, which must never change
    REGION_NORDIC,
    REGION_BRITISH,
    REGION_LOW_COUNTRIES,
    REGION_NORTH_FRANCE,
    REGION_CENTRAL_EUROPE,
    REGION_EAST_EUROPE,
    REGION_MEDITERRANEAN,
    REGION_PORTUGAL,
    REGION_ARID,
    REGION_SOUTH_ASIA,
    REGION_EAST_ASIA,
    REGION_TROPICS,
    REGION_NORTH_AMERICA,
    REGION_LATIN_AMERICA,
    REGION_COUNT
} WorldRegion;

// Borders are rough, as are those between ways of building.
WorldRegion region_at(LonLat place);

// Each is as likely as the next, so what is common is listed twice.
enum { CHOICES = 6 };
typedef uint8_t Choices[CHOICES];

typedef struct Roofing {
    uint16_t material;
    uint32_t rgb;
} Roofing;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that its table reads best
typedef struct Vernacular {
    struct {
        uint8_t houses, old, modern; // the last are blocks of a few storeys
    } pitched;                       // percentages, as are the next two
    uint8_t hipped;                  // of pitched roofs that stand free
    uint8_t two_storeys;             // of houses
    uint8_t terrace_roof;            // the RoofShape of an old centre
    double pitch, most_rise;         // a gradient, and metres
    const Roofing *roofing;          // CHOICES of each
    const Roofing *flat_roofing;     // the same
    struct {
        Choices houses, old, modern;
    } styles;
    Choices washes;     // the colours of render
    bool roof_terraces; // flat roofs are lived on, so even small ones have stairs and tanks
    struct {
        uint8_t cap; // the RoofShape of a tower
        double rise; // of that, over the tower's width
        bool paired; // a parish church has two towers, as a cathedral does
        bool domed;  // a cathedral's crossing is
    } church;
    bool narrow_plots; // old houses have, so what is broad is modern
} Vernacular;

extern const Vernacular VERNACULARS[REGION_COUNT];
