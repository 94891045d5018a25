#include "map/reader/tags.h"

#include "map/reader/tag_keys.h"

#include <stdio.h>
#include <string.h>

typedef struct TagName {
    const char *name;
    TagKey key;
} TagName;

// Sorted. Some are Overture's names for the same things.
static const TagName KEY_NAMES[] = {
    // clang-format off
    {"@id", ID}, {"addr_housenumber", HOUSE_NUMBER}, {"addr_place", ADDRESS_PLACE},
    {"addr_street", STREET},
    {"aeroway", OTHER}, {"amenity", AMENITY}, {"area", AREA}, {"area_highway", OTHER},
    {"barrier", BARRIER}, {"boundary", OTHER}, {"bridge", BRIDGE}, {"building", BUILDING},
    {"building_color", COLOUR}, {"building_colour", COLOUR}, {"building_height", BUILDING_HEIGHT},
    {"building_levels", BUILDING_LEVELS}, {"building_levels_underground", LEVELS_BELOW},
    {"building_material", MATERIAL}, {"building_min_level", MIN_LEVEL}, {"building_part", PART},
    {"class", CLASS}, {"covered", COVERED}, {"demolished", GONE},
    {"denomination", DENOMINATION}, {"destroyed", GONE},
    {"diameter", WIDTH}, {"driving_side", DRIVING_SIDE}, {"entrance", ENTRANCE},
    {"est_height", EST_HEIGHT},
    {"facade_color", COLOUR}, {"facade_material", MATERIAL}, {"floors", FLOORS},
    {"footway", FOOTWAY}, {"height", HEIGHT}, {"heritage", HERITAGE}, {"highway", HIGHWAY},
    {"historic", HISTORIC}, {"id", ID}, {"indoor", INDOOR},
    {"is_underground", UNDERGROUND}, {"junction", JUNCTION}, {"landuse", LANDUSE}, {"lanes", LANES},
    {"layer", LAYER}, {"leisure", LEISURE}, {"levels", LEVELS}, {"location", LOCATION},
    {"man_made", MAN_MADE}, {"min_floor", MIN_LEVEL}, {"min_height", MIN_HEIGHT}, {"name", NAME},
    {"natural", NATURAL}, {"num_floors", NUM_FLOORS}, {"oneway", ONEWAY},
    {"other_tags", OTHER_TAGS}, {"parking", PARKING}, {"parking_both", PARKING_BOTH},
    {"parking_lane_both", PARKING_BOTH}, {"parking_lane_left", PARKING_LEFT},
    {"parking_lane_right", PARKING_RIGHT}, {"parking_left", PARKING_LEFT},
    {"parking_right", PARKING_RIGHT}, {"place", PLACE}, {"power", OTHER},
    {"proposed", GONE}, {"railway", RAILWAY}, {"razed", GONE},
    {"religion", RELIGION}, {"removed", GONE},
    {"roof", ROOF_SHAPE}, {"roof_angle", ROOF_ANGLE}, {"roof_color", ROOF_COLOUR},
    {"roof_colour", ROOF_COLOUR}, {"roof_direction", ROOF_DIRECTION}, {"roof_height", ROOF_HEIGHT},
    {"roof_levels", ROOF_LEVELS}, {"roof_material", ROOF_MATERIAL},
    {"roof_orientation", ROOF_ORIENTATION}, {"roof_shape", ROOF_SHAPE}, {"shop", SHOP},
    {"sidewalk", SIDEWALK},
    {"sidewalk_both", SIDEWALK}, {"sidewalk_left", SIDEWALK_LEFT},
    {"sidewalk_right", SIDEWALK_RIGHT}, {"start_date", START_DATE},
    {"subtype", SUBTYPE}, {"tourism", TOURISM},
    {"tower_type", TOWER_TYPE},
    {"tunnel", TUNNEL}, {"type", TYPE}, {"underground", GONE}, {"wall", WALL}, {"water", WATER},
    {"waterway", WATERWAY}, {"width", WIDTH}, {"wikidata", WIKIDATA}, {"wikipedia", WIKIPEDIA},
    // clang-format on
};

static int compare_key(const void *name, const void *row) {
    return strcmp(name, ((const TagName *)row)->name);
}

// Such as name_fi, name_zh-hant, alt_name or old_name_de, but not name_etymology.
static bool is_other_name(const char *key) {
    const char *name = strstr(key, "name");
    if (!name) {
        return false;
    }
    char before[32];
    copy_printable(before, sizeof before, key, (size_t)(name - key));
    const char *after = name + strlen("name");
    bool language = *after == '_' && strcspn(after + 1, "_-") <= 3;
    return (!*after || language) &&
           (!*before ||
            one_of(before, " alt_ int_ loc_ nat_ official_ old_ reg_ short_ addr_house "));
}

