// Holds two JSON reports of `bench` against each other.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct CompareDesc {
    const char *old_path, *new_path;
    double limit;  // 0.1 lets a time or a count grow by 10%
    bool absolute; // compare milliseconds even on one device, not multiples of the fill time
} CompareDesc;

// Writes a table. Fails with STATUS_FAILED on a regression in a case's time, counts or picture;
// else with STATUS_INCONCLUSIVE on a slow-down past the limit that could be noise; and with
// STATUS_BAD_INPUT if the reports cannot be read or are not of the same work.
bool compare_reports(const CompareDesc *desc, FILE *file, Error *error);
