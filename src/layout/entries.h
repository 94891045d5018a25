// The stored buildings of a city, indexed so that no question depends on how many there are.
#pragma once

#include "building/entry.h"
#include "layout/source.h"

typedef enum StoredKind {
    STORED_PLAN,
    STORED_REMOVAL,
    STORED_FOOTPRINT, // a mapped building as corrected, or one that is added
    STORED_SITE,      // ground that an addition takes
    STORED_MARK,      // says only that an addition is there
} StoredKind;

// An entry, or a part of an addition, whose entry has only a corner: see city/additions.c.
typedef struct Stored {
    StoredKind kind;
    uint32_t addition; // counted from 1; 0 for an entry
    Entry entry;
    Building building; // its lot has no floors if there is none
    bool uncounted;    // it is only a further part of a building
    uint32_t whole;    // as in MadeBuilding
    void *block;       // that a footprint lies in
    TurnedRect site;
    Proxy *proxy;    // the building's, if it has one
    CellRect cells;  // of the city, under its turned lot and its corner
    uint32_t serial; // rises in the order of first storing
} Stored;

typedef ARRAY(Stored *) StoredList;
typedef struct TileEntries TileEntries;

struct Entries {
    const CityOptions *options;
    int reach;           // cells: how far from an entry the ground can change because of it
    StoredList all;      // but for the parts of additions
    TileEntries **tiles; // NULL until the first is stored
    BuiltUpPyramid built;
    uint32_t changes;
    // How many entries have each height and each reach from the corner, so that the greatest can
    // fall again: a picture must not depend on edits that were undone.
    uint32_t with_floors[MAX_FLOORS + 1], with_side[UINT8_MAX + 1];
    int max_floors, max_lot;
};

// Inclusive, and in the city.
typedef struct TileRange {
    int x0, z0, x1, z1;
} TileRange;

TileRange tiles_under(const CityOptions *options, CellRect cells);

// Makes all the room that entries_add needs. False when memory runs out.
bool entries_reserve(Entries *entries, const Stored *stored);
void entries_add(Entries *entries, Stored *stored);
void entries_remove(Entries *entries, const Stored *stored);

void stored_free(Stored *stored);
void entries_free(Entries *entries);

// The rest are for any thread.

Stored *entries_find(const Entries *entries, int x, int z);

// Those with buildings whose corners are in the tile, in stored order.
const StoredList *entries_in_tile(const Entries *entries, int tile_x, int tile_z);

// Changes whenever an entry within reach of the tile does; 0 while there is none.
uint64_t entries_revision(const Entries *entries, int tile_x, int tile_z);

// Tries once each entry whose cells overlap these, and returns the first that `matches`.
typedef bool (*StoredTest)(void *context, const Stored *stored);
const Stored *entries_search(const Entries *entries, CellRect cells, StoredTest matches,
                             void *context);

// Whether an entry overlaps or removes one of the source's buildings.
bool entries_displace(const Entries *entries, const CitySource *source, PlacedLot placed);

// The same for a correction, which gives way as the building that it corrects would.
bool entries_hide(const Entries *entries, const Stored *stored);

// Whether it stands on ground that the source may have other uses for.
bool stored_takes(const Stored *stored, TurnedRect rect);
