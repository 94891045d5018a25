#include "map/reader/tags.h"

#include "city/building.h"
#include "map/reader/values.h"

#include <math.h>
#include <string.h>

// clang-format off
typedef enum TagKey {
    CHOSEN_HEIGHT, HEIGHT, BUILDING_HEIGHT, EST_HEIGHT, // in order of trust
    BUILDING_LEVELS, NUM_FLOORS, LEVELS, FLOORS,
    MIN_HEIGHT, MIN_LEVEL, BUILDING, PART, CLASS, COLOUR, MATERIAL,
    ROOF_SHAPE, ROOF_HEIGHT, ROOF_LEVELS, ROOF_ANGLE, ROOF_DIRECTION, ROOF_ORIENTATION,
    ROOF_COLOUR, ROOF_MATERIAL,
    HIGHWAY, RAILWAY, WATERWAY, NATURAL, LANDUSE, LEISURE, WATER, AMENITY, MAN_MADE, PLACE, OTHER,
    FOOTWAY, PARKING, AREA, BRIDGE, TUNNEL, INDOOR, LOCATION, UNDERGROUND, LANES, ONEWAY, WIDTH,
    JUNCTION, NAME, ID, TYPE, SUBTYPE, OTHER_TAGS,
    TAG_KEY_COUNT
} TagKey;
// clang-format on
_Static_assert((int)TAG_KEY_COUNT <= (int)MAX_TAG_KEYS, "a bit for each key");

typedef struct TagName {
    const char *name;
    TagKey key;
} TagName;

// Sorted. Some are Overture's names for the same things.
static const TagName KEY_NAMES[] = {
    // clang-format off
    {"@id", ID}, {"aeroway", OTHER}, {"amenity", AMENITY}, {"area", AREA}, {"area_highway", OTHER},
    {"barrier", OTHER}, {"boundary", OTHER}, {"bridge", BRIDGE}, {"building", BUILDING},
    {"building_color", COLOUR}, {"building_colour", COLOUR}, {"building_height", BUILDING_HEIGHT},
    {"building_levels", BUILDING_LEVELS}, {"building_material", MATERIAL},
    {"building_min_level", MIN_LEVEL}, {"building_part", PART}, {"class", CLASS},
    {"est_height", EST_HEIGHT}, {"facade_color", COLOUR}, {"facade_material", MATERIAL},
    {"floors", FLOORS}, {"footway", FOOTWAY}, {"height", HEIGHT}, {"highway", HIGHWAY}, {"id", ID},
    {"indoor", INDOOR}, {"is_underground", UNDERGROUND}, {"junction", JUNCTION},
    {"landuse", LANDUSE}, {"lanes", LANES},
    {"leisure", LEISURE}, {"levels", LEVELS}, {"location", LOCATION}, {"man_made", MAN_MADE},
    {"min_floor", MIN_LEVEL}, {"min_height", MIN_HEIGHT}, {"name", NAME}, {"natural", NATURAL},
    {"num_floors", NUM_FLOORS}, {"oneway", ONEWAY}, {"other_tags", OTHER_TAGS},
    {"parking", PARKING}, {"place", PLACE},
    {"power", OTHER}, {"railway", RAILWAY}, {"roof", ROOF_SHAPE}, {"roof_angle", ROOF_ANGLE},
    {"roof_color", ROOF_COLOUR}, {"roof_colour", ROOF_COLOUR}, {"roof_direction", ROOF_DIRECTION},
    {"roof_height", ROOF_HEIGHT}, {"roof_levels", ROOF_LEVELS}, {"roof_material", ROOF_MATERIAL},
    {"roof_orientation", ROOF_ORIENTATION}, {"roof_shape", ROOF_SHAPE}, {"subtype", SUBTYPE},
    {"tunnel", TUNNEL}, {"type", TYPE}, {"water", WATER}, {"waterway", WATERWAY}, {"width", WIDTH},
    // clang-format on
};

