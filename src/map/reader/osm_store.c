#include "map/reader/osm_store.h"

#include "map/reader/limits.h"

#include <string.h>

static bool fail_count(OsmStore *store) {
    return fail(store->error, STATUS_BAD_INPUT, "a map may have up to %d points; " CUT_OUT_ADVICE,
                MAX_MAP_POINTS);
}

// Every kind of item starts with its id.
static int compare_ids(const void *a, const void *b) {
    int64_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (first > second) - (first < second);
}

static bool is_missing(const OsmStore *store, int64_t id) {
    return bsearch(&id, store->missing.items, store->missing.count, sizeof id, compare_ids) != NULL;
}

static bool cut_off(OsmStore *store) {
    store->cut_off = true;
    return false;
}

static bool note_outcode(OsmStore *store, OsmType type, int64_t id, unsigned outcode) {
    Outcodes *codes = type == OSM_NODE ? &store->node_outcodes : &store->way_outcodes;
    if (type < store->latest || id <= codes->last_id) {
        return cut_off(store);
    }
    return outcodes_add(codes, id, outcode) || fail_memory(store->error);
}

// Whether this pass keeps the object that has just been read. False stops the pass.
static bool sift(OsmStore *store, OsmType type, int64_t id, bool *kept) {
    if (store->pass != PASS_NEAR) {
        *kept = store->pass == PASS_ALL ||
                (store->pass == PASS_WAYS && type == OSM_WAY && is_missing(store, id));
        OsmType last = store->pass == PASS_WAYS ? OSM_WAY : OSM_NODE;
        return store->pass == PASS_ALL || type <= last || cut_off(store);
    }
    if (type == OSM_NODE) { // one with no place is deleted, and undoes an earlier version
        *kept = store->nodes.count > 0 && store->nodes.items[store->nodes.count - 1].id == id;
        return id >= store->node_outcodes.last_id || cut_off(store);
    }
    size_t first = store->first_reference, count = store->references.count - first;
    const Outcodes *members = type == OSM_WAY ? &store->node_outcodes : &store->way_outcodes;
    unsigned outcode = count ? outcodes_shared(members, store->references.items + first, count) : 0;
    *kept = outcode == 0;
    if (type == OSM_RELATION) { // a later version may have moved away
        const OsmObjects *relations = &store->relations;
        *kept |= relations->count > 0 && relations->items[relations->count - 1].id >= id;
    }
    bool noted = type == OSM_RELATION || note_outcode(store, type, id, outcode);
    store->latest = type;
    return noted;
}

void osm_tag(OsmStore *store, const char *key, const char *value) {
    Tags *tags = &store->draft->tags;
    TagSlots slots = tag_slots(tags, key, strlen(key));
    if (slots) {
        tags_put(tags, slots, value, strlen(value));
    }
}

bool osm_reference(OsmStore *store, int64_t id) {
    if (store->references.count - store->first_reference == MAX_FEATURE_POINTS) {
        return fail(store->error, STATUS_BAD_INPUT, "one way has more than %d corners; simplify it",
                    MAX_FEATURE_POINTS);
    }
    return (store->references.count < 2 * (size_t)MAX_MAP_POINTS || fail_count(store)) &&
           (array_push(&store->references, id) || fail_memory(store->error));
}

bool osm_place(OsmStore *store, int64_t node, int32_t lon, int32_t lat) {
    if (store->pass == PASS_NEAR) {
        unsigned outcode = sieve_outcode(&store->draft->sieve, (LonLat){lon / 1e7, lat / 1e7});
        bool noted = note_outcode(store, OSM_NODE, node, outcode);
        if (!noted || outcode != 0) {
            return noted;
        }
    } else if (store->pass == PASS_WAYS ||
               (store->pass == PASS_NODES && !is_missing(store, node))) {
        return true;
    }
    return (store->nodes.count < MAX_MAP_POINTS || fail_count(store)) &&
           (array_push(&store->nodes, (OsmNode){node, lon, .lat = lat}) ||
            fail_memory(store->error));
}

bool osm_progress(OsmStore *store, double share) {
    return input_progress(store->input, share, store->error);
}

