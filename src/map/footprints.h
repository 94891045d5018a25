// A tile's mapped buildings in the form that the city draws.
#pragma once

#include "building/footprint.h"
#include "building/seat.h"
#include "map/lots.h"
#include "map/seating.h"

typedef enum StreetSearch { STREET_UNSOUGHT, STREET_NONE, STREET_FOUND } StreetSearch;

typedef struct MadeFootprint {
    Footprint footprint;
    Proxy proxy;
    Look look;
    FootprintSeat seat;
    uint64_t shape; // a hash of its own heights and its neighbours', on which its walls depend
    uint32_t host;  // 1 + the part that it stands within, or 0
    int under;      // as in FootprintWalls
    uint64_t plan;  // a hash of its polygon and its roof, on which the shapes of its boxes depend
    StreetSearch search; // for the street that is nearest, which no seed moves
    MapPoint street;
} MadeFootprint;

// One for each lot, in a single block from malloc that holds all they point to. NULL when memory
// runs out. `former` is NULL, or the same lots' under another seed: the walls and boxes of those
// whose shapes that seed did not change are taken from it.
MadeFootprint *footprints_make(const Map *map, const MapLot *lots, size_t count, uint32_t seed,
                               const MadeFootprint *former);

// It points into `made`.
static inline Building building_of_footprint(const MadeFootprint *made, PlacedLot placed) {
    Building building = (Building){.lot = placed.lot,
                                   .look = made->look,
                                   .order = placed.order,
                                   .footprint = &made->footprint,
                                   .proxy = &made->proxy};
    if (made->footprint.ground_heights || made->seat.lowest_ground < 0) {
        building_seat_at(&building, made->seat.base, made->seat.lowest_ground);
    }
    return building;
}

// The same in every run on one map.
BuildingId map_building_id(MapLot lot);
