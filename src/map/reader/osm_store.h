// OpenStreetMap's objects, held until the file ends, because they may come in any order.
#pragma once

#include "map/reader/draft.h"
#include "map/reader/input.h"
#include "map/reader/pbf.h"

// Packed, as there may be tens of millions.
typedef struct __attribute__((packed, aligned(4))) OsmNode {
    int64_t id;
    int32_t lon, lat;
    uint32_t version : 31; // 0 if the file does not say
    uint32_t deleted : 1;
} OsmNode;

// A way or a relation.
typedef struct OsmObject {
    int64_t id;
    uint32_t first, count; // of its references
    uint32_t meaning;      // 1 + a place in the meanings; 0 if it has none
    uint32_t name, version;
    bool deleted;
} OsmObject;

typedef ARRAY(OsmObject) OsmObjects;

typedef struct OsmEntrance {
    int64_t id; // of its node
    EntranceRank rank;
} OsmEntrance;

// What a pass through the file keeps.
typedef enum OsmPass {
    PASS_ALL,
    PASS_NEAR, // what the draft's sieve lets through; the file must be sorted by type and id
    PASS_WAYS, // these two, only what is missing
    PASS_NODES
} OsmPass;

struct OsmStore {
    MapDraft *draft;
    const MapInput *input;
    Error *error;
    ARRAY(OsmNode) nodes;
    OsmObjects ways, relations;
    OsmObjects points; // nodes that are structures or places
    ARRAY(int64_t) references;
    size_t first_reference; // of the object being read
    ARRAY(Meaning) meanings;
    ARRAY(int64_t) trees;
    ARRAY(OsmEntrance) entrances;

    OsmPass pass;
    bool cut_off;   // the pass was stopped, as it can find no more or the file is not sorted
    OsmType latest; // the type of the last object
    Outcodes node_outcodes, way_outcodes;
    ARRAY(int64_t) missing; // sorted ids
};

// Lists the ways that the relations lack, or the nodes that the ways lack.
bool osm_list_missing(OsmStore *store, OsmPass pass);

// Sorts by id, keeps the best of what is listed twice, and drops what is deleted.
void osm_settle(OsmStore *store);

// After osm_settle. NULL if there is none.
const OsmNode *osm_find_node(const OsmStore *store, int64_t id, const OsmNode *near);
const OsmEntrance *osm_find_entrance(const OsmStore *store, int64_t id);
const OsmObject *osm_find_way(const OsmStore *store, int64_t id);

void osm_free(OsmStore *store);
