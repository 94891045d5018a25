#include "building/use.h"

const char *const USE_NAMES[USE_COUNT] = {
    "auto",  "house",   "residential", "flats", "office", "shop",
    "civic", "worship", "works",       "shed",  "tower",  "canopy",
};
