// Past these a map is refused. docs/maps.md states them.
#pragma once

enum {
    MAX_MAP_FILE_GIB = 2,
    MAX_MAP_BUILDINGS = 5000000,
    MAX_MAP_POINTS = 60000000, // nodes, or corners of all that is kept
    MAX_FEATURE_POINTS = 2000000,
    MAX_FOOTPRINT_CORNERS = 4000,
    MAX_NESTING = 64,
    MAX_TOKEN_MIB = 8, // one string, number or XML tag
};

#define CUT_OUT_ADVICE "choose a part with --bbox, or cut one out with 'osmium extract'"
