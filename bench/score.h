// The `score` suite in one number, and one for each of its parts.
#pragma once

#include "bench/results.h"

typedef struct ScorePartDesc {
    const char *key, *name; // in JSON, and for people
} ScorePartDesc;

extern const ScorePartDesc SCORE_PARTS[PART_COUNT];

// A part is a hundred times the geometric mean of its trials' rates a second, and the whole is the
// geometric mean of the parts.
typedef struct Score {
    double overall; // NaN throughout, unless every trial ran to the end
    double parts[PART_COUNT];
    double margin; // of the 95% interval between rounds, as a share
} Score;

Score score_of(const Results *results);

// The time that counts for a trial: its frame or, if it regenerates, the building in that. It is
// the median, over rounds, of a round's mean.
double score_ms(const Results *results, const CaseResult *result);
