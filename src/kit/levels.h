// How much geometry a building gets, and how far it is merged.
#pragma once

typedef enum Merge { MERGE_NONE, MERGE_RUNS, MERGE_FULL, MERGE_COUNT } Merge;

// DETAIL_AUTO is a setting only: the view turns it into one of the others for each building.
typedef enum Detail { DETAIL_BOX, DETAIL_SHELL, DETAIL_FULL, DETAIL_AUTO, DETAIL_COUNT } Detail;

extern const char *const MERGE_NAMES[MERGE_COUNT];
extern const char *const DETAIL_NAMES[DETAIL_COUNT];
