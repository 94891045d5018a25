// One GeoJSON feature, gathered as its members come, in any order.
#pragma once

#include "map/reader/untagged.h"

typedef struct GeoFeature {
    Geometry geometry;
    char id[MAX_MAP_TEXT]; // "" if it has none
    bool id_is_number;
    bool damaged; // a position is not two numbers
    OvertureColumns columns;

    // Of the whole file.
    UntaggedPolygons untagged;
    int64_t number;
    uint64_t *seen; // a hash set of the features that have ids
    size_t seen_count, seen_capacity;
} GeoFeature;

// Adds the feature, with the draft's tags, unless it was listed before. Leaves both empty.
bool feature_finish(GeoFeature *feature, MapDraft *draft, Error *error);
void feature_free(GeoFeature *feature);
