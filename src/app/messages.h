#pragma once

#include "base/error.h"
#include <stdbool.h>
#include <stddef.h>

// Prints "citymark: " and one line on standard error.
PRINTF_LIKE(1, 2) void tell_user(const char *format, ...);

// Says that a frame was drawn coarser to fit this budget, unless that is 0 or was said before.
// True the one time that it does.
bool tell_of_coarsening(size_t budget);
