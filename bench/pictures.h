// The picture check: a strategy that is faster because it draws something else must not pass.
#pragma once

#include "bench/results.h"
#include "io/png.h"

#include <limits.h>

enum { CHECK_POSES = 3 };

size_t picture_bytes(const Results *results);
RgbImage case_picture(const Results *results, const CaseResult *result, int pose);

// Frees the case's pictures if an earlier case has identical ones, as most do.
void pictures_share(const Results *results, CaseResult *result);

// Averages whole blocks of pixels, down to `widest` or less. The caller frees the pixels, which
// are NULL when memory runs out.
RgbImage picture_reduced(RgbImage picture, int widest);

// Fills every case's two matches, and finds the blank ones.
void pictures_check(Results *results);

// The match that failed, or NULL.
const Match *failed_match(const CaseResult *result);

// The reference in dim grey with the differing pixels in red. The caller frees it; NULL when
// memory runs out.
uint8_t *difference_picture(const Results *results, const CaseResult *result, const Match *match);

// Writes FOLDER/difference-N.png for each case N that failed, and is false if there is any.
bool pictures_verdict(const Results *results, const char *folder, Error *error);

// Where pictures_verdict leaves the image of a case, counted from 1.
void difference_path(const char *folder, int number, char path[PATH_MAX]);
