// The tags that matter of one OpenStreetMap object or GeoJSON feature, and what they make it.
#pragma once

#include "map/map.h"

enum { MAX_TAG_KEYS = 96 };

__extension__ typedef unsigned __int128 TagSlots; // a bit for each key

typedef struct Tags {
    const char *height_key; // may be NULL
    bool in_feet;           // that key is, or with none, all heights of buildings are
    bool height_key_seen;   // on any object so far
    TagSlots present;       // clear it to start the next object
    char values[MAX_TAG_KEYS][MAX_MAP_TEXT];
    char other_names[16384]; // which many keys give
    int other_name_count;
} Tags;

// Where a key's value goes, or 0 if it does not matter. Keys count in any letter case, and with
// `_` for `:`, as GIS programs write them.
TagSlots tag_slots(Tags *tags, const char *key, size_t length);

void tags_put(Tags *tags, TagSlots slots, const char *value, size_t length);

// "" if absent.
const char *tags_name(const Tags *tags);
const char *tags_id(const Tags *tags);

// Those for goods, cars and emergencies do not count.
typedef enum EntranceRank { ENTRANCE_NONE, ENTRANCE_OTHER, ENTRANCE_MAIN } EntranceRank;

// What the object is as a polygon, as a line and as a point.
typedef struct Meaning {
    BuildingTraits building;
    LineTraits line;
    PlaceTraits place;      // see describe_place
    uint8_t area;           // an AreaKind
    uint8_t water;          // a WaterKind
    uint8_t region_driving; // the DrivingSide of a country or a district
    uint8_t entrance;       // an EntranceRank
    bool footprint, part, tree;
    bool structure; // as a point, a polygon or, if `linear`, a line; `building` describes it
    bool linear;
    float thickness;   // of a structure, in metres; 0 if it is not stated
    bool multipolygon; // a relation whose members are rings
} Meaning;

Meaning tags_meaning(const Tags *tags);

// If it has a name or an address, appends its PlaceText. False when memory runs out.
bool describe_place(const Tags *tags, bool built, MapText *text, PlaceTraits *place);

static inline bool means_building(const Meaning *meaning) {
    return meaning->footprint || meaning->part;
}

static inline bool means_polygon(const Meaning *meaning) {
    return meaning->footprint || meaning->part || meaning->area != AREA_NONE ||
           (meaning->structure && !meaning->linear);
}

static inline bool means_line(const Meaning *meaning) {
    return meaning->line.kind != LINE_NONE || (meaning->linear && !means_building(meaning));
}
