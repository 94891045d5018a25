// A building's own random numbers, which depend only on the city's seed and its lot.
#pragma once

#include "base/hash.h"
#include "building/building.h"

typedef struct RandomStream {
    uint64_t state;
} RandomStream;

typedef enum RandomUse { RANDOM_MASSING, RANDOM_PLAN } RandomUse;

static inline RandomStream lot_random(uint32_t seed, Lot lot, RandomUse use) {
    uint64_t place = (uint64_t)lot.x << 44 | (uint64_t)lot.z << 24 | (uint64_t)lot.width << 16 |
                     (uint64_t)lot.depth << 8 | lot.floors;
    return (RandomStream){mix(mix(seed, ~(uint64_t)use), place)};
}

// A number from min to max inclusive. C leaves the order of a call's arguments and of an
// initialiser's values open, so no expression may hold two rolls.
static inline int roll(RandomStream *random, int min, int max) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return min + (int)((random->state >> 32) * (uint64_t)(max - min + 1) >> 32);
}

static inline bool roll_chance(RandomStream *random, int percent) {
    return roll(random, 0, 99) < percent;
}