// As OsmObject.meaning, or 0 when memory runs out. Neighbours are often tagged alike, and share
// one.
static uint32_t keep_meaning(OsmStore *store, const Meaning *meaning) {
    enum { RECENT = 16 };
    size_t count = store->meanings.count;
    for (size_t i = count; i > 0 && i + RECENT > count; i--) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only like bits need to match
        if (memcmp(&store->meanings.items[i - 1], meaning, sizeof *meaning) == 0) {
            return (uint32_t)i;
        }
    }
    return array_push(&store->meanings, *meaning) ? (uint32_t)count + 1 : 0;
}

static bool keep_object(OsmStore *store, OsmType type, OsmObject object, Meaning *meaning) {
    MapDraft *draft = store->draft;
    bool has_shape = type == OSM_WAY || meaning->multipolygon;
    if (has_shape && draft->tags.present &&
        !describe_place(&draft->tags, means_building(meaning), &draft->map->text,
                        &meaning->place)) {
        return false;
    }
    if (has_shape && (means_polygon(meaning) || meaning->place.text ||
                      (type == OSM_WAY && means_line(meaning)))) {
        bool named = meaning->footprint || meaning->part || meaning->structure;
        object.meaning = keep_meaning(store, meaning);
        if (!object.meaning ||
            (named && !draft_text(store->draft, tags_name(&store->draft->tags), &object.name))) {
            return false;
        }
    } else if (type == OSM_RELATION) { // kept without its members, in case it replaces one
        store->references.count = object.first;
        object.count = 0;
    }
    OsmObjects *list = type == OSM_WAY ? &store->ways : &store->relations;
    return array_push(list, object);
}

static bool keep_tagged_node(OsmStore *store, int64_t id, uint32_t version) {
    MapDraft *draft = store->draft;
    Meaning meaning = tags_meaning(&draft->tags);
    if (meaning.entrance && !array_push(&store->entrances, (OsmEntrance){id, meaning.entrance})) {
        return false;
    }
    meaning = meaning.structure ? meaning : (Meaning){.tree = meaning.tree};
    if (!describe_place(&draft->tags, false, &draft->map->text, &meaning.place)) {
        return false;
    }
    OsmObject node = {id, .count = 1, .meaning = (uint32_t)store->meanings.count + 1,
                      .version = version};
    return meaning.structure || meaning.place.text
               ? array_push(&store->meanings, meaning) &&
                     (!meaning.structure ||
                      draft_text(draft, tags_name(&draft->tags), &node.name)) &&
                     array_push(&store->points, node)
               : !meaning.tree || array_push(&store->trees, id);
}

static bool end_node(OsmStore *store, int64_t id, uint32_t version, bool deleted) {
    OsmNode *last = store->nodes.count > 0 ? &store->nodes.items[store->nodes.count - 1] : NULL;
    if (deleted) {
        return array_push(&store->nodes,
                          (OsmNode){id, .version = version & INT32_MAX, .deleted = true});
    }
    if (last && last->id == id && last->version == 0) {
        last->version = version & INT32_MAX;
    }
    return true;
}

bool osm_end(OsmStore *store, OsmType type, int64_t id, uint32_t version, bool deleted) {
    Tags *tags = &store->draft->tags;
    bool wanted, kept = true;
    if (!sift(store, type, id, &wanted)) {
        return false;
    }
    if (!wanted) {
        store->references.count = store->first_reference;
    } else if (type != OSM_NODE) {
        Meaning meaning = tags->present ? tags_meaning(tags) : (Meaning){0};
        store->draft->regions_driving[meaning.region_driving] += meaning.region_driving > 0;
        size_t first = store->first_reference;
        OsmObject object = {id, (uint32_t)first, (uint32_t)(store->references.count - first),
                            .version = version, .deleted = deleted};
        kept = keep_object(store, type, object, &meaning);
    } else {
        kept = end_node(store, id, version, deleted) &&
               (!tags->present || keep_tagged_node(store, id, version));
    }
    tags->present = 0;
    store->first_reference = store->references.count;
    return kept || fail_memory(store->error);
}

