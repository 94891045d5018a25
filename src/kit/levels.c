#include "kit/levels.h"

const char *const MERGE_NAMES[MERGE_COUNT] = {"none", "runs", "full"};
const char *const DETAIL_NAMES[DETAIL_COUNT] = {"box", "shell", "full", "auto"};
