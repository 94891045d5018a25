// Unlimited undo and redo of what a city stores.
#pragma once

#include "city/additions.h"

// The building, by its corner, and the storey that were being worked on.
typedef struct Focus {
    bool selected;
    int x, z, storey;
    size_t addition; // instead of those, counted from 1
} Focus;

// What a corner of the city holds on the other side of an edit. Undo and redo both swap it in.
typedef struct Swap {
    bool stored;   // false where the corner has no entry
    uint32_t rank; // see city_entry_rank; 0 for a new entry
    Entry entry;
    size_t addition; // instead of those, counted from 1
    Stance stance;
} Swap;

typedef struct Edit {
    ARRAY(Swap) swaps;
    Focus before, after;
    uint64_t number;
} Edit;

// Zero is an empty history.
typedef struct History {
    ARRAY(Edit) edits;
    size_t done; // the rest can be redone
    Edit open;
    uint64_t edits_made;
} History;

// An edit is any number of stores and drops, then a commit. After a failure, roll it back.
bool history_store(History *history, City *city, const Entry *entry, Error *error);
bool history_drop(History *history, City *city, int x, int z, Error *error);
bool history_arrange(History *history, City *city, size_t addition, Stance stance, Error *error);
bool history_commit(History *history, Focus before, Focus after, Error *error);
void history_roll_back(History *history, City *city);

// These give the focus that goes with the city as they leave it.
bool history_undo(History *history, City *city, Focus *focus, Error *error);
bool history_redo(History *history, City *city, Focus *focus, Error *error);

// Names the state of the stored buildings: 0 at first, and the same again after an undo and redo.
uint64_t history_version(const History *history);

void history_free(History *history);
