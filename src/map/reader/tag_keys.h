// The keys that are read, for the files that say what their values mean.
#pragma once

#include "map/reader/tags.h"
#include "map/reader/values.h"

// clang-format off
typedef enum TagKey {
    CHOSEN_HEIGHT, HEIGHT, BUILDING_HEIGHT, EST_HEIGHT, // in order of trust
    BUILDING_LEVELS, NUM_FLOORS, LEVELS, FLOORS,
    MIN_HEIGHT, MIN_LEVEL, BUILDING, PART, CLASS, COLOUR, MATERIAL,
    ROOF_SHAPE, ROOF_HEIGHT, ROOF_LEVELS, ROOF_ANGLE, ROOF_DIRECTION, ROOF_ORIENTATION,
    ROOF_COLOUR, ROOF_MATERIAL,
    HIGHWAY, RAILWAY, WATERWAY, NATURAL, LANDUSE, LEISURE, WATER, AMENITY, MAN_MADE, PLACE,
    BARRIER, OTHER,
    FOOTWAY, PARKING, AREA, BRIDGE, TUNNEL, INDOOR, LOCATION, UNDERGROUND, LANES, ONEWAY, WIDTH,
    SIDEWALK, SIDEWALK_LEFT, SIDEWALK_RIGHT, JUNCTION, DRIVING_SIDE,
    LAYER, COVERED, WALL, LEVELS_BELOW, GONE, TOWER_TYPE, ENTRANCE,
    RELIGION, DENOMINATION, START_DATE, PARKING_BOTH, PARKING_LEFT, PARKING_RIGHT,
    NAME, ID, TYPE, SUBTYPE, OTHER_TAGS,
    OTHER_NAMES, STREET, ADDRESS_PLACE, HOUSE_NUMBER, SHOP,
    TOURISM, HISTORIC, HERITAGE, WIKIDATA, WIKIPEDIA,
    TAG_KEY_COUNT
} TagKey;
// clang-format on
_Static_assert((int)TAG_KEY_COUNT <= (int)MAX_TAG_KEYS, "a bit for each key");

// "" if absent.
static inline const char *tag(const Tags *tags, TagKey key) {
    return tags->present >> key & 1 ? tags->values[key] : "";
}

static inline bool is(const Tags *tags, TagKey key, const char *words) {
    return one_of(tag(tags, key), words);
}

static inline bool affirmed(const Tags *tags, TagKey key) {
    return *tag(tags, key) && !is(tags, key, " no false 0 ");
}

static inline int8_t layer_of(const Tags *tags) {
    const char *text = tag(tags, LAYER);
    double layer = read_count(text + (*text == '-'), INT8_MAX);
    return (int8_t)(*text == '-' ? -layer : layer);
}

static inline bool is_underground(const Tags *tags) {
    return is(tags, LOCATION, " underground ") || affirmed(tags, UNDERGROUND);
}

static inline bool is_tunnel(const Tags *tags) {
    return affirmed(tags, TUNNEL) && !is(tags, TUNNEL, " building_passage ");
}

// With ; between them.
static inline const char *tags_other_names(const Tags *tags) {
    return tags->present >> OTHER_NAMES & 1 ? tags->other_names : "";
}

// In place_tags.c.
int tags_fame(const Tags *tags);

// In building_tags.c.
Structure structure_of(const Tags *tags);
BuildingTraits building_traits(const Tags *tags);

// In ground_tags.c.
DrivingSide driving_side(const Tags *tags);
LineTraits line_traits(const Tags *tags);
AreaKind area_kind(const Tags *tags);
WaterKind water_kind(const Tags *tags);
