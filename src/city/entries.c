#include "city/entries.h"

#include "base/numbers.h"
#include "city/interior.h"
#include "city/massing.h"
#include "city/state.h"

#include <assert.h>
#include <string.h>

TileRange tiles_near(Lot lot) {
    return (TileRange){
        max_int(lot.x - MAX_LOT_CELLS + 1, 0) / TILE_CELLS,
        max_int(lot.z - MAX_LOT_CELLS + 1, 0) / TILE_CELLS,
        (lot.x + max_int(lot.width, 1) - 1) / TILE_CELLS,
        (lot.z + max_int(lot.depth, 1) - 1) / TILE_CELLS,
    };
}

static StoredList *near_list(const City *city, int tile_x, int tile_z) {
    return &city->entries.near[tile_place(city, tile_x, tile_z)];
}

const StoredList *entries_near(const City *city, int tile_x, int tile_z) {
    static const StoredList none;
    return city->entries.near ? near_list(city, tile_x, tile_z) : &none;
}

static bool same_corner(Lot a, Lot b) {
    return a.x == b.x && a.z == b.z;
}

static bool lots_overlap(Lot a, Lot b) {
    return a.floors > 0 && b.floors > 0 && a.x < b.x + b.width && b.x < a.x + a.width &&
           a.z < b.z + b.depth && b.z < a.z + a.depth;
}

bool entries_displace(const StoredList *near, Lot lot) {
    for (size_t i = 0; i < near->count; i++) {
        Lot stored = near->items[i]->building.lot;
        if (lots_overlap(stored, lot) || same_corner(stored, lot)) {
            return true;
        }
    }
    return false;
}

static Stored *find_stored(const City *city, int x, int z) {
    if (x < 0 || z < 0 || x >= city->options.width || z >= city->options.depth) {
        return NULL;
    }
    const StoredList *near = entries_near(city, x / TILE_CELLS, z / TILE_CELLS);
    for (size_t i = 0; i < near->count; i++) {
        if (near->items[i]->entry.x == x && near->items[i]->entry.z == z) {
            return near->items[i];
        }
    }
    return NULL;
}

// The lists that an entry on this lot belongs in, besides the list of all.
enum { MAX_NEAR_LISTS = 4 };
static int near_lists(const City *city, Lot lot, StoredList *lists[MAX_NEAR_LISTS]) {
    TileRange range = tiles_near(lot);
    int count = 0;
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            lists[count++] = near_list(city, x, z);
        }
    }
    return count;
}

// The list has room.
static void list_insert(StoredList *list, Stored *stored) {
    size_t at = list->count++;
    for (; at > 0 && list->items[at - 1]->serial > stored->serial; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = stored;
}

static void list_remove(StoredList *list, const Stored *stored) {
    size_t at = --list->count;
    while (list->items[at] != stored) {
        at--;
    }
    memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof *list->items);
}

static void for_near_lists(City *city, Stored *stored, bool insert) {
    StoredList *lists[MAX_NEAR_LISTS];
    for (int i = near_lists(city, stored->building.lot, lists); i-- > 0;) {
        if (insert) {
            list_insert(lists[i], stored);
        } else {
            list_remove(lists[i], stored);
        }
    }
}

static bool check_bounds(const CityOptions *options, const Entry *entry, Error *error) {
    const Plan *plan = &entry->plan;
    int width = plan->floors ? plan->width : 1, depth = plan->floors ? plan->depth : 1;
    if (min_int(width, depth) < 1 || max_int(width, depth) > MAX_LOT_CELLS ||
        plan->floors > MAX_FLOORS) {
        return fail(error, STATUS_BAD_INPUT,
                    "the building at %d,%d must have 1 to %d cells a side and at most %d storeys",
                    entry->x, entry->z, MAX_LOT_CELLS, MAX_FLOORS);
    }
    if (entry->x < 0 || entry->z < 0 || entry->x > options->width - width ||
        entry->z > options->depth - depth) {
        return fail(error, STATUS_BAD_INPUT, "the %dx%d building at %d,%d leaves the %dx%d map",
                    width, depth, entry->x, entry->z, options->width, options->depth);
    }
    return true;
}

// Checks for overlaps and reserves all that listing the entry will need.
static bool make_room(City *city, Lot lot, Error *error) {
    Entries *entries = &city->entries;
    if (!entries->near) {
        entries->near = calloc(tile_count(city), sizeof *entries->near);
    }
    if (!entries->near || !array_reserve(&entries->all, 1)) {
        return fail_memory(error);
    }
    const StoredList *near = entries_near(city, lot.x / TILE_CELLS, lot.z / TILE_CELLS);
    for (size_t i = 0; i < near->count; i++) {
        Lot other = near->items[i]->building.lot;
        if (lots_overlap(other, lot) && !same_corner(other, lot)) {
            return fail(error, STATUS_BAD_INPUT, "the building at %d,%d overlaps the one at %d,%d",
                        lot.x, lot.z, other.x, other.z);
        }
    }
    StoredList *lists[MAX_NEAR_LISTS];
    for (int i = near_lists(city, lot, lists); i-- > 0;) {
        if (!array_reserve(lists[i], 1)) {
            return fail_memory(error);
        }
    }
    return true;
}

