#include "map/id_index.h"

#include "base/hash.h"
#include "city/additions.h"
#include "city/raycast.h"
#include "map/map_source.h"

#include <stdio.h>
#include <string.h>

// One for each lot, sorted.
typedef struct IdSlot {
    uint32_t hash, lot;
} IdSlot;

static MapIdText id_of_lot(const MapSource *own, uint32_t lot) {
    const MapBuilding *all = own->map->buildings.items;
    return map_id_text(own->map, &all[all[own->lots.items[lot].building].owner]);
}

static uint32_t hash_id(const char *id) {
    return (uint32_t)hash_bytes(0, id, strlen(id));
}

static int by_hash_and_lot(const void *first, const void *second) {
    const IdSlot *a = first, *b = second;
    return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1)
                              : (a->lot > b->lot) - (a->lot < b->lot);
}

// Two threads may both make it. The first to finish has it kept.
static const IdSlot *index_of(MapSource *own) {
    IdSlot *kept = own->id_index;
    IdSlot *made = kept ? NULL : calloc(own->lots.count + 1, sizeof *made);
    if (!made) {
        return kept;
    }
    for (uint32_t lot = 0; lot < own->lots.count; lot++) {
        made[lot] = (IdSlot){hash_id(id_of_lot(own, lot).text), lot};
    }
    qsort(made, own->lots.count, sizeof *made, by_hash_and_lot);
    if (atomic_compare_exchange_strong(&own->id_index, &kept, made)) {
        return made;
    }
    free(made);
    return kept;
}

bool city_pieces_with_id(const City *city, const char *id, CornerVisitor visit, void *context) {
    MapSource *own = map_source_of(city);
    const IdSlot *slots = own ? index_of(own) : NULL;
    if (!slots) {
        return !own;
    }
    uint32_t hash = hash_id(id), first = 0;
    for (uint32_t end = own->lots.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (slots[middle].hash < hash) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (uint32_t i = first; i < own->lots.count && slots[i].hash == hash; i++) {
        MapLot lot = own->lots.items[slots[i].lot];
        if (strcmp(id_of_lot(own, slots[i].lot).text, id) == 0 && !visit(context, lot.x, lot.z)) {
            return false;
        }
    }
    return true;
}

typedef struct PieceSearch {
    City *city;
    bool mapped;
    BuildingList *found;
} PieceSearch;

// What has been removed or displaced is passed over.
static bool add_piece(void *context, int x, int z) {
    const PieceSearch *search = context;
    Building piece;
    bool stands = city_building_named(search->city, x, z, &piece) && piece.lot.x == x &&
                  piece.lot.z == z && (piece.footprint != NULL) == search->mapped &&
                  !city_addition_of(search->city, &piece);
    return !stands || array_push(search->found, piece);
}

// -1 for what is not there.
static void read_corner(const char *text, int *x, int *z) {
    char *end;
    *x = (int)clamp_real((double)strtol(text, &end, 10), -1, MAX_CITY_CELLS);
    *z = *end == ',' ? (int)clamp_real((double)strtol(end + 1, NULL, 10), -1, MAX_CITY_CELLS) : -1;
}

// Its id ends in its corner.
static bool add_added_piece(City *city, const char *id, BuildingList *pieces) {
    int x, z;
    const char *corner = strrchr(id, '_');
    read_corner(corner ? corner + 1 : "", &x, &z);
    const Tile *tile = corner && min_int(x, z) >= 0 && city_addition_count(city) > 0
                           ? city_tile(city, x / TILE_CELLS, z / TILE_CELLS)
                           : NULL;
    for (int i = 0; tile && i < tile->count; i++) {
        const Building *piece = &tile->buildings[i];
        if (city_addition_of(city, piece) &&
            strcmp(city_about_building(city, piece).id.text, id) == 0) {
            return array_push(pieces, *piece);
        }
    }
    return true;
}

bool city_buildings_with_id(City *city, const char *id, BuildingList *pieces) {
    char corner[32];
    int x, z;
    read_corner(id, &x, &z);
    snprintf(corner, sizeof corner, "%d,%d", x, z);
    return add_added_piece(city, id, pieces) &&
           (strcmp(corner, id) != 0 || add_piece(&(PieceSearch){city, false, pieces}, x, z)) &&
           city_pieces_with_id(city, id, add_piece, &(PieceSearch){city, true, pieces});
}
