// A map's buildings by their corners and by their ids.
#include "map/excerpt.h"

#include <stdio.h>

const Map *city_map(const City *city) {
    const MapSource *own = map_source_of(city);
    return own ? own->map : NULL;
}

const char *city_credit(const City *city) {
    const Map *map = city_map(city);
    return map && map->credited ? MAP_CREDIT : NULL;
}

BuildingForm city_mapped_form(const City *city, int x, int z) {
    const Entry *entry = city_find_entry(city, x, z);
    return map_corrected_form(map_source_of(city), city_options(city)->seed,
                              entry ? entry : &(Entry){.x = x, .z = z});
}

bool city_mapped_building(const City *city, int x, int z, MappedBuilding *about) {
    const MapBuilding *building = building_at_corner(map_source_of(city), x, z);
    if (building) {
        const Map *map = city_map(city);
        const MapBuilding *whole = &map->buildings.items[building->owner];
        const Entry *entry = city_find_entry(city, x, z);
        bool corrected = entry && entry_corrects(entry);
        BuildingForm form = corrected ? city_mapped_form(city, x, z)
                                      : building_form(building, city_options(city)->seed);
        *about = (MappedBuilding){map_id_text(map, whole),
                                  map->text.items + (whole->name ? whole->name : building->name),
                                  form.height, form.guessed, corrected};
    }
    return building != NULL;
}

bool city_mapped_pieces(const City *city, int x, int z, CornerVisitor visit, void *context) {
    const MapSource *own = map_source_of(city);
    const MapBuilding *building = building_at_corner(own, x, z);
    for (uint32_t i = 0; building && i < own->lots.count; i++) {
        MapLot lot = own->lots.items[i];
        if (own->map->buildings.items[lot.building].owner == building->owner &&
            !visit(context, lot.x, lot.z)) {
            return false;
        }
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const MapIdText *)a)->text, ((const MapIdText *)b)->text);
}

enum { FOUND_BY_ID = 1, FOUND_BY_TURN };

static const MapIdText *find_listed(const MapSource *own, MapIdText id) {
    return bsearch(&id, own->unknown_ids.items, own->unknown_ids.count, sizeof id, compare_ids);
}