TagSlots tag_slots(Tags *tags, const char *key, size_t length) {
    TagSlots slots = 0;
    if (tags->height_key && strlen(tags->height_key) == length &&
        strncasecmp(key, tags->height_key, length) == 0) {
        tags->height_key_seen = true;
        slots = 1U << CHOSEN_HEIGHT;
    }
    char name[32];
    if (length >= sizeof name) {
        return slots;
    }
    for (size_t i = 0; i < length; i++) {
        name[i] = (char)(key[i] == ':'                    ? '_'
                         : key[i] >= 'A' && key[i] <= 'Z' ? key[i] | 32
                                                          : key[i]);
    }
    name[length] = '\0';
    const TagName *row = bsearch(name, KEY_NAMES, COUNT_OF(KEY_NAMES), sizeof *row, compare_key);
    return slots | (row ? (TagSlots)1 << row->key : (TagSlots)is_other_name(name) << OTHER_NAMES);
}

static void put_other_name(Tags *tags, const char *name) {
    size_t length = strlen(tags_other_names(tags));
    tags->other_name_count = length > 0 ? tags->other_name_count + 1 : 1;
    if (length + strlen(name) + 2 <= sizeof tags->other_names) {
        sprintf(tags->other_names + length, "%s;", name);
    }
}

static void put_value(Tags *tags, TagSlots slots, const char *value, size_t length) {
    for (; length > 0 && (unsigned char)value[0] <= ' '; length--) {
        value++;
    }
    while (length > 0 && (unsigned char)value[length - 1] <= ' ') {
        length--;
    }
    for (; length > 0 && slots; slots &= slots - 1) {
        uint64_t low = (uint64_t)slots, high = (uint64_t)(slots >> 64);
        int key = low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high);
        copy_printable(tags->values[key], MAX_MAP_TEXT, value, length);
        if (key == OTHER_NAMES) {
            put_other_name(tags, tags->values[key]);
        }
        tags->present |= (TagSlots)1 << key;
    }
}

// ogr2ogr and QGIS pack most of an object's tags into one column: "height"=>"12","name"=>"A \"B\""
static void put_packed(Tags *tags, const char *text, size_t length) {
    TagSlots slots = 0;
    bool is_key = true;
    for (size_t at = 0; at < length; at++) {
        if (text[at] != '"') {
            continue;
        }
        char word[MAX_MAP_TEXT];
        size_t size = 0;
        for (at++; at < length && text[at] != '"'; at++) {
            at += text[at] == '\\' && at + 1 < length;
            if (size < sizeof word) {
                word[size++] = text[at];
            }
        }
        if (is_key) {
            slots = tag_slots(tags, word, size);
        } else {
            put_value(tags, slots, word, size);
        }
        is_key = !is_key;
    }
}

void tags_put(Tags *tags, TagSlots slots, const char *value, size_t length) {
    if (slots >> OTHER_TAGS & 1) {
        put_packed(tags, value, length);
    } else {
        put_value(tags, slots, value, length);
    }
}

const char *tags_name(const Tags *tags) {
    return tag(tags, NAME);
}

const char *tags_id(const Tags *tags) {
    return tag(tags, ID);
}

Meaning tags_meaning(const Tags *tags) {
    Meaning meaning = {.multipolygon = is(tags, TYPE, " multipolygon ")};
    meaning.region_driving = *tag(tags, HIGHWAY) ? DRIVE_UNSTATED : (uint8_t)driving_side(tags);
    if (is_underground(tags)) {
        return meaning;
    }
    meaning.entrance = is(tags, ENTRANCE, " main ")                      ? ENTRANCE_MAIN
                       : is(tags, ENTRANCE, " yes staircase home shop ") ? ENTRANCE_OTHER
                                                                         : ENTRANCE_NONE;
    meaning.footprint = affirmed(tags, BUILDING);
    meaning.part = affirmed(tags, PART);
    meaning.structure =
        structure_of(tags) && !is(tags, BUILDING, " no ") && !is(tags, GONE, " yes ");
    if (meaning.structure) {
        meaning.thickness = (float)read_length(tag(tags, WIDTH), 100);
        meaning.linear = structure_of(tags) == STRUCTURE_WALL && !meaning.multipolygon &&
                         !is(tags, AREA, " yes ");
    }
    if (meaning.footprint || meaning.part || meaning.structure) {
        meaning.building = building_traits(tags);
        meaning.building.fame = (uint8_t)tags_fame(tags);
        return meaning;
    }
    if (affirmed(tags, INDOOR) || is(tags, GONE, " yes ")) {
        return meaning;
    }
    meaning.line = line_traits(tags);
    if (!is_tunnel(tags)) {
        meaning.area = (uint8_t)area_kind(tags);
        meaning.water = (uint8_t)water_kind(tags);
        meaning.tree = is(tags, NATURAL, " tree ");
    }
    return meaning;
}
