// Gives routes their halts, so that no two platoons are ever in a conflict at once.
#pragma once

#include "traffic/route.h"

// In order, each is first given short platoons, so that none is crowded out, and then the longest
// that fit. One for which none does is left with no platoons. False when memory runs out.
bool timetable_routes(RouteList *routes);
