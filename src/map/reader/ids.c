// GeoJSON's features may lack ids or share them. Those go by their places too, which unlike their
// turns in the file survive sorting it.
#include "map/reader/stages.h"

#include "base/hash.h"

#include <string.h>

typedef struct IdClaim {
    uint64_t given; // a hash of the id; of the place, if there is none
    uint64_t shape; // tells those apart that share the place too
    MapBuilding *building;
} IdClaim;

static uint64_t place_key(const MapBuilding *building) {
    return (uint64_t)(uint32_t)building->micro_lon << 32 | (uint32_t)building->micro_lat;
}

static int compare_claims(const void *first, const void *second) {
    const IdClaim *a = first, *b = second;
    if (a->given != b->given) { // nearly always, and without a look at the buildings
        return a->given < b->given ? -1 : 1;
    }
    const uint64_t keys[][2] = {{place_key(a->building), place_key(b->building)},
                                {a->building->part, b->building->part},
                                {a->shape, b->shape}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return (a->building > b->building) - (a->building < b->building);
}

static int32_t micro(double degrees) {
    return (int32_t)lrint(degrees * 1e6);
}

static IdClaim claim_id(const MapDraft *draft, MapBuilding *building) {
    DegreeBox box = draft_box(draft, &building->polygon, 0);
    building->micro_lon = micro((box.min.lon + box.max.lon) / 2);
    building->micro_lat = micro((box.min.lat + box.max.lat) / 2);
    const BuildingTraits *traits = &building->traits;
    const double sizes[] = {box.min.lon,        box.min.lat,    traits->height,
                            traits->min_height, traits->levels, traits->min_level};
    const char *name = draft->map->text.items + building->name;
    uint64_t shape = hash_bytes(0, name, strlen(name));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        shape = mix(shape, (uint64_t)micro(sizes[i]));
    }
    if (building->id_kind == ID_TURN) {
        return (IdClaim){mix(1, place_key(building)), shape, building};
    }
    MapIdText id = map_given_id(draft->map, building); // the number 7 and the text "7" are one
    return (IdClaim){hash_bytes(0, id.text, strlen(id.text)), shape, building};
}

bool settle_ids(MapDraft *draft) {
    size_t buildings = draft->map->buildings.count, count = buildings + draft->structures.count;
    IdClaim *claims = calloc(count + 1, sizeof *claims);
    if (!claims) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        claims[i] =
            claim_id(draft, i < buildings ? &draft->map->buildings.items[i]
                                          : &draft->structures.items[i - buildings].building);
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 0; i < count; i++) {
        MapBuilding *building = claims[i].building;
        const MapBuilding *before =
            i > 0 && claims[i - 1].given == claims[i].given ? claims[i - 1].building : NULL;
        bool shared = before || (i + 1 < count && claims[i + 1].given == claims[i].given);
        if (shared || building->id_kind == ID_TURN) {
            building->id_rank =
                1 + (before && place_key(before) == place_key(building) ? before->id_rank : 0);
        }
    }
    free(claims);
    return true;
}
