// Ready sets of strategies, each of which answers one question.
#pragma once

#include "frame/strategy.h"

#include <stddef.h>

typedef enum Suite {
    SUITE_LADDER,
    SUITE_STATE,
    SUITE_UPLOAD, // its cases regenerate the city in every frame, or nothing would be uploaded
    SUITE_CHUNKS,
    SUITE_ALL,
    SUITE_NONE // the combinations of the lists that were given
} Suite;

extern const char *const SUITE_NAMES[SUITE_NONE];

typedef struct SuiteDesc {
    const char *title;
    const Strategy *strategies;
    size_t count;
} SuiteDesc;

extern const SuiteDesc SUITES[SUITE_ALL];

// The map's side, unless one is given.
int suite_size(Suite suite);