static int compare_key(const void *name, const void *row) {
    return strcmp(name, ((const TagName *)row)->name);
}

TagSlots tag_slots(Tags *tags, const char *key, size_t length) {
    TagSlots slots = 0;
    if (tags->height_key && strlen(tags->height_key) == length &&
        strncasecmp(key, tags->height_key, length) == 0) {
        tags->height_key_seen = true;
        slots = 1U << CHOSEN_HEIGHT;
    }
    char name[24];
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
    return row ? slots | (TagSlots)1 << row->key : slots;
}

static void put_value(Tags *tags, TagSlots slots, const char *value, size_t length) {
    for (; length > 0 && (unsigned char)value[0] <= ' '; length--) {
        value++;
    }
    while (length > 0 && (unsigned char)value[length - 1] <= ' ') {
        length--;
    }
    for (; length > 0 && slots; slots &= slots - 1) {
        int key = __builtin_ctzll(slots);
        copy_printable(tags->values[key], MAX_MAP_TEXT, value, length);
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

static const char *tag(const Tags *tags, TagKey key) {
    return tags->present >> key & 1 ? tags->values[key] : "";
}

const char *tags_name(const Tags *tags) {
    return tag(tags, NAME);
}

const char *tags_id(const Tags *tags) {
    return tag(tags, ID);
}

static bool is(const Tags *tags, TagKey key, const char *words) {
    return one_of(tag(tags, key), words);
}

static bool affirmed(const Tags *tags, TagKey key) {
    return *tag(tags, key) && !is(tags, key, " no false 0 ");
}

// The first row that has the word; 0 if none does.
static uint8_t find_row(const char *word, const char *const *rows, size_t count) {
    for (size_t i = 0; *word && i < count; i++) {
        if (rows[i] && one_of(word, rows[i])) {
            return (uint8_t)i;
        }
    }
    return 0;
}

static uint8_t read_use(const char *word) {
    static const char *const USES[] = {
        [USE_UNKNOWN] = " yes ",
        [USE_HOUSE] = " house detached semidetached_house semi terrace bungalow farm villa cabin "
                      "barn stable cowshed farm_auxiliary ",
        [USE_RESIDENTIAL] = " residential ",
        [USE_FLATS] = " apartments dormitory hotel ",
        [USE_OFFICE] = " office commercial skyscraper ",
        [USE_SHOP] = " retail supermarket mall ",
        [USE_CIVIC] = " school university college kindergarten hospital civic public government "
                      "museum theatre library train_station transportation palace ",
        [USE_WORSHIP] = " church cathedral chapel mosque temple synagogue shrine monastery "
                        "religious place_of_worship ",
        [USE_INDUSTRY] = " industrial warehouse factory manufacture hangar sports_hall parking "
                         "stadium storage_tank ",
        [USE_SHED] = " shed garage garages hut kiosk service toilets greenhouse container sauna "
                     "guardhouse boathouse outbuilding wall steps ruins ",
        [USE_TOWER] = " tower bell_tower water_tower silo chimney ",
        [USE_CANOPY] = " roof canopy carport ",
    };
    return find_row(word, USES, COUNT_OF(USES));
}

static uint8_t read_fabric(const char *word) {
    static const char *const FABRICS[] = {
        [FABRIC_BRICK] = " brick bricks ",
        [FABRIC_CONCRETE] = " concrete reinforced_concrete cement_block cement panel eternit ",
        [FABRIC_PLASTER] = " plaster stucco render clay adobe plastic ",
        [FABRIC_STONE] = " stone sandstone limestone granite marble masonry ",
        [FABRIC_GLASS] = " glass mirror acrylic_glass ",
        [FABRIC_METAL] = " metal steel aluminium metal_plates metal_sheet tin zinc ",
        [FABRIC_WOOD] = " wood timber timber_framing logs vinyl thatch ",
        [FABRIC_TILES] = " tiles tile roof_tiles ceramic terracotta ",
        [FABRIC_SLATE] = " slate shingle shingles asphalt_shingle ",
        [FABRIC_COPPER] = " copper ",
        [FABRIC_GOLD] = " gold ",
        [FABRIC_FELT] = " tar_paper asphalt bitumen gravel ",
        [FABRIC_GRASS] = " grass plants ",
    };
    return find_row(word, FABRICS, COUNT_OF(FABRICS));
}

static uint8_t read_roof(const char *word) {
    static const char *const ROOFS[] = {
        [1 + ROOF_FLAT] = " flat many sawtooth butterfly ",
        [1 + ROOF_GABLED] =
            " gabled gable pitched gambrel saltbox double_saltbox round barrel "
            "crosspitched cross_gabled gabled_row gabled_height_moved bellcast_gable ",
        [1 + ROOF_HIPPED] = " hipped hip half-hipped half_hipped side_hipped side_half-hipped "
                            "mansard quadruple_saltbox hipped-and-gabled ",
        [1 + ROOF_PYRAMIDAL] = " pyramidal pyramid cone conical spire tented ",
        [1 + ROOF_SKILLION] = " skillion lean_to shed monopitch sloped ",
        [1 + ROOF_DOME] = " dome half-dome half_dome spherical ",
        [1 + ROOF_ONION] = " onion ",
    };
    return find_row(word, ROOFS, COUNT_OF(ROOFS));
}

static float length_of(const Tags *tags, TagKey first, TagKey last) {
    double metres = 0;
    for (TagKey key = first; key <= last && metres == 0; key++) {
        metres = tags->present >> key & 1 ? read_length(tags->values[key], MAX_MAP_HEIGHT) : 0;
    }
    return (float)metres;
}

static float levels_of(const Tags *tags, TagKey first, TagKey last) {
    double levels = 0, limit = (double)MAX_MAP_HEIGHT / CELL_METRES;
    for (TagKey key = first; key <= last && levels == 0; key++) {
        levels = tags->present >> key & 1 ? read_count(tags->values[key], limit) : 0;
    }
    return (float)levels;
}

static BuildingTraits building_traits(const Tags *tags) {
    BuildingTraits traits = {
        .height = length_of(tags, CHOSEN_HEIGHT, EST_HEIGHT),
        .min_height = length_of(tags, MIN_HEIGHT, MIN_HEIGHT),
        .roof_height = length_of(tags, ROOF_HEIGHT, ROOF_HEIGHT),
        .levels = levels_of(tags, BUILDING_LEVELS, FLOORS),
        .min_level = levels_of(tags, MIN_LEVEL, MIN_LEVEL),
        .roof_levels = levels_of(tags, ROOF_LEVELS, ROOF_LEVELS),
        .colour = *tag(tags, COLOUR) ? read_colour(tag(tags, COLOUR)) : 0,
        .roof_colour = *tag(tags, ROOF_COLOUR) ? read_colour(tag(tags, ROOF_COLOUR)) : 0,
        .roof = read_roof(tag(tags, ROOF_SHAPE)),
        .fabric = read_fabric(tag(tags, MATERIAL)),
        .roof_fabric = read_fabric(tag(tags, ROOF_MATERIAL)),
        .roof_across = is(tags, ROOF_ORIENTATION, " across "),
    };
    if (traits.roof || traits.roof_height > 0) {
        traits.roof_direction = (uint16_t)read_direction(tag(tags, ROOF_DIRECTION));
        traits.roof_angle = (uint8_t)lround(read_count(tag(tags, ROOF_ANGLE), 80));
    }
    static const TagKey TELL_USE[] = {BUILDING, PART, CLASS, MAN_MADE, AMENITY, SUBTYPE, TYPE};
    for (size_t i = 0; i < COUNT_OF(TELL_USE) && traits.use == USE_UNKNOWN; i++) {
        traits.use = read_use(tag(tags, TELL_USE[i]));
    }
    // A part called "roof" is the top of its building, and no canopy.
    if (traits.use == USE_CANOPY && !is(tags, BUILDING, " roof canopy carport ") &&
        *tag(tags, PART)) {
        traits.use = USE_UNKNOWN;
    }
    return traits;
}

static LineTraits line_traits(const Tags *tags) {
    static const struct {
        TagKey key;
        const char *words;
        LineTraits traits;
    } CLASSES[] = {
        {FOOTWAY, " crossing ", {3, LINE_CROSSING, 0, false, 0}},
        {HIGHWAY, " motorway trunk ", {14, LINE_MOTORWAY, 4, false, 0}},
        {HIGHWAY, " motorway_link trunk_link raceway ", {8, LINE_MOTORWAY, 2, false, 0}},
        {HIGHWAY, " primary ", {13, LINE_STREET, 4, false, 0}},
        {HIGHWAY, " secondary ", {9, LINE_STREET, 2, false, 0}},
        {HIGHWAY,
         " tertiary primary_link secondary_link tertiary_link busway ",
         {7.5F, LINE_STREET, 2, false, 0}},
        {HIGHWAY, " residential unclassified road ", {6, LINE_STREET, 1, false, 0}},
        {HIGHWAY, " living_street ", {5, LINE_LANE, 1, false, 0}},
        {HIGHWAY, " service track ", {3.5F, LINE_LANE, 1, false, 0}},
        {HIGHWAY, " pedestrian ", {6, LINE_FOOTWAY, 0, false, 0}},
        {HIGHWAY, " footway cycleway path steps bridleway ", {2.2F, LINE_FOOTWAY, 0, false, 0}},
        {MAN_MADE, " pier ", {3, LINE_FOOTWAY, 0, true, 0}},
        {RAILWAY, " rail light_rail narrow_gauge subway preserved ", {4, LINE_RAIL, 0, false, 0}},
        {RAILWAY, " tram ", {2.6F, LINE_TRAM, 0, false, 0}},
        {WATERWAY, " river ", {12, LINE_RIVER, 0, false, 0}},
        {WATERWAY, " canal ", {8, LINE_RIVER, 0, false, 0}},
        {WATERWAY, " stream ", {2, LINE_RIVER, 0, false, 0}},
        {NATURAL, " tree_row ", {1, LINE_TREES, 0, false, 0}},
        {NATURAL, " coastline ", {1, LINE_COAST, 0, false, 0}},
    };
    size_t row = 0;
    TagKey highway = is(tags, SUBTYPE, " road ") ? CLASS : HIGHWAY; // as Overture has it
    while (
        row < COUNT_OF(CLASSES) &&
        !is(tags, CLASSES[row].key == HIGHWAY ? highway : CLASSES[row].key, CLASSES[row].words)) {
        row++;
    }
    if (row == COUNT_OF(CLASSES) || (is(tags, AREA, " yes ") && CLASSES[row].key != NATURAL)) {
        return (LineTraits){0};
    }
    LineTraits line = CLASSES[row].traits;
    line.bridge |= affirmed(tags, BRIDGE);
    bool implied = !*tag(tags, ONEWAY) &&
                   (is(tags, HIGHWAY, " motorway ") || is(tags, JUNCTION, " roundabout circular "));
    line.one_way =
        (int8_t)(is(tags, ONEWAY, " -1 reverse ") ? -1 : affirmed(tags, ONEWAY) || implied);
    double lanes = round(read_count(tag(tags, LANES), 12));
    if (line.lanes > 0 && lanes > 0) {
        line.lanes = (uint8_t)lanes;
        line.width = (float)fmax(3.25 * lanes, 4);
    } else if (line.lanes > 1 && affirmed(tags, ONEWAY)) {
        line.lanes /= 2;
        line.width = line.width / 2 + 1;
    }
    double width = read_length(tag(tags, WIDTH), line.kind == LINE_RIVER ? 300 : 60);
    line.width = width >= 0.5 && line.kind != LINE_RAIL ? (float)width : line.width;
    return line;
}

static AreaKind area_kind(const Tags *tags) {
    static const struct {
        TagKey key;
        AreaKind kind;
        const char *words;
    } AREAS[] = {
        {MAN_MADE, AREA_DECK, " pier bridge breakwater quay "},
        {NATURAL, AREA_WATER, " water "},
        {WATERWAY, AREA_WATER, " riverbank dock "},
        {LANDUSE, AREA_WATER, " reservoir basin "},
        {WATER, AREA_WATER, " lake river pond reservoir canal basin lagoon "},
        {SUBTYPE, AREA_WATER, " water lake river pond reservoir canal ocean "},
        {LEISURE, AREA_WATER, " swimming_pool "},
        {NATURAL, AREA_WOOD, " wood "},
        {LANDUSE, AREA_WOOD, " forest orchard "},
        {SUBTYPE, AREA_WOOD, " forest "},
        {LANDUSE, AREA_LAWN, " grass flowerbed village_green "},
        {LEISURE, AREA_LAWN, " pitch "},
        {LEISURE, AREA_GRASS, " park garden golf_course common dog_park recreation_ground "},
        {LANDUSE, AREA_GRASS, " meadow cemetery recreation_ground allotments farmland greenfield "},
        {SUBTYPE, AREA_GRASS, " park grass "},
        {NATURAL, AREA_GRASS, " grassland scrub heath wetland "},
        {AMENITY, AREA_PARKING, " parking "},
        {AMENITY, AREA_SQUARE, " marketplace "},
        {PLACE, AREA_SQUARE, " square "},
        {RAILWAY, AREA_SQUARE, " platform "},
    };
    if (is(tags, AREA, " no ") || is(tags, PARKING, " underground rooftop multi-storey ")) {
        return AREA_NONE;
    }
    for (size_t i = 0; i < COUNT_OF(AREAS); i++) {
        if (is(tags, AREAS[i].key, AREAS[i].words)) {
            return AREAS[i].kind;
        }
    }
    if (*tag(tags, HIGHWAY) && (is(tags, AREA, " yes ") || is(tags, TYPE, " multipolygon "))) {
        return is(tags, HIGHWAY, " pedestrian footway platform ") ? AREA_SQUARE : AREA_PARKING;
    }
    return AREA_NONE;
}

// Registers of buildings have columns such as LandUse too, but fill them with codes.
static bool names_something_else(const Tags *tags, const BuildingTraits *traits) {
    for (TagKey key = HIGHWAY; key <= OTHER; key++) {
        const char *value = tag(tags, key);
        bool word = affirmed(tags, key) && !value[strspn(value, "abcdefghijklmnopqrstuvwxyz_;:")];
        bool may_be_housed = key == AMENITY || key == MAN_MADE;
        if (word && !(may_be_housed && (traits->height > 0 || traits->levels > 0))) {
            return true;
        }
    }
    return false;
}

Meaning tags_meaning(const Tags *tags, bool footprints) {
    Meaning meaning = {.multipolygon = is(tags, TYPE, " multipolygon ")};
    if (is(tags, LOCATION, " underground ") || affirmed(tags, UNDERGROUND)) {
        return meaning;
    }
    meaning.outline = affirmed(tags, BUILDING);
    meaning.part = affirmed(tags, PART) || (footprints && is(tags, TYPE, " building_part "));
    if (meaning.outline || meaning.part || footprints) {
        meaning.building = building_traits(tags);
    }
    meaning.tagged = meaning.outline || meaning.part;
    if (meaning.tagged) {
        return meaning;
    }
    AreaKind area = area_kind(tags);
    bool buried = (affirmed(tags, TUNNEL) && !is(tags, TUNNEL, " building_passage ")) ||
                  affirmed(tags, INDOOR);
    if (!buried) {
        meaning.line = line_traits(tags);
        meaning.area = (uint8_t)area;
        meaning.tree = is(tags, NATURAL, " tree ");
    }
    meaning.outline = footprints && area == AREA_NONE && !*tag(tags, BUILDING) &&
                      !names_something_else(tags, &meaning.building);
    return meaning;
}
