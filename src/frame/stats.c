#include "frame/stats.h"

const char *const STAGE_NAMES[STAGE_COUNT] = {"layout", "plan", "mesh",  "upload",
                                              "cull",   "far",  "submit"};
const char *const GPU_PASS_NAMES[GPU_PASS_COUNT] = {"shadows", "buildings", "boxes",    "ground",
                                                    "shading", "far",       "backdrop", "resolve"};
