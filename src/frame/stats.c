#include "frame/stats.h"

const char *const STAGE_NAMES[STAGE_COUNT] = {"layout", "plan", "mesh", "upload", "cull", "submit"};
