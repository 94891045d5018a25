// What a map's tags say about a thing, in numbers. Zero always means that they do not say.
#pragma once

#include "building/use.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum Fabric {
    FABRIC_UNKNOWN,
    FABRIC_BRICK,
    FABRIC_CONCRETE,
    FABRIC_PLASTER,
    FABRIC_STONE,
    FABRIC_GLASS,
    FABRIC_METAL,
    FABRIC_WOOD,
    FABRIC_TILES,
    FABRIC_SLATE,
    FABRIC_COPPER,
    FABRIC_GOLD,
    FABRIC_FELT,
    FABRIC_GRASS,
    FABRIC_COUNT
} Fabric;

static const char *const FABRIC_NAMES[FABRIC_COUNT] = {
    "as mapped", "brick",      "concrete", "plaster", "stone", "glass",     "metal",
    "wood",      "roof_tiles", "slate",    "copper",  "gold",  "tar_paper", "grass"};

// What is built for no one to live or work in, or does not stand on the ground.
typedef enum Structure {
    STRUCTURE_NONE,
    STRUCTURE_CHIMNEY,
    STRUCTURE_TOWER,
    STRUCTURE_MAST,
    STRUCTURE_TANK,
    STRUCTURE_WALL,
    STRUCTURE_SKYBRIDGE,
    STRUCTURE_STADIUM, // its grounds, which are drawn only as the stands that they are given
    STRUCTURE_COUNT
} Structure;

// Landmarks, which have a form of their own and are floodlit.
typedef enum LandmarkKind {
    LANDMARK_NONE,
    LANDMARK_CHAPEL,
    LANDMARK_CHURCH,
    LANDMARK_CATHEDRAL,
    LANDMARK_MOSQUE,
    LANDMARK_TEMPLE,
    LANDMARK_STATION,
    LANDMARK_STADIUM,
    LANDMARK_MONUMENT, // a palace, a town hall or the like, which may have any form
} LandmarkKind;

enum { COLOUR_GIVEN = 1 << 24 }; // set above 0xRRGGBB

// Fame adds up what tags say: an article, a listing, an attraction, names in many languages.
enum { WELL_KNOWN = 5 };

typedef struct BuildingTraits {
    float height, min_height, roof_height; // metres
    float levels, min_level, roof_levels;
    uint32_t colour, roof_colour;
    int32_t door_lon, door_lat; // of its mapped entrance, in ten-millionths of a degree
    uint16_t roof_direction;    // of the slope, in degrees clockwise from north: 1 to 360
    uint8_t roof_angle;         // degrees
    uint8_t roof;               // 1 + a RoofShape
    uint8_t use;                // a BuildingUse
    uint8_t fabric, roof_fabric;
    bool roof_across;  // the ridge runs along the short side
    uint8_t structure; // a Structure
    uint8_t fame;
    int8_t layer;
    uint16_t year; // in which it was built
    uint8_t kind;  // a LandmarkKind
    bool orthodox;
    bool blind; // it has no windows
    bool wall_less;
    bool absent; // underground, only proposed, or gone
} BuildingTraits;

typedef enum LineKind {
    LINE_NONE,
    LINE_STREET, // has pavements, markings and lamps
    LINE_MOTORWAY,
    LINE_LANE, // asphalt alone
    LINE_FOOTWAY,
    LINE_CROSSING,
    LINE_RAIL,
    LINE_TRAM,
    LINE_RIVER,
    LINE_TREES,
    LINE_COAST, // the sea lies to its right
    LINE_TUNNEL,
} LineKind;

// Of a line, looking along its points.
enum { LEFT_SIDE = 1, RIGHT_SIDE = 2, BOTH_SIDES = LEFT_SIDE | RIGHT_SIDE };

typedef struct LineTraits {
    float width;     // metres, without pavements
    uint8_t kind;    // a LineKind
    uint8_t carries; // the LineKind of the way in a tunnel
    uint8_t lanes;
    bool bridge, pier, steps;    // a pier is a bridge too
    int8_t one_way;              // 1 along its points, -1 against them
    uint8_t bare_sides;          // those of a street that have no pavement
    uint8_t driving_side;        // a DrivingSide
    uint8_t parking, no_parking; // the sides where cars stand within its width, and where none may
    bool measured;               // its width is tagged
    bool roundabout;
    bool passage; // through a building
    int8_t layer;
} LineTraits;

// Where areas overlap, the later of these lies on top.
typedef enum AreaKind {
    AREA_NONE,
    AREA_GRASS,
    AREA_WOOD,
    AREA_SQUARE,
    AREA_PARKING,
    AREA_LAWN, // small greens, which may lie within squares
    AREA_WATER,
    AREA_DECK, // piers and quays
    AREA_BRIDGE,
    AREA_KIND_COUNT
} AreaKind;

typedef enum WaterKind { WATER_STILL, WATER_FLOWING, WATER_SEA } WaterKind;

// Of things that lie together under one name, the earliest of these is meant.
typedef enum PlaceClass {
    PLACE_BUILDING,
    PLACE_SITE, // a park, a square, a statue, a shop
    PLACE_VIEWPOINT,
    PLACE_WAY, // one stretch of a street or a river
    PLACE_DISTRICT,
    PLACE_NAMESAKE, // named after something else, as a bus stop is; or a bare address
} PlaceClass;

typedef struct PlaceTraits {
    uint32_t text; // where its PlaceText is in Map.text; 0 if it is no place
    uint8_t class; // a PlaceClass
    uint8_t fame;
} PlaceTraits;
