#pragma once

#include "base/error.h"
#include <stdbool.h>
#include <stddef.h>

// Prints "citymark: " and one line on standard error.
PRINTF_LIKE(1, 2) void tell_user(const char *format, ...);

// From now on this thread's messages are also kept here, for a user who has no terminal: the first
// warning, with a status that is not STATUS_OK, or else the latest.
void keep_news(Error *news);

// Says that a frame was drawn coarser to fit this budget, unless that is 0 or was said before.
// True the one time that it does.
bool tell_of_coarsening(size_t budget);