static void sort_by_id(void *items, size_t count, size_t size) {
    for (size_t i = 1; i < count; i++) {
        if (compare_ids((char *)items + (i - 1) * size, (char *)items + i * size) > 0) {
            qsort(items, count, size, compare_ids);
            return;
        }
    }
}

// Overpass lists a way again without its tags, and merged files may hold two versions.
static bool replaces(const OsmObject *later, const OsmObject *kept) {
    if (later->version != kept->version && later->version && kept->version) {
        return later->version > kept->version;
    }
    if (later->deleted != kept->deleted) {
        return later->deleted;
    }
    return later->count > 0 && (later->meaning > kept->meaning || kept->count == 0);
}

static void settle_objects(OsmObjects *list) {
    sort_by_id(list->items, list->count, sizeof *list->items);
    size_t count = 0;
    for (size_t i = 0; i < list->count;) {
        OsmObject best = list->items[i];
        for (i++; i < list->count && list->items[i].id == best.id; i++) {
            best = replaces(&list->items[i], &best) ? list->items[i] : best;
        }
        if (!best.deleted) {
            list->items[count++] = best;
        }
    }
    list->count = count;
}

void osm_settle(OsmStore *store) {
    sort_by_id(store->nodes.items, store->nodes.count, sizeof(OsmNode));
    sort_by_id(store->entrances.items, store->entrances.count, sizeof(OsmEntrance));
    sort_by_id(store->trees.items, store->trees.count, sizeof(int64_t));
    const OsmNode *nodes = store->nodes.items;
    size_t count = 0;
    for (size_t i = 0; i < store->nodes.count;) {
        OsmNode best = nodes[i];
        for (i++; i < store->nodes.count && nodes[i].id == best.id; i++) {
            bool dated = nodes[i].version != best.version && nodes[i].version && best.version;
            best = (dated ? nodes[i].version > best.version : !best.deleted) ? nodes[i] : best;
        }
        if (!best.deleted) {
            store->nodes.items[count++] = best;
        }
    }
    store->nodes.count = count;
    settle_objects(&store->points);
    settle_objects(&store->ways);
    settle_objects(&store->relations);
}

const OsmNode *osm_find_node(const OsmStore *store, int64_t id, const OsmNode *near) {
    // A way's nodes were mostly made one after another.
    if (near && near + 1 < store->nodes.items + store->nodes.count && near[1].id == id) {
        return near + 1;
    }
    return store->nodes.count
               ? bsearch(&id, store->nodes.items, store->nodes.count, sizeof(OsmNode), compare_ids)
               : NULL;
}

const OsmEntrance *osm_find_entrance(const OsmStore *store, int64_t id) {
    return store->entrances.count ? bsearch(&id, store->entrances.items, store->entrances.count,
                                            sizeof(OsmEntrance), compare_ids)
                                  : NULL;
}

const OsmObject *osm_find_way(const OsmStore *store, int64_t id) {
    return store->ways.count
               ? bsearch(&id, store->ways.items, store->ways.count, sizeof(OsmObject), compare_ids)
               : NULL;
}

bool osm_list_missing(OsmStore *store, OsmPass pass) {
    osm_settle(store);
    store->missing.count = 0;
    const OsmObjects *list = pass == PASS_WAYS ? &store->relations : &store->ways;
    for (size_t i = 0; i < list->count; i++) {
        for (uint32_t k = 0; k < list->items[i].count; k++) {
            int64_t id = store->references.items[list->items[i].first + k];
            bool found = pass == PASS_WAYS ? osm_find_way(store, id) != NULL
                                           : osm_find_node(store, id, NULL) != NULL;
            if (!found && !array_push(&store->missing, id)) {
                return fail_memory(store->error);
            }
        }
    }
    sort_by_id(store->missing.items, store->missing.count, sizeof(int64_t));
    return true;
}

void osm_free(OsmStore *store) {
    outcodes_free(&store->node_outcodes);
    outcodes_free(&store->way_outcodes);
    array_free(&store->missing);
    array_free(&store->nodes);
    array_free(&store->points);
    array_free(&store->ways);
    array_free(&store->relations);
    array_free(&store->references);
    array_free(&store->meanings);
    array_free(&store->trees);
    array_free(&store->entrances);
}