// An id may have come to be shared since it was listed, or ceased to be, so both forms count. A
// feature's turn, by which formats 1 and 2 went, counts only where no building has that id.
static bool remove_listed(City *city, const MapSource *own, bool by_turn, uint8_t *found,
                          Error *error) {
    const MapBuilding *all = own->map->buildings.items;
    for (uint32_t i = 0; i < own->lots.count; i++) {
        MapLot lot = own->lots.items[i];
        const MapBuilding *whole = &all[all[lot.building].owner];
        const MapIdText *listed[] = {
            by_turn == (whole->id_kind == ID_TURN) ? find_listed(own, map_given_id(own->map, whole))
                                                   : NULL,
            by_turn ? NULL : find_listed(own, map_placed_id(own->map, whole))};
        for (size_t form = 0; form < COUNT_OF(listed); form++) {
            uint8_t *mark = listed[form] ? &found[listed[form] - own->unknown_ids.items] : NULL;
            if (mark && !(by_turn && *mark == FOUND_BY_ID) &&
                !city_find_entry(city, lot.x, lot.z)) {
                *mark = by_turn ? FOUND_BY_TURN : FOUND_BY_ID;
                if (!city_store(city, &(Entry){.x = lot.x, .z = lot.z}, error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool map_city_remove(City *city, char *const *ids, size_t count, Error *error) {
    MapSource *own = map_source_of(city);
    if (count == 0) {
        return true;
    }
    uint8_t *found = calloc(count, sizeof *found);
    if (!found || !array_reserve(&own->unknown_ids, count)) {
        free(found);
        return fail_memory(error);
    }
    MapIdText *listed = own->unknown_ids.items;
    for (size_t i = 0; i < count; i++) {
        snprintf(listed[i].text, sizeof listed[i].text, "%s", ids[i]);
    }
    qsort(listed, count, sizeof *listed, compare_ids);
    size_t distinct = 1, unknown = 0;
    for (size_t i = 1; i < count; i++) {
        if (compare_ids(&listed[i], &listed[distinct - 1]) != 0) {
            listed[distinct++] = listed[i];
        }
    }
    own->unknown_ids.count = distinct;
    bool removed = remove_listed(city, own, false, found, error) &&
                   remove_listed(city, own, true, found, error);
    for (size_t i = 0; i < distinct; i++) {
        if (!found[i]) {
            listed[unknown++] = listed[i];
        }
    }
    own->unknown_ids.count = unknown;
    free(found);
    return removed;
}

bool city_removed_ids(const City *city, IdVisitor visit, void *context) {
    const MapSource *own = map_source_of(city);
    bool going = true;
    for (size_t i = 0; going && i < own->unknown_ids.count; i++) {
        going = visit(context, own->unknown_ids.items[i].text);
    }
    for (size_t i = 0; going && i < city_entry_count(city); i++) {
        const Entry *entry = city_entry(city, i);
        MappedBuilding about;
        going = entry->plan.floors > 0 || entry_corrects(entry) ||
                !city_mapped_building(city, entry->x, entry->z, &about) ||
                visit(context, about.id.text);
    }
    return going;
}

static bool correct_listed(City *city, const MapSource *own, bool *found, Error *error) {
    const MapBuilding *all = own->map->buildings.items;
    const NamedCorrections *listed = &own->unknown_corrections;
    for (uint32_t i = 0; i < own->lots.count; i++) {
        MapLot lot = own->lots.items[i];
        const MapBuilding *whole = &all[all[lot.building].owner];
        const MapIdText ids[] = {map_id_text(own->map, whole), map_placed_id(own->map, whole),
                                 map_given_id(own->map, whole)};
        const NamedCorrection *named = NULL;
        for (size_t form = 0; !named && form < COUNT_OF(ids) - (whole->id_kind == ID_TURN);
             form++) {
            named = bsearch(&ids[form], listed->items, listed->count, sizeof *named, compare_ids);
        }
        if (named) {
            found[named - listed->items] = true;
        }
        if (named && !city_find_entry(city, lot.x, lot.z) &&
            !city_store(city, &(Entry){.x = lot.x, .z = lot.z, .correction = named->correction},
                        error)) {
            return false;
        }
    }
    return true;
}

bool map_city_correct(City *city, const NamedCorrections *corrections, const char **unknown,
                      Error *error) {
    if (corrections->count == 0) {
        return true;
    }
    MapSource *own = map_source_of(city);
    NamedCorrections *listed = &own->unknown_corrections;
    bool *found = calloc(corrections->count, sizeof *found);
    if (!found || !array_reserve(listed, corrections->count)) {
        free(found);
        return fail_memory(error);
    }
    listed->count = corrections->count;
    memcpy(listed->items, corrections->items, listed->count * sizeof *listed->items);
    qsort(listed->items, listed->count, sizeof *listed->items, compare_ids);
    bool corrected = correct_listed(city, own, found, error);
    listed->count = 0;
    for (size_t i = 0; i < corrections->count; i++) {
        if (!found[i]) {
            listed->items[listed->count++] = listed->items[i];
        }
    }
    *unknown = listed->count > 0 ? listed->items[0].id.text : NULL;
    free(found);
    return corrected;
}

bool city_corrections(const City *city, CorrectionVisitor visit, void *context) {
    const NamedCorrections *unknown = &map_source_of(city)->unknown_corrections;
    bool going = true;
    for (size_t i = 0; going && i < unknown->count; i++) {
        going = visit(context, unknown->items[i].id.text, &unknown->items[i].correction);
    }
    for (size_t i = 0; going && i < city_entry_count(city); i++) {
        const Entry *entry = city_entry(city, i);
        MappedBuilding about;
        going = !entry_corrects(entry) || !city_mapped_building(city, entry->x, entry->z, &about) ||
                visit(context, about.id.text, &entry->correction);
    }
    return going;
}

MappedBuilding city_about_building(const City *city, const Building *building) {
    Lot lot = building->lot;
    MappedBuilding about = {.name = ""};
    size_t addition = city_addition_of(city, building);
    if (addition) {
        snprintf(about.id.text, sizeof about.id.text, "addition_%zu_%d,%d", addition, lot.x, lot.z);
    } else if (!building->footprint || !city_mapped_building(city, lot.x, lot.z, &about)) {
        snprintf(about.id.text, sizeof about.id.text, "%d,%d", lot.x, lot.z);
    }
    return about;
}
