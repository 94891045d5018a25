#include "render/shadow_cache.h"

#include "base/hash.h"
#include "render/mesh_store.h"

#include <string.h>

// 0 while the casters move.
static uint64_t key_of(const Frame *frame, int cascade) {
    const Cascades *cascades = &frame->cascades;
    const Cascade *map = &cascades->maps[cascade];
    const double values[] = {map->centre[0],  map->centre[1],    map->half[0],
                             map->half[1],    cascades->along_x, cascades->along_z,
                             cascades->slide, cascades->ceiling, cascades->rows};
    uint64_t key = frame->city_version + (frame->terrain->hilly ? frame->land.key : 0);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        key = mix(key, bits);
    }
    return frame->appearing.animate == ANIMATE_NONE ? key | 1 : 0;
}

bool shadow_cache_holds(const ShadowCache *map, const Frame *frame, int cascade) {
    return map->key != 0 && map->key == key_of(frame, cascade);
}

static bool holds_middle_of(const Bounds *outer, const Bounds *inner) {
    double x = (inner->min.x + inner->max.x) / 2, z = (inner->min.z + inner->max.z) / 2;
    return outer->min.x < x && x < outer->max.x && outer->min.z < z && z < outer->max.z;
}

// One pass over a frame's casters of some kind.
typedef struct CasterSearch {
    const Frame *frame;
    int cascade;
    const MeshStore *store;
    KeptCasterList *kept;
    size_t earlier; // how many of those are from earlier frames
    size_t next;    // they come in much the same order every time
    size_t found;
    bool outdated; // a square's mesh has given way to another
    bool out_of_memory;
} CasterSearch;

static bool is_lacking(CasterSearch *search, MeshId mesh, const Bounds *bounds) {
    if (!cascade_touches(&search->frame->cascades, search->cascade, bounds)) {
        return false;
    }
    uint64_t serial = stored_mesh(search->store, mesh)->serial;
    for (size_t i = 0; i < search->earlier; i++) {
        if (search->kept->items[search->next++ % search->earlier].serial == serial) {
            search->found++;
            return false;
        }
    }
    for (size_t i = 0; i < search->earlier; i++) {
        const Bounds *other = &search->kept->items[i].bounds;
        search->outdated |= holds_middle_of(bounds, other) || holds_middle_of(other, bounds);
    }
    search->out_of_memory |= !array_push(search->kept, (KeptCaster){serial, *bounds});
    return true;
}

static void list_lacking(CasterSearch *search, const DrawList *casters, DrawList *lacking) {
    for (size_t i = 0; i < casters->count; i++) {
        const Draw *draw = &casters->items[i];
        search->out_of_memory |=
            is_lacking(search, draw->mesh, &draw->bounds) && !array_push(lacking, *draw);
    }
}

bool shadow_cache_update(ShadowCache *map, const Frame *frame, int cascade, const MeshStore *store,
                         MapUpdate *update) {
    uint64_t key = key_of(frame, cascade);
    update->clear = key == 0 || key != map->key;
    update->buildings.count = update->ground.count = update->far.count = 0;
    if (update->clear) {
        map->buildings.count = map->ground.count = 0;
    }
    CasterSearch buildings = {frame, cascade, store, &map->buildings,
                              .earlier = map->buildings.count};
    CasterSearch ground = {frame, cascade, store, &map->ground, .earlier = map->ground.count};
    list_lacking(&buildings, &frame->building_casters, &update->buildings);
    for (size_t i = 0; i < frame->far_casters.count; i++) {
        const FarDraw *draw = &frame->far_casters.items[i];
        buildings.out_of_memory |=
            is_lacking(&buildings, draw->mesh, &draw->bounds) && !array_push(&update->far, *draw);
    }
    if (cascade_shows_trees(&frame->cascades, cascade)) {
        list_lacking(&ground, &frame->ground_casters, &update->ground);
    }
    bool listed = !buildings.out_of_memory && !ground.out_of_memory;
    // Trees end with distance and nothing takes their place, so none may be left over.
    bool outdated = buildings.outdated || ground.found < ground.earlier;
    map->key = listed && !outdated ? key : 0;
    return listed && (!outdated || shadow_cache_update(map, frame, cascade, store, update));
}

void shadow_cache_free(ShadowCache *map) {
    array_free(&map->buildings);
    array_free(&map->ground);
}

void map_update_free(MapUpdate *update) {
    array_free(&update->buildings);
    array_free(&update->ground);
    array_free(&update->far);
}
