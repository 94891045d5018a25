// Storing entries: what is refused, and what building an entry becomes.
#include "building/footprint.h"
#include "building/outline.h"
#include "building/plan_proxy.h"
#include "building/seat.h"
#include "city/state.h"

#include <assert.h>

static bool check_bounds(const CityOptions *options, const Entry *entry, Error *error) {
    const Plan *plan = &entry->plan;
    int width = plan->floors ? plan->width : 1, depth = plan->floors ? plan->depth : 1;
    if (min_int(width, depth) < 1 || max_int(width, depth) > MAX_LOT_CELLS ||
        plan->floors > MAX_FLOORS) {
        return fail(error, STATUS_BAD_INPUT,
                    "the building at %d,%d must have 1 to %d cells a side and at most %d storeys",
                    entry->x, entry->z, MAX_LOT_CELLS, MAX_FLOORS);
    }
    bool inside =
        entry->x >= 0 && entry->z >= 0 && entry->x < options->width && entry->z < options->depth;
    if (inside && plan->floors > 0) {
        CellRect cells = turned_rect_cells(entry_lot_rect(entry));
        inside = cells.x >= 0 && cells.z >= 0 && cells.x + cells.width <= options->width &&
                 cells.z + cells.depth <= options->depth;
    }
    return inside ||
           fail(error, STATUS_BAD_INPUT, "the %dx%d building at %d,%d%s leaves the %dx%d map",
                width, depth, entry->x, entry->z, entry->angle == 0 ? "" : ", as it is turned,",
                options->width, options->depth);
}

typedef struct Newcomer {
    const Entry *entry;
    const Entry *ignored;
} Newcomer;

static bool lots_meet(void *context, const Stored *stored) {
    const Newcomer *newcomer = context;
    return &stored->entry != newcomer->ignored && stored->entry.plan.floors > 0 &&
           turned_rects_overlap(entry_lot_rect(newcomer->entry), entry_lot_rect(&stored->entry));
}

static bool is_in_the_way(void *context, const Stored *stored) {
    const Entry *entry = ((const Newcomer *)context)->entry, *other = &stored->entry;
    return lots_meet(context, stored) &&
           floors_meet(&entry->plan, entry_space(entry), &other->plan, entry_space(other));
}

static const Stored *find_obstacle(const City *city, Newcomer newcomer) {
    if (newcomer.entry->plan.floors == 0) {
        return NULL;
    }
    return entries_search(&city->entries, turned_rect_cells(entry_lot_rect(newcomer.entry)),
                          is_in_the_way, &newcomer);
}

bool city_can_store(const City *city, const Entry *entry, const Entry *ignored, Error *error) {
    if (!check_bounds(&city->source.options, entry, error)) {
        return false;
    }
    const Stored *other = find_obstacle(city, (Newcomer){entry, ignored});
    return !other ||
           fail(error, STATUS_BAD_INPUT, "the building at %d,%d overlaps the one at %d,%d",
                entry->x, entry->z, other->entry.x, other->entry.z);
}

bool city_free_corner(const City *city, Entry *entry) {
    static const int STEPS[][2] = {{0, 0},  {1, 1},  {1, 0},  {0, 1},  {-1, 0},
                                   {0, -1}, {1, -1}, {-1, 1}, {-1, -1}};
    const CityOptions *options = &city->source.options;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        int x = entry->x + STEPS[i][0], shift_x = entry->shift.x - STEPS[i][0] * CELL_CM;
        int z = entry->z + STEPS[i][1], shift_z = entry->shift.z - STEPS[i][1] * CELL_CM;
        if (x >= 0 && z >= 0 && x < options->width && z < options->depth &&
            max_int(abs(shift_x), abs(shift_z)) <= CELL_CM && !entries_find(&city->entries, x, z)) {
            entry->x = x;
            entry->z = z;
            entry->shift = (Shift){(int16_t)shift_x, (int16_t)shift_z};
            return true;
        }
    }
    return false;
}

// Whether the source has a building on just this lot, and which.
static bool find_original(CitySource *source, Lot lot, Building *building) {
    PlacedLot placed = {.lot = lot};
    bool found = source->rules->ignores_keys;
    LotList lots = {0};
    if (!found && source->rules->tile_lots(source, lot.x / TILE_CELLS, lot.z / TILE_CELLS, &lots)) {
        for (size_t i = 0; !found && i < lots.count; i++) {
            placed = lots.items[i];
            found = placed.lot.x == lot.x && placed.lot.z == lot.z &&
                    placed.lot.width == lot.width && placed.lot.depth == lot.depth &&
                    placed.lot.floors == lot.floors;
        }
    }
    array_free(&lots);
    if (found) {
        source->rules->make_building(source, placed, building);
    }
    return found && !building->proxy;
}

// An entry that equals what the source makes of its lot keeps the massing, whose shell is cheaper
// to mesh than a plan's. False when memory runs out.
static bool give_form(CitySource *source, const Plan *plan, Stored *stored) {
    Building *building = &stored->building, original;
    Plan *own = &stored->entry.plan;
    // Only a massing that was made for a pitched roof can carry one.
    if (find_original(source, building->lot, &original) &&
        (building->look.roof_shape == ROOF_FLAT || original.look.roof_shape != ROOF_FLAT)) {
        if (!generate_plan(&source->options, &original, own)) {
            return false;
        }
        if (plan_equal(own, plan)) {
            building->massing = original.massing;
            return true;
        }
    }
    building->edited = own;
    building->proxy = stored->proxy = plan_copy(own, plan) ? plan_proxy(building) : NULL;
    return stored->proxy != NULL;
}

