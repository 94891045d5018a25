// The light on the storey that the eye is in, if it is a furnished one.
#pragma once

#include "base/rotation.h"
#include "frame/models.h"

// What reaches one place, from 0 to 255. Walls hold it in, but furniture does not.
typedef struct LightTexel {
    uint8_t lamps, daylight;
    uint8_t openness; // less under and beside what stands on the floor
    uint8_t warmth;   // of the lamps
} LightTexel;

// A light map over the storey's plan. Zero is valid, and filling it again reuses its memory.
typedef struct RoomLight {
    PointXZ corner; // in the building's own space
    double texel;   // metres
    int columns, rows;
    ARRAY(LightTexel) texels;
} RoomLight;

// A shadow map of the storey alone: its walls with their windows, its ceiling and its furniture.
typedef struct SunMap {
    uint64_t key;      // it is drawn again when this changes; 0 for none
    Cascades cascades; // the frame's axes, and one map
    ModelList casters; // as that map's lasting ones
} SunMap;

typedef struct Indoors {
    const RoomLight *light; // NULL if the eye is in no furnished room
    uint64_t light_key;
    Vec3 corner;       // the light map's in the city, on the floor
    Rotation rotation; // the building's
    double height;     // of the storey
    const SunMap *sun;
} Indoors;
