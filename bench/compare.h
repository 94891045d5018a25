// Holds two JSON reports of `bench` against each other.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct CompareDesc {
    const char *old_path, *new_path;
    double limit;  // 0.1 lets a slow-down of up to 10% pass
    bool absolute; // compare milliseconds, not multiples of each round's fill time
} CompareDesc;

// Writes a table. Fails with STATUS_FAILED if a case is significantly slower and past the limit,
// and with STATUS_BAD_INPUT if the reports cannot be read or are not of the same work.
bool compare_reports(const CompareDesc *desc, FILE *file, Error *error);