void highlight_footprint(Building *building) {
    const uint8_t *rgb = COLOURS[COLOUR_HIGHLIGHT].rgb;
    Footprint *footprint = (Footprint *)building->footprint;
    building->look.colour = COLOUR_HIGHLIGHT;
    footprint->roof_material = MATERIAL_PLASTER; // which is pale enough to show it
    memcpy(footprint->wall_tint, rgb, sizeof footprint->wall_tint);
    memcpy(footprint->roof_tint, rgb, sizeof footprint->roof_tint);
    for (int i = 0; i < building->proxy->count; i++) {
        ProxyBox *box = (ProxyBox *)&building->proxy->boxes[i];
        box->roof = MATERIAL_PLASTER;
        memcpy(box->tint, rgb, sizeof box->tint);
        memcpy(box->roof_tint, rgb, sizeof box->roof_tint);
    }
}

static bool make_corrected(const City *city, Stored *stored) {
    stored->kind = STORED_FOOTPRINT;
    MadeBuilding made = city->source.rules->correct(&city->source, &stored->entry);
    stored->building = made.building;
    stored->block = made.block;
    stored->uncounted = made.uncounted;
    Lot lot = stored->building.lot;
    stored->cells = (CellRect){lot.x, lot.z, lot.width, lot.depth};
    if (stored->block && city->highlights) {
        highlight_footprint(&stored->building);
    }
    return stored->block != NULL;
}

// NULL when memory runs out.
static Stored *make_stored(City *city, const Entry *entry) {
    CitySource *source = &city->source;
    Stored *stored = malloc(sizeof *stored);
    if (!stored) {
        return NULL;
    }
    const Plan *plan = &entry->plan;
    *stored = (Stored){.kind = plan->floors > 0 ? STORED_PLAN : STORED_REMOVAL,
                       .entry = *entry,
                       .building.lot = {.x = entry->x, .z = entry->z},
                       .cells = {entry->x, entry->z, 1, 1}};
    stored->entry.plan = (Plan){0};
    if (entry_corrects(entry) && !make_corrected(city, stored)) {
        stored_free(stored);
        return NULL;
    }
    if (plan->floors == 0) {
        return stored;
    }
    stored->cells = rect_union(stored->cells, turned_rect_cells(entry_lot_rect(entry)));
    stored->building = (Building){
        .lot = {entry->x, entry->z, (uint8_t)plan->width, (uint8_t)plan->depth,
                (uint8_t)plan->floors},
        .look = entry->look,
        .order = entry->order,
        .shift = entry->shift,
        .angle = entry->angle,
    };
    if (city->highlights) {
        stored->building.look.colour = COLOUR_HIGHLIGHT;
    }
    if (!give_form(source, plan, stored)) {
        stored_free(stored);
        return NULL;
    }
    building_seat(&stored->building, source->terrain);
    return stored;
}

bool city_store(City *city, const Entry *given, Error *error) {
    // To the millionth of a degree, as a file keeps it.
    Entry rounded = *given;
    rounded.angle = degrees_wrapped(round(degrees_wrapped(given->angle) * PPM) / PPM);
    const Entry *entry = &rounded;
    assert(entry->look.style < STYLE_COUNT && entry->look.colour < COLOUR_COUNT);
    assert(entry->look.roof_shape < PLAN_ROOF_SHAPES);
    assert(abs(entry->shift.x) <= CELL_CM && abs(entry->shift.z) <= CELL_CM);
    exclude_readers(city);
    Stored *earlier = entries_find(&city->entries, entry->x, entry->z);
    if (!city_can_store(city, entry, earlier ? &earlier->entry : NULL, error)) {
        return false;
    }
    Stored *stored = make_stored(city, entry);
    if (!stored || !entries_reserve(&city->entries, stored)) {
        stored_free(stored);
        return fail_memory(error);
    }
    stored->building.revision = ++city->entries.changes;
    stored->serial = earlier ? earlier->serial : stored->building.revision;
    if (earlier) {
        entries_remove(&city->entries, earlier);
    }
    entries_add(&city->entries, stored);
    refresh_tiles(city, earlier ? rect_union(earlier->cells, stored->cells) : stored->cells);
    stored_free(earlier);
    return true;
}

void city_unstore(City *city, int x, int z) {
    Stored *stored = entries_find(&city->entries, x, z);
    if (stored) {
        exclude_readers(city);
        entries_remove(&city->entries, stored);
        refresh_tiles(city, stored->cells);
        stored_free(stored);
    }
}

uint32_t city_entry_rank(const City *city, int x, int z) {
    const Stored *stored = entries_find(&city->entries, x, z);
    return stored ? stored->serial : 0;
}

void city_restore_rank(City *city, int x, int z, uint32_t rank) {
    Stored *stored = entries_find(&city->entries, x, z);
    if (stored && stored->serial != rank) {
        exclude_readers(city);
        entries_remove(&city->entries, stored);
        stored->serial = rank;
        entries_add(&city->entries, stored);
        refresh_tiles(city, stored->cells);
    }
}

size_t city_entry_count(const City *city) {
    return city->entries.all.count;
}

const Entry *city_entry(const City *city, size_t index) {
    assert(index < city->entries.all.count);
    return &city->entries.all.items[index]->entry;
}

const Entry *city_find_entry(const City *city, int x, int z) {
    const Stored *stored = entries_find(&city->entries, x, z);
    return stored ? &stored->entry : NULL;
}

const Building *city_entry_building(const City *city, size_t index) {
    assert(index < city->entries.all.count);
    const Stored *stored = city->entries.all.items[index];
    return stored->kind == STORED_PLAN ? &stored->building : NULL;
}
