// What tags say of a building, by Simple 3D Buildings.
#include "map/reader/tag_keys.h"

#include "building/building.h"

#include <math.h>
#include <string.h>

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
        [1 + ROOF_GABLED] = (" gabled gable pitched saltbox double_saltbox crosspitched "
                             "cross_gabled gabled_row gabled_height_moved bellcast_gable "),
        [1 + ROOF_HIPPED] = " hipped hip quadruple_saltbox hipped-and-gabled ",
        [1 + ROOF_PYRAMIDAL] = " pyramidal pyramid cone conical spire tented ",
        [1 + ROOF_SKILLION] = " skillion lean_to shed monopitch sloped ",
        [1 + ROOF_DOME] = " dome half-dome half_dome spherical ",
        [1 + ROOF_ONION] = " onion ",
        [1 + ROOF_ROUND] = " round barrel ",
        [1 + ROOF_GAMBREL] = " gambrel ",
        [1 + ROOF_MANSARD] = " mansard ",
        [1 + ROOF_HALF_HIPPED] = " half-hipped half_hipped side_half-hipped ",
        [1 + ROOF_SIDE_HIPPED] = " side_hipped ",
    };
    return find_row(word, ROOFS, COUNT_OF(ROOFS));
}

static float length_of(const Tags *tags, TagKey first, TagKey last) {
    double metres = 0;
    for (TagKey key = first; key <= last && metres == 0; key++) {
        bool feet = tags->in_feet && (key == CHOSEN_HEIGHT || !tags->height_key);
        metres =
            *tag(tags, key) ? (feet ? read_feet : read_length)(tag(tags, key), MAX_MAP_HEIGHT) : 0;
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

Structure structure_of(const Tags *tags) {
    static const char *const STRUCTURES[] = {
        [STRUCTURE_CHIMNEY] = " chimney ",
        [STRUCTURE_TOWER] = (" tower water_tower lighthouse communications_tower cooling_tower "
                             "campanile minaret "),
        [STRUCTURE_MAST] = " mast ",
        [STRUCTURE_TANK] = " storage_tank silo gasometer digester slurry_tank ",
    };
    if (is(tags, BUILDING, " bridge ") || is(tags, PART, " bridge ")) {
        return STRUCTURE_SKYBRIDGE;
    }
    if (is(tags, BARRIER, " city_wall ")) {
        return STRUCTURE_WALL;
    }
    if (is(tags, LEISURE, " stadium ") && !*tag(tags, BUILDING) && !*tag(tags, PART)) {
        return STRUCTURE_STADIUM;
    }
    Structure structure = find_row(tag(tags, MAN_MADE), STRUCTURES, COUNT_OF(STRUCTURES));
    structure =
        structure ? structure : find_row(tag(tags, BUILDING), STRUCTURES, COUNT_OF(STRUCTURES));
    bool slender = is(tags, TOWER_TYPE, " communication lighting radar siren monitoring ");
    return structure == STRUCTURE_TOWER && slender ? STRUCTURE_MAST : structure;
}

static LandmarkKind kind_of(const Tags *tags) {
    static const char *const KINDS[] = {
        [LANDMARK_CHAPEL] = " chapel ",
        [LANDMARK_CHURCH] = " church christian ",
        [LANDMARK_CATHEDRAL] = " cathedral basilica ",
        [LANDMARK_MOSQUE] = " mosque muslim ",
        [LANDMARK_TEMPLE] = " temple hindu jain buddhist shinto taoist ",
        [LANDMARK_STATION] = " train_station station ",
        [LANDMARK_STADIUM] = " stadium ",
        [LANDMARK_MONUMENT] = (" palace castle townhall parliament theatre museum casino synagogue "
                               "monastery triumphal_arch lighthouse campanile minaret "),
    };
    // A school or a hospital may have a religion too, and what is built for another use keeps its
    // form.
    bool worship = is(tags, AMENITY, " place_of_worship ") &&
                   is(tags, BUILDING, " yes religious place_of_worship ");
    const char *words[] = {tag(tags, BUILDING),
                           tag(tags, CLASS),
                           worship ? tag(tags, RELIGION) : "",
                           is(tags, BUILDING, " yes transportation ") ? tag(tags, RAILWAY) : "",
                           tag(tags, LEISURE),
                           tag(tags, AMENITY),
                           tag(tags, MAN_MADE)};
    LandmarkKind kind = LANDMARK_NONE;
    for (size_t i = 0; i < COUNT_OF(words) && !kind; i++) {
        kind = find_row(words[i], KINDS, COUNT_OF(KINDS));
    }
    return kind == LANDMARK_TEMPLE && is(tags, RELIGION, " christian ") ? LANDMARK_CHURCH : kind;
}

// From `1911`, `1911-05-03`, `~1890`, `1850s`, `before 1700` or `C18`. 0 if unreadable.
static uint16_t read_year(const char *text) {
    const char *digits = text + strcspn(text, "0123456789");
    size_t length = strspn(digits, "0123456789");
    int number = 0;
    for (size_t i = 0; i < length && length <= 4; i++) {
        number = 10 * number + digits[i] - '0';
    }
    bool century = length == 2 && number > 0 && digits > text && digits[-1] == 'C';
    return (uint16_t)(century ? 100 * number - 50 : length >= 3 ? number : 0);
}

// A layer below 0 alone says only that something passes overhead.
static bool is_absent(const Tags *tags, const BuildingTraits *traits) {
    static const char GONE_WORDS[] =
        " proposed planned demolished destroyed razed removed dismantled underground ";
    bool stands = traits->height > 0 || traits->levels > 0 || traits->roof_levels > 0;
    const char *levels = tag(tags, BUILDING_LEVELS);
    bool no_levels = one_of(levels, " 0 ") || *levels == '-', below = traits->layer < 0;
    bool has_cellars = affirmed(tags, LEVELS_BELOW);
    bool buried =
        is(tags, PARKING, " underground ") || (no_levels && (has_cellars || below)) ||
        (below && (has_cellars || is(tags, TUNNEL, " yes ") || is(tags, COVERED, " yes ")));
    return is(tags, BUILDING, GONE_WORDS) || is(tags, PART, GONE_WORDS) ||
           is(tags, GONE, " yes ") || (buried && !stands);
}

BuildingTraits building_traits(const Tags *tags) {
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
        .structure = (uint8_t)structure_of(tags),
        .layer = layer_of(tags),
        .year = read_year(tag(tags, START_DATE)),
        .kind = (uint8_t)kind_of(tags),
        .orthodox = strstr(tag(tags, DENOMINATION), "orthodox") != NULL,
        .wall_less = is(tags, WALL, " no ") || is(tags, PART, " roof canopy carport "),
    };
    traits.absent = is_absent(tags, &traits);
    if (traits.roof || traits.roof_height > 0) {
        traits.roof_direction = (uint16_t)read_direction(tag(tags, ROOF_DIRECTION));
        traits.roof_angle = (uint8_t)lround(read_count(tag(tags, ROOF_ANGLE), 80));
    }
    static const TagKey TELL_USE[] = {BUILDING, PART, CLASS, MAN_MADE, AMENITY, SUBTYPE, TYPE};
    for (size_t i = 0; i < COUNT_OF(TELL_USE) && traits.use == USE_UNKNOWN; i++) {
        traits.use = read_use(tag(tags, TELL_USE[i]));
    }
    // A part called "roof" may be a canopy or the top of its building: its footprint will tell.
    if (traits.use == USE_CANOPY && !is(tags, BUILDING, " roof canopy carport ") &&
        *tag(tags, PART)) {
        traits.use = USE_UNKNOWN;
    }
    return traits;
}
