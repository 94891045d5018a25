// What tags say of streets, water and land cover.
#include "map/reader/tag_keys.h"

#include "map/cover.h"

#include <math.h>

static uint8_t bare_sides(const Tags *tags) {
    bool left = *tag(tags, SIDEWALK_LEFT) ? is(tags, SIDEWALK_LEFT, " no none ")
                                          : is(tags, SIDEWALK, " no none right ");
    bool right = *tag(tags, SIDEWALK_RIGHT) ? is(tags, SIDEWALK_RIGHT, " no none ")
                                            : is(tags, SIDEWALK, " no none left ");
    return (uint8_t)(left * LEFT_SIDE | right * RIGHT_SIDE);
}

// The sides whose parking is one of the words.
static uint8_t parking_sides(const Tags *tags, const char *words) {
    bool left = is(tags, *tag(tags, PARKING_LEFT) ? PARKING_LEFT : PARKING_BOTH, words);
    bool right = is(tags, *tag(tags, PARKING_RIGHT) ? PARKING_RIGHT : PARKING_BOTH, words);
    return (uint8_t)(left * LEFT_SIDE | right * RIGHT_SIDE);
}

// A way that is alternating or reversible is driven in both directions, by turns.
static int8_t one_way(const Tags *tags) {
    if (!*tag(tags, ONEWAY)) {
        return (int8_t)(is(tags, HIGHWAY, " motorway ") ||
                        is(tags, JUNCTION, " roundabout circular "));
    }
    return (int8_t)(is(tags, ONEWAY, " -1 reverse ") ? -1 : is(tags, ONEWAY, " yes true 1 "));
}

DrivingSide driving_side(const Tags *tags) {
    return is(tags, DRIVING_SIDE, " left ")    ? DRIVE_LEFT
           : is(tags, DRIVING_SIDE, " right ") ? DRIVE_RIGHT
                                               : DRIVE_UNSTATED;
}

LineTraits line_traits(const Tags *tags) {
    static const struct {
        TagKey key;
        uint8_t kind;
        const char *words;
        float width;
        uint8_t lanes;
    } CLASSES[] = {
        {FOOTWAY, LINE_CROSSING, " crossing ", 3, 0},
        {HIGHWAY, LINE_MOTORWAY, " motorway trunk ", 14, 4},
        {HIGHWAY, LINE_MOTORWAY, " motorway_link trunk_link raceway ", 8, 2},
        {HIGHWAY, LINE_STREET, " primary ", 13, 4},
        {HIGHWAY, LINE_STREET, " secondary ", 9, 2},
        {HIGHWAY, LINE_STREET, " tertiary primary_link secondary_link tertiary_link busway ", 7.5F,
         2},
        {HIGHWAY, LINE_STREET, " residential unclassified road ", 6, 1},
        {HIGHWAY, LINE_LANE, " living_street ", 5, 1},
        {HIGHWAY, LINE_LANE, " service track ", 3.5F, 1},
        {HIGHWAY, LINE_FOOTWAY, " pedestrian ", 6, 0},
        {HIGHWAY, LINE_FOOTWAY, " footway cycleway path steps bridleway ", 2.2F, 0},
        {MAN_MADE, LINE_FOOTWAY, " pier breakwater groyne ", 3, 0},
        {RAILWAY, LINE_RAIL, " rail light_rail narrow_gauge subway preserved ", 4, 0},
        {RAILWAY, LINE_TRAM, " tram ", 2.6F, 0},
        {WATERWAY, LINE_RIVER, " river ", 12, 0},
        {WATERWAY, LINE_RIVER, " canal ", 8, 0},
        {WATERWAY, LINE_RIVER, " stream ", 2, 0},
        {NATURAL, LINE_TREES, " tree_row ", 1, 0},
        {NATURAL, LINE_COAST, " coastline ", 1, 0},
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
    LineTraits line = {
        .width = CLASSES[row].width,
        .kind = CLASSES[row].kind,
        .lanes = CLASSES[row].lanes,
        .bridge = affirmed(tags, BRIDGE) || CLASSES[row].key == MAN_MADE,
        .pier = CLASSES[row].key == MAN_MADE,
        .steps = is(tags, HIGHWAY, " steps elevator "),
        .one_way = one_way(tags),
        .bare_sides = bare_sides(tags),
        .driving_side = (uint8_t)driving_side(tags),
        .parking = parking_sides(
            tags, " yes lane street_side half_on_kerb parallel diagonal perpendicular marked "),
        .no_parking = parking_sides(tags, " no no_parking no_stopping fire_lane separate "),
        .passage = is(tags, TUNNEL, " building_passage ") ||
                   (is(tags, COVERED, " yes arcade colonnade ") && layer_of(tags) == 0),
        .layer = layer_of(tags),
        .roundabout = is(tags, JUNCTION, " roundabout ")};
    double lanes = round(read_count(tag(tags, LANES), 12));
    if (line.lanes > 0 && lanes > 0) {
        line.lanes = (uint8_t)lanes;
        line.width = (float)fmax(3.25 * lanes, 4);
    } else if (line.lanes > 1 && line.one_way && *tag(tags, ONEWAY)) {
        line.lanes /= 2;
        line.width = line.width / 2 + 1;
    }
    double width = read_length(tag(tags, WIDTH), line.kind == LINE_RIVER ? 300 : 60);
    line.measured = width >= 0.5 && line.kind != LINE_RAIL;
    line.width = line.measured ? (float)width : line.width;
    if (is_tunnel(tags)) {
        line.carries = line.kind;
        line.kind = HARD_WAYS >> line.kind & 1 ? LINE_TUNNEL : LINE_NONE;
    }
    return line;
}

AreaKind area_kind(const Tags *tags) {
    static const struct {
        TagKey key;
        AreaKind kind;
        const char *words;
    } AREAS[] = {
        {MAN_MADE, AREA_DECK, " pier breakwater groyne quay "},
        {MAN_MADE, AREA_BRIDGE, " bridge "},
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

WaterKind water_kind(const Tags *tags) {
    static const char FLOWING[] = " river riverbank stream canal ditch drain rapids ";
    bool flows =
        is(tags, WATER, FLOWING) || is(tags, WATERWAY, FLOWING) || is(tags, SUBTYPE, FLOWING);
    return flows ? WATER_FLOWING : is(tags, SUBTYPE, " ocean ") ? WATER_SEA : WATER_STILL;
}
