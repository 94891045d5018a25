// Any number of saved reports, ranked among those of the same work.
#pragma once

#include "bench/saved_report.h"

typedef struct Entrant {
    SavedReport report;
    const char *name; // its file's, without the folders
    int number;       // counted from 1, as they were given
    int league;       // the number of the first that has its city, its workload and a case of it
    double speed;     // its score or, with none, as lineup_load says. NaN if it has no place
} Entrant;

// By league, and within each from the fastest down.
typedef ARRAY(Entrant) Lineup;

// An entrant's speed is the geometric mean of its frames a second, over the cases that ran in its
// whole league. Scores of two versions are refused. Free the lineup either way.
bool lineup_load(Lineup *lineup, const char *const *paths, size_t count, Error *error);
void lineup_free(Lineup *lineup);

// Where the next league starts, or the lineup ends.
const Entrant *league_end(const Lineup *lineup, const Entrant *first);