static Lot entry_lot(const Entry *entry) {
    const Plan *plan = &entry->plan;
    Lot lot = {.x = entry->x, .z = entry->z, .floors = (uint8_t)plan->floors};
    if (plan->floors > 0) {
        lot.width = (uint8_t)plan->width;
        lot.depth = (uint8_t)plan->depth;
    }
    return lot;
}

// Fills `draft` with a copy of the entry and its building. `edited` is left for the caller to
// point at the copy's final place.
static bool draft_entry(const City *city, const Entry *entry, Stored *draft, bool *edited) {
    *draft = (Stored){.entry = *entry, .building.lot = entry_lot(entry)};
    Plan *plan = &draft->entry.plan;
    *plan = (Plan){0};
    if (entry->plan.floors == 0) {
        return true;
    }
    generate_building(&city->options, draft->building.lot, &draft->building);
    draft->building.look = entry->look;
    draft->building.shift = entry->shift;
    draft->building.angle = entry->angle;
    draft->building.order = entry->order;
    if (!generate_plan(&city->options, &draft->building, plan)) {
        return false;
    }
    *edited = !plan_equal(plan, &entry->plan);
    return !*edited || plan_copy(plan, &entry->plan);
}

static int greatest_in_use(const uint32_t *counts, int limit) {
    while (limit > 0 && counts[limit] == 0) {
        limit--;
    }
    return limit;
}

static void tally_size(Entries *entries, Lot lot, int change) {
    entries->with_floors[lot.floors] += (uint32_t)change;
    entries->with_side[max_int(lot.width, lot.depth)] += (uint32_t)change;
    entries->max_floors = greatest_in_use(entries->with_floors, MAX_FLOORS);
    entries->max_lot = greatest_in_use(entries->with_side, MAX_LOT_CELLS);
}

bool city_store(City *city, const Entry *entry, Error *error) {
    assert(entry->look.style < STYLE_COUNT && entry->look.colour < COLOUR_COUNT);
    exclude_readers(city);
    if (!check_bounds(&city->options, entry, error) || !make_room(city, entry_lot(entry), error)) {
        return false;
    }
    Stored draft;
    bool edited = false;
    Stored *earlier = find_stored(city, entry->x, entry->z), *stored = NULL;
    if (draft_entry(city, entry, &draft, &edited)) {
        stored = earlier ? earlier : malloc(sizeof *stored);
    }
    if (!stored) {
        plan_free(&draft.entry.plan);
        return fail_memory(error);
    }
    draft.building.revision = ++city->entries.changes;
    draft.building.edited = edited ? &stored->entry.plan : NULL;
    draft.serial = earlier ? earlier->serial : draft.building.revision;
    Lot reach = draft.building.lot;
    if (earlier) {
        reach.width = (uint8_t)max_int(reach.width, earlier->building.lot.width);
        reach.depth = (uint8_t)max_int(reach.depth, earlier->building.lot.depth);
        for_near_lists(city, earlier, false);
        tally_size(&city->entries, earlier->building.lot, -1);
        plan_free(&earlier->entry.plan);
    }
    *stored = draft;
    if (!earlier) {
        list_insert(&city->entries.all, stored);
    }
    for_near_lists(city, stored, true);
    tally_size(&city->entries, stored->building.lot, 1);
    refresh_tiles(city, reach);
    return true;
}

static void free_stored(Stored *stored) {
    plan_free(&stored->entry.plan);
    free(stored);
}

void city_unstore(City *city, int x, int z) {
    Stored *stored = find_stored(city, x, z);
    if (stored) {
        exclude_readers(city);
        for_near_lists(city, stored, false);
        list_remove(&city->entries.all, stored);
        tally_size(&city->entries, stored->building.lot, -1);
        refresh_tiles(city, stored->building.lot);
        free_stored(stored);
    }
}

void entries_free(City *city) {
    Entries *entries = &city->entries;
    for (size_t i = 0; i < entries->all.count; i++) {
        free_stored(entries->all.items[i]);
    }
    for (size_t i = 0; entries->near && i < tile_count(city); i++) {
        free(entries->near[i].items);
    }
    free(entries->near);
    array_free(&entries->all);
}

size_t city_entry_count(const City *city) {
    return city->entries.all.count;
}

const Entry *city_entry(const City *city, size_t index) {
    assert(index < city->entries.all.count);
    return &city->entries.all.items[index]->entry;
}

const Entry *city_find_entry(const City *city, int x, int z) {
    const Stored *stored = find_stored(city, x, z);
    return stored ? &stored->entry : NULL;
}

uint32_t city_entry_rank(const City *city, int x, int z) {
    const Stored *stored = find_stored(city, x, z);
    return stored ? stored->serial : 0;
}

void city_restore_rank(City *city, int x, int z, uint32_t rank) {
    Stored *stored = find_stored(city, x, z);
    if (stored && stored->serial != rank) {
        exclude_readers(city);
        for_near_lists(city, stored, false);
        list_remove(&city->entries.all, stored);
        stored->serial = rank;
        list_insert(&city->entries.all, stored);
        for_near_lists(city, stored, true);
        refresh_tiles(city, stored->building.lot);
    }
}

const Building *city_entry_building(const City *city, size_t index) {
    assert(index < city->entries.all.count);
    const Building *building = &city->entries.all.items[index]->building;
    return building->lot.floors > 0 ? building : NULL;
}
