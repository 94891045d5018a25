// Buildings as wholes, by id. On a map one may be several pieces, each with a lot of its own.
#include "building/proxy.h"
#include "city/additions.h"
#include "city/raycast.h"
#include "library/library.h"
#include "map/id_index.h"

#include <stdio.h>

bool find_pieces(const citymark_city *city, const char *id, BuildingList *pieces, Error *error) {
    if (!city_buildings_with_id(city_of(city), id, pieces)) {
        return fail_memory(error);
    }
    return pieces->count > 0 ||
           fail(error, STATUS_BAD_INPUT, "no building has the id '%.200s'", id);
}

typedef struct WholeVisit {
    const citymark_city *city;
    citymark_building_visitor visit;
    void *context;
    BuildingList pieces;
    Error *error;
    bool stopped;
} WholeVisit;

// A whole is met at its first piece.
static bool visit_whole(void *context, const Building *piece) {
    WholeVisit *visit = context;
    MappedBuilding about = city_about_building(city_of(visit->city), piece);
    citymark_building whole = {.lot = public_lot(piece->lot),
                               .height = building_stature(piece),
                               .base = building_base(piece)};
    if (piece->footprint && !city_addition_of(city_of(visit->city), piece)) {
        BuildingList *pieces = &visit->pieces;
        pieces->count = 0;
        if (!find_pieces(visit->city, about.id.text, pieces, visit->error)) {
            return false;
        }
        if (pieces->items[0].lot.x != piece->lot.x || pieces->items[0].lot.z != piece->lot.z) {
            return true;
        }
        for (size_t i = 1; i < pieces->count; i++) {
            MappedBuilding part;
            Lot lot = pieces->items[i].lot;
            if (city_mapped_building(city_of(visit->city), lot.x, lot.z, &part) &&
                part.height > about.height) {
                about = part;
            }
        }
        whole.height = about.height;
    }
    whole.id = about.id.text;
    whole.name = about.name;
    whole.guessed = about.guessed;
    visit->stopped = !visit->visit(visit->context, &whole);
    return !visit->stopped;
}

bool citymark_city_visit_buildings(const citymark_city *city, const citymark_region *region,
                                   citymark_building_visitor visit, void *context,
                                   citymark_error *error) {
    Error cause = {0};
    CellRect cells = cells_of(region);
    WholeVisit state = {city, visit, context, .error = &cause};
    bool walked = city_walk(city_of(city), &(CityWalk){&cells, NULL, visit_whole, &state}, &cause);
    array_free(&state.pieces);
    return report(walked || state.stopped, &cause, error);
}

bool citymark_city_remove_id(citymark_city *city, const char *id, citymark_error *error) {
    Error cause = {0};
    BuildingList pieces = {0};
    bool removed = find_pieces(city, id, &pieces, &cause);
    for (size_t i = 0; removed && i < pieces.count; i++) {
        Lot lot = pieces.items[i].lot;
        removed =
            city_addition_of(city_of(city), &pieces.items[i])
                ? fail(&cause, STATUS_BAD_INPUT,
                       "'%.200s' is part of an addition, which only its city file can remove", id)
                : city_store(city_of(city), &(Entry){.x = lot.x, .z = lot.z}, &cause);
    }
    array_free(&pieces);
    return report(removed, &cause, error);
}

bool citymark_city_remove(citymark_city *city, int x, int z, citymark_error *error) {
    Error cause = {0};
    Building building;
    if (!find_building(city, x, z, &building, &cause)) {
        return report(false, &cause, error);
    }
    MappedBuilding about = city_about_building(city_of(city), &building);
    return citymark_city_remove_id(city, about.id.text, error);
}
