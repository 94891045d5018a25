// A building's own random numbers, which depend only on the city's seed and its lot.
#pragma once

#include "base/hash.h"
#include "city/building.h"

typedef struct Dice {
    uint64_t state;
} Dice;

typedef enum DiceUse { DICE_MASSING, DICE_PLAN } DiceUse;

static inline Dice lot_dice(uint32_t seed, Lot lot, DiceUse use) {
    uint64_t place = (uint64_t)lot.x << 44 | (uint64_t)lot.z << 24 | (uint64_t)lot.width << 16 |
                     (uint64_t)lot.depth << 8 | lot.floors;
    return (Dice){mix(mix(seed, ~(uint64_t)use), place)};
}

// A number from min to max inclusive. C leaves the order of a call's arguments and of an
// initialiser's values open, so no expression may hold two rolls.
static inline int roll(Dice *dice, int min, int max) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return min + (int)((dice->state >> 32) * (uint64_t)(max - min + 1) >> 32);
}

static inline bool roll_chance(Dice *dice, int percent) {
    return roll(dice, 0, 99) < percent;
}
