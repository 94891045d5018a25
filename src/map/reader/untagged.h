// Which of GeoJSON's polygons with no `building` tag are buildings. That is known only at the end
// of the file, so each that may be one is drafted as one, and those that are not are then taken
// back.
#pragma once

#include "map/reader/draft.h"

// What a feature has besides tags, from Overture's schema.
typedef struct OvertureColumns {
    bool has_parts, source_tags; // whether it has such a column
    char building_id[MAX_MAP_TEXT];
} OvertureColumns;

typedef struct UntaggedPolygon {
    uint64_t parent;    // a hash of its building_id, or 0
    uint32_t building;  // its place in the draft
    uint32_t otherwise; // 1 + a place in the meanings, for what its tags make it; 0 for nothing
    bool like_land_use;
} UntaggedPolygon;

typedef struct UntaggedPolygons {
    ARRAY(UntaggedPolygon) drafted;
    ARRAY(Meaning) meanings;
    bool file_has_tags, file_has_land_use;
} UntaggedPolygons;

// What a feature with the draft's tags is, by those alone.
Meaning feature_meaning(UntaggedPolygons *untagged, Tags *tags, const OvertureColumns *columns);

// Whether such a feature's polygons are a building, if the rest of the file does not say otherwise.
bool may_be_building(const UntaggedPolygons *untagged, const Tags *tags,
                     const OvertureColumns *columns, const Meaning *meaning);

bool untagged_add(UntaggedPolygons *untagged, MapDraft *draft, FeatureLabel label,
                  const Meaning *meaning, const OvertureColumns *columns, const Geometry *geometry,
                  Error *error);

// At the end of the file.
bool untagged_settle(UntaggedPolygons *untagged, MapDraft *draft, Error *error);
void untagged_free(UntaggedPolygons *untagged);
