// OpenStreetMap's objects, held until the file ends, because they may come in any order.
#pragma once

#include "map/reader/draft.h"
#include "map/reader/pbf.h"

typedef struct OsmNode {
    int64_t id;
    int32_t lon, lat;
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

struct OsmStore {
    MapDraft *draft;
    Error *error;
    ARRAY(OsmNode) nodes;
    OsmObjects ways, relations;
    OsmObjects structures; // single nodes
    ARRAY(int64_t) references;
    size_t first_reference; // of the object being read
    ARRAY(Meaning) meanings;
    ARRAY(int64_t) trees, deleted_nodes;
};

// Sorts by id, keeps the best of what is listed twice, and drops what is deleted.
void osm_settle(OsmStore *store);

// After osm_settle. NULL if there is none.
const OsmNode *osm_find_node(const OsmStore *store, int64_t id, const OsmNode *near);
const OsmObject *osm_find_way(const OsmStore *store, int64_t id);

void osm_free(OsmStore *store);
